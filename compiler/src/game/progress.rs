//! What the referee knows of a game, beside the game's own objects.

use std::sync::Arc;

use ludometer_rules::{Ending, Points, Seat};

use crate::exit::Result;
use crate::runtime::machine::Machine;
use crate::value::Value;

/// Which of the referee's calls is under way, or what it waits for instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    SettingUp,
    FirstSeat,
    NextSeat,
    Turn,
    /// The turn has ended with no input of its own.
    Pass,
    /// So has the game, and that turn counts.
    LastPass(Ending),
    Over(Ending),
}

impl Phase {
    pub(super) fn is_undecided(self) -> bool {
        matches!(self, Self::SettingUp | Self::FirstSeat | Self::NextSeat)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub(super) phase: Phase,
    pub(super) mover: Seat,
    /// Who is asked, for one of how many faces or moves.
    pub(super) actor: Seat,
    pub(super) count: u32,
    pub(super) is_roll: bool,
    pub(super) is_together: bool,
    /// Whether no turn has had a roll or a choice, but for shuffles.
    pub(super) plays_itself: bool,
    /// Whether the last input was nobody's.
    pub(super) was_undecided: bool,
    /// Whether the start's own tallies are yet to be told.
    pub(super) owes_tallies: bool,
}

impl Default for Standing {
    fn default() -> Self {
        Self {
            phase: Phase::SettingUp,
            mover: Seat::FIRST,
            actor: Seat::FIRST,
            count: 0,
            is_roll: false,
            is_together: false,
            plays_itself: true,
            was_undecided: false,
            owes_tallies: false,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Progress {
    pub(super) standing: Standing,
    /// The inputs of this turn. Equal positions may differ in them, but not in having some.
    pub(super) inputs: u32,
    pub(super) points: Option<Arc<Points>>,
    /// The line at which it waits, if the code is careful.
    pub(super) line: u64,
    /// Whether it waits for a pick of `choose_together`.
    pub(super) is_pick: bool,
    /// Whether a bot has made it up, so that it may be impossible.
    pub(super) is_guess: bool,
    /// The game as the last turn left it, if there has been no input since. That is what bots
    /// evaluate, since a turn's first lines may move things from the game into variables.
    pub(super) between_turns: Option<Arc<[Value]>>,
}

impl Progress {
    /// As [`Machine::settle`], but a refusal says if it was met in a guess.
    #[inline(always)]
    pub(super) fn settle<T>(&self, machine: &Machine, result: Result<T>) -> T {
        result.unwrap_or_else(|exit| {
            let refusal = machine.refusal(exit);
            if self.is_guess { refusal.in_guess() } else { refusal }.unwind()
        })
    }
}
