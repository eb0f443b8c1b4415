//! The option that the match-taking games share: what taking the last match does.

use crate::Seat;
use crate::options::{Key, Keyword};

/// What taking the last match does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Last {
    Wins,
    Loses,
}

impl Last {
    /// Declares the option `last`. No printed rules settle it, so every default is assumed.
    pub(super) const fn key(default: Self) -> Key<Keyword<Self>> {
        let words = &[("wins", Self::Wins), ("loses", Self::Loses)];
        Key::keyword("last", default, words, "What taking the last match does").assumed()
    }

    /// The winner once the table is empty and it would be `to_move`'s turn.
    #[inline(always)]
    pub(super) fn winner(self, to_move: Seat, seats: usize) -> Seat {
        match self {
            Self::Loses => to_move,
            Self::Wins => Seat::new(to_move.index().checked_sub(1).unwrap_or(seats - 1)),
        }
    }
}
