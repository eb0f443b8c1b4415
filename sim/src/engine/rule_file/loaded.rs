//! What is known of a rule file as it loads with one set of options, however it is then played.

use std::sync::{Arc, OnceLock};

use ludometer_compiler::Secrets;
use ludometer_rules::{Amendments, Inputs, Sides};
use serde::Deserialize;

use crate::python::protocol::{Fault, Request, Settings};
use crate::python::{Description, Module, Pool, Source, Trial};
use crate::solver::HIDDEN;
use crate::{Bot, Error, Result, SCORE_TALLY};

pub(in crate::engine) struct LoadedRules {
    pub(in crate::engine) module: Module,
    pub(super) sides: Sides,
    pub(in crate::engine) facts: FileFacts,
    trial: OnceLock<Result<Option<Trial>>>,
    retrial: OnceLock<Result<()>>,
    scale_factor: OnceLock<Result<f64>>,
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
    fn words(self) -> &'static str {
        match self {
            Self::Hidden | Self::Guessed => HIDDEN,
            Self::Picks => "the picks that `choose_together` hides",
            Self::Unsaid => {
                "what may be secret, since the file shuffles, draws from a list, rolls in \
                 `__init__` or passes `by=`; at its top level, write `hidden = False` if everyone \
                 sees everything, or else `hidden = True`"
            }
        }
    }
}

/// What the worker says of the file.
#[derive(Deserialize)]
pub(in crate::engine) struct FileFacts {
    #[serde(flatten)]
    pub(super) description: Description,
    players: usize,
    teams: Vec<Vec<usize>>,
    pub(super) secret: Option<Secret>,
    /// What suggests a secret in a file that does not say, as "line 8 of game.py shuffles".
    sign: Option<String>,
    /// What a user's bot may not see, as its worker reads that.
    pub(super) secrecy: serde_json::Value,
    pub(super) has_evaluation: bool,
    /// Why it cannot be played with `pie`, if it cannot.
    pub(super) pie_refusal: Option<Fault>,
    /// Whether its source names `choose`, a call for chance, and `finish`.
    may_choose: bool,
    pub(super) may_roll: bool,
    pub(in crate::engine) may_finish: bool,
    /// The names in its calls of `tally`, unless it computes one.
    tallies: Option<Vec<String>>,
}

impl LoadedRules {
    /// Results record the description of the `first` loading, which this sets if it is the first.
    pub(super) fn load(
        pool: &Arc<Pool>,
        source: &Arc<Source>,
        settings: Settings,
        first: &OnceLock<Description>,
    ) -> Result<Self> {
        let describe = |it: &FileFacts| Some(first.get_or_init(|| it.description.clone()).clone());
        let (module, facts) = Module::load(pool, source, Some(settings), describe)?;
        let sides = Sides::of_teams(facts.players, facts.teams.clone())?;
        let (trial, retrial, scale_factor) = Default::default();
        Ok(Self { module, sides, facts, trial, retrial, scale_factor })
    }

    /// Whether bots may have anything to decide under these `amendments`.
    pub(super) fn may_choose(&self, amendments: Amendments) -> bool {
        self.facts.may_choose || amendments.pie
    }

    /// Whether it has choices, dice or both, as far as its trial and its source tell.
    pub(super) fn inputs(&self, amendments: Amendments) -> Result<Inputs> {
        let has_dice = self.trial()?.map_or(self.facts.may_roll, |trial| trial.has_dice);
        Ok(match (has_dice, self.may_choose(amendments)) {
            (false, _) => Inputs::Choices,
            (true, false) => Inputs::Dice,
            (true, true) => Inputs::Both,
        })
    }

    pub(in crate::engine) fn may_tally(&self, name: &str) -> bool {
        self.facts.tallies.as_ref().is_none_or(|names| names.iter().any(|it| it == name))
            || name == SCORE_TALLY && self.facts.may_finish
    }

    /// Whether its games may count any tally at all.
    pub(super) fn may_count(&self) -> bool {
        self.facts.may_finish || self.facts.tallies.as_ref().is_none_or(|names| !names.is_empty())
    }

    /// What looking ahead would see, if that is secret.
    pub(super) fn secrecy(&self) -> Option<&'static str> {
        self.facts.secret.map(Secret::words)
    }

    /// Those that bots can guess at.
    pub(super) fn secrets(&self) -> Secrets {
        match self.facts.secret {
            Some(Secret::Guessed) => Secrets::Guessed,
            Some(Secret::Picks) => Secrets::Picks,
            Some(Secret::Hidden | Secret::Unsaid) | None => Secrets::None,
        }
    }

    /// Whether one of `bots` looks ahead in guesses, which only compiled code can make.
    pub(in crate::engine) fn is_guessed_by(&self, bots: &[Bot], amendments: Amendments) -> bool {
        self.may_choose(amendments)
            && self.secrets() != Secrets::None
            && bots.iter().any(Bot::looks_ahead)
    }

    /// What the leads that its `evaluate` gives are multiplied by.
    pub(super) fn scale_factor(&self) -> Result<f64> {
        let ask = || self.module.lease()?.ask(&Request::ScaleFactor { title: self.module.id() });
        self.scale_factor.get_or_init(ask).clone()
    }

    /// Refuses one of `bots` that looks ahead, if it would see a secret.
    pub(in crate::engine) fn check_secrets(
        &self,
        bots: &[Bot],
        amendments: Amendments,
    ) -> Result<()> {
        const OTHERS: &str = "use `random`, a strategy of the file's or a bot of your own";
        const GUESS: &str = "give the game a method `determinize(self, seat)` that redeals what \
                             the seat cannot see";
        let can_guess = self.secrets() != Secrets::None;
        let would_see = |bot: &&Bot| if can_guess { bot.needs_table() } else { bot.looks_ahead() };
        let Some(bot) = bots.iter().find(would_see).filter(|_| self.may_choose(amendments)) else {
            return Ok(());
        };
        let seen = match (self.facts.secret, &self.facts.sign) {
            (None, _) => return Ok(()),
            (Some(Secret::Unsaid), Some(sign)) => format!(
                "what may be secret, since {sign}; at the top level of the file, write \
                 `hidden = False` if everyone sees everything, even the order of every pile and \
                 each choice as it is made, or else write `hidden = True`, and {GUESS} or {OTHERS}"
            ),
            (Some(secret), _) if can_guess => format!("{}; use `expert:1000`", secret.words()),
            (Some(secret), _) if bot.solves() => format!("{}; {OTHERS}", secret.words()),
            (Some(secret), _) => format!("{}; {GUESS}, or {OTHERS}", secret.words()),
        };
        Err(Error::input(format!("`{}` looks ahead, and would see {seen}", bot.name())))
    }

    /// See [`Trial::repeat`].
    pub(in crate::engine) fn retrial(&self) -> Result<()> {
        let repeat = || self.trial()?.map_or(Ok(()), |trial| trial.repeat(&self.module));
        self.retrial.get_or_init(repeat).clone()
    }

    /// See [`Trial::of`].
    pub(super) fn trial(&self) -> Result<Option<&Trial>> {
        let trial = self.trial.get_or_init(|| Trial::of(&self.module));
        trial.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }
}
