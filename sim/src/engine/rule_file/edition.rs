//! A rule file as it loads with one set of options.

use std::sync::{Arc, OnceLock};

use ludometer_rules::Sides;
use serde::Deserialize;

use crate::Result;
use crate::python::protocol::Settings;
use crate::python::{Description, Module, Pool, Source, Trial};

pub(super) struct Edition {
    pub(super) module: Module,
    pub(super) description: Description,
    pub(super) sides: Sides,
    pub(super) secret: Option<Secret>,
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
    /// It shuffles, and does not say whether the players see the order.
    Shuffled,
}

impl Secret {
    /// What a bot that looked ahead would see.
    pub(super) fn words(self) -> &'static str {
        self.reason().trim_start_matches("the players would need to see ")
    }

    /// Why there is no perfect play.
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Hidden => "the players would need to see what this game hides",
            Self::Guessed => {
                "the players would need to see what this game hides, since search does not use \
                 `determinize` yet"
            }
            Self::Picks => "the players would need to see the picks that `choose_together` hides",
            Self::Shuffled => {
                "the players would need to see the order of what is shuffled (if that is no \
                 secret, write `hidden = False`)"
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
    draw_after: u32,
    may_choose: bool,
    may_roll: bool,
}

impl Edition {
    /// Results record the description of the `first` edition, which this sets if it is the first.
    pub(super) fn load(
        pool: &Arc<Pool>,
        source: &Arc<Source>,
        settings: Settings,
        first: &OnceLock<Description>,
    ) -> Result<Self> {
        let describe = |it: &Loaded| Some(first.get_or_init(|| it.description.clone()).clone());
        let (module, loaded) = Module::load(pool, source, Some(settings), describe)?;
        let Loaded { description, players, teams, secret, draw_after, may_choose, may_roll } =
            loaded;
        let sides = Sides::of_teams(players, teams)?;
        let trial = OnceLock::new();
        Ok(Self { module, description, sides, secret, draw_after, may_choose, may_roll, trial })
    }

    /// See [`Trial::of`].
    pub(super) fn trial(&self) -> Result<Option<&Trial>> {
        let trial = self.trial.get_or_init(|| Trial::of(&self.module));
        trial.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }
}
