//! A rule file as it loads with one set of options.

use std::sync::{Arc, OnceLock};

use ludometer_rules::Sides;
use serde::Deserialize;

use crate::python::protocol::Settings;
use crate::python::{Description, Module, Pool, Source, Trial};
use crate::{Bot, Error, Result};

pub(super) struct LoadedRules {
    pub(super) module: Module,
    pub(super) description: Description,
    pub(super) sides: Sides,
    pub(super) secret: Option<Secret>,
    /// What suggests a secret in a file that does not say, as "line 8 of game.py shuffles".
    sign: Option<String>,
    pub(super) has_evaluation: bool,
    /// The amendment, which is 0 if the file has an option of that name.
    pub(super) draw_after: u32,
    /// Whether its source names `choose`, and whether it names a call for chance.
    pub(super) may_choose: bool,
    pub(super) may_roll: bool,
    trial: OnceLock<Result<Option<Trial>>>,
}

/// What the players cannot see, and looking ahead would.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Secret {
    /// The file says so.
    Hidden,
    /// It has `determinize`.
    Guessed,
    /// Those of `choose_together`.
    Picks,
    /// It looks as if it may have some, and does not say.
    Unsaid,
}

impl Secret {
    /// What it is, in words that can follow "would see".
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Hidden => "what this game hides",
            Self::Guessed => "what this game hides, since search does not use `determinize` yet",
            Self::Picks => "the picks that `choose_together` hides",
            Self::Unsaid => {
                "what may be secret, since the file shuffles, draws from a list, rolls in \
                 `__init__` or passes `by=`; at its top level, write `hidden = False` if everyone \
                 sees everything, or else `hidden = True`"
            }
        }
    }
}

#[derive(Deserialize)]
struct Loaded {
    #[serde(flatten)]
    description: Description,
    players: usize,
    teams: Vec<Vec<usize>>,
    secret: Option<Secret>,
    sign: Option<String>,
    has_evaluation: bool,
    draw_after: u32,
    may_choose: bool,
    may_roll: bool,
}

impl LoadedRules {
    /// Results record the description of the `first` loading, which this sets if it is the first.
    pub(super) fn load(
        pool: &Arc<Pool>,
        source: &Arc<Source>,
        settings: Settings,
        first: &OnceLock<Description>,
    ) -> Result<Self> {
        let describe = |it: &Loaded| Some(first.get_or_init(|| it.description.clone()).clone());
        let (module, loaded) = Module::load(pool, source, Some(settings), describe)?;
        Ok(Self {
            module,
            description: loaded.description,
            sides: Sides::of_teams(loaded.players, loaded.teams)?,
            secret: loaded.secret,
            sign: loaded.sign,
            has_evaluation: loaded.has_evaluation,
            draw_after: loaded.draw_after,
            may_choose: loaded.may_choose,
            may_roll: loaded.may_roll,
            trial: OnceLock::new(),
        })
    }

    /// Refuses a `bot` that looks ahead, if it would see a secret.
    pub(super) fn check_secrets(&self, bot: &Bot) -> Result<()> {
        const OTHERS: &str = "use `random`, a strategy of the file's or a bot of your own";
        let seen = match (self.secret, &self.sign) {
            (None, _) => return Ok(()),
            (Some(Secret::Unsaid), Some(sign)) => format!(
                "what may be secret, since {sign}; at the top level of the file, write \
                 `hidden = False` if everyone sees everything, even the order of every pile and \
                 each choice as it is made, or else write `hidden = True` and {OTHERS}"
            ),
            (Some(secret), _) => format!("{}; {OTHERS}", secret.words()),
        };
        Err(Error::input(format!("`{}` looks ahead, and would see {seen}", bot.name())))
    }

    /// See [`Trial::of`].
    pub(super) fn trial(&self) -> Result<Option<&Trial>> {
        let trial = self.trial.get_or_init(|| Trial::of(&self.module));
        trial.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }
}
