//! A few games of a rule file, played before any that count.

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
    /// The games' steps, in JSON, and the process that played them.
    logs: String,
    #[serde(skip)]
    worker: u32,
}

impl Trial {
    /// Refuses a rule file whose games do not repeat in one process.
    ///
    /// `None` if a game hangs or kills its worker. The run will meet that too, and name its game.
    pub(crate) fn of(module: &Module) -> Result<Option<Self>> {
        let mut worker = module.lease()?;
        match worker.ask::<Self>(&Request::Trial { title: module.id() }) {
            Err(_) if worker.has_ended() => Ok(None),
            trial => Ok(Some(Self { worker: worker.id(), ..trial? })),
        }
    }

    /// Refuses one whose games do not repeat in another process.
    pub(crate) fn repeat(&self, module: &Module) -> Result<()> {
        let mut worker = module.lease()?;
        if worker.id() == self.worker {
            // It is kept until the other is lent, which therefore is another.
            worker = module.lease()?;
        }
        worker.ask(&Request::Retrial { title: module.id(), logs: &self.logs })
    }
}
