//! A few games of a rule file, played before any that count.

use std::thread;

use serde::Deserialize;

use super::module::Module;
use super::protocol::{Fault, Request};
use crate::Result;

/// What the games showed. It depends on nothing but the file, its options and the interpreter.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Trial {
    pub(crate) has_dice: bool,
    /// Whether a game of random play met a fault.
    pub(crate) fails_at_random: bool,
    /// The lines of Python that a game runs.
    pub(crate) lines: f64,
    /// A game's rolls and choices.
    pub(crate) steps: f64,
    /// Its choices among several moves.
    pub(crate) decisions: f64,
    /// The moves of such a choice.
    pub(crate) branching: f64,
    /// The ways in which a whole turn can go.
    pub(crate) width: f64,
    /// Why copies of the game cannot be played, if they cannot.
    pub(crate) scratch: Option<Fault>,
}

#[derive(Deserialize)]
struct Report {
    logs: serde_json::Value,
    #[serde(flatten)]
    trial: Trial,
}

impl Trial {
    /// Refuses a rule file whose games do not repeat, in one process or in another.
    ///
    /// `None` if a game hangs or kills its worker. The run will meet that too, and name its game.
    pub(crate) fn of(module: &Module) -> Result<Option<Self>> {
        let (title, mut first) = (module.id(), module.lease()?);
        let (report, second) = thread::scope(|scope| {
            let second = scope.spawn(|| module.lease());
            (first.ask(&Request::Trial { title }), second.join())
        });
        let Report { logs, trial } = match report {
            Err(_) if first.has_ended() => return Ok(None),
            report => report?,
        };
        let mut second = second.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        second.ask::<()>(&Request::Retrial { title, logs: &logs })?;
        Ok(Some(trial))
    }
}
