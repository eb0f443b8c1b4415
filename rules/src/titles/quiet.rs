//! The draw that checkers and mill share: too many turns in a row in which nothing lasting happens.

use std::hint::cold_path;

use crate::options::{Count, Key};
use crate::{Next, Seat};

/// A lead, in the parts by which it fades.
const WHOLE: u32 = 1 << 24;

/// How many quiet turns in a row draw the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct QuietLimit {
    turns: u32,
    /// What a quiet turn adds to the count. It is 0 without a limit, which keeps the states finite.
    tick: u32,
    /// The parts of a [`WHOLE`] lead that each quiet turn takes.
    fading: u32,
}

impl QuietLimit {
    /// Declares the option `quiet_limit`. No printed rules have one, so every default is assumed.
    pub(super) const fn key(default: u32, help: &'static str) -> Key<Count> {
        Key::count("quiet_limit", default, 0..=1_000_000, help).assumed().draw_limit()
    }

    /// A limit of `turns`, or none for 0.
    pub(super) fn new(turns: u32) -> Self {
        Self { turns: turns.max(1), tick: turns.min(1), fading: WHOLE / 2 / turns.max(1) }
    }

    /// The count after one more quiet turn.
    #[inline(always)]
    pub(super) fn one_more(self, quiet: u32) -> u32 {
        quiet + self.tick
    }

    /// Whether so many `quiet` turns draw the game.
    #[inline(always)]
    pub(super) fn is_reached(self, quiet: u32) -> bool {
        quiet >= self.turns
    }

    /// The turns that are left after `quiet` quiet ones, if there is a limit.
    #[inline(always)]
    pub(super) fn left(self, quiet: u32) -> Option<u32> {
        (self.tick != 0).then_some(self.turns.saturating_sub(quiet))
    }

    /// What is left of a `lead` after `quiet` quiet turns: a half as the limit falls. So the leader
    /// makes progress while there is time, and does not wait until the draw is in sight.
    #[inline(always)]
    pub(super) fn faded(self, lead: i32, quiet: u32) -> i32 {
        lead - (i64::from(lead) * i64::from(quiet * self.fading) / i64::from(WHOLE)) as i32
    }

    /// What happens when `mover` has this many `moves` after `quiet` quiet turns. Being unable to
    /// move loses, even as the limit falls.
    #[inline(always)]
    pub(super) fn next(self, mover: Seat, moves: u32, quiet: u32) -> Next {
        if moves == 0 {
            cold_path();
            Next::Win(mover.opponent())
        } else if self.is_reached(quiet) {
            cold_path();
            Next::Draw
        } else {
            Next::Choose { seat: mover, count: moves }
        }
    }
}
