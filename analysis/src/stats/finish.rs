//! All that a game's scores depend on.

use ludometer_rules::{End, Ending, Seat, Seats, Sides};
use ludometer_sim::Row;

/// How a game ended and who began it, in two bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Finish(u16);

/// Whose score is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scorer {
    /// The side of the seat at this index.
    Seat(usize),
    /// The side that had each game's first turn.
    Starter,
}

impl Finish {
    #[inline]
    pub(crate) fn new(ending: Ending, starter: Seat) -> Self {
        Self((starter.index() * Ending::COUNT + ending.index()) as u16)
    }

    /// Those of up to eight rotations, as one number.
    #[inline]
    pub(crate) fn packed(finishes: impl Iterator<Item = Self>) -> u128 {
        finishes.fold(0, |packed, finish| packed << u16::BITS | u128::from(finish.0))
    }

    #[inline]
    pub(crate) fn ending(self) -> Ending {
        Ending::from_index(self.0.into())
    }

    #[inline]
    pub(crate) fn end(self) -> End {
        self.ending().end()
    }

    #[inline]
    pub(crate) fn is_finished(self) -> bool {
        self.end() != End::Unfinished
    }

    #[inline]
    pub(crate) fn starter(self) -> Seat {
        Seat::new(usize::from(self.0) / Ending::COUNT)
    }

    /// The seats that won, which are none in a draw.
    #[inline]
    pub(crate) fn victors(self) -> Seats {
        if self.end() == End::Win { self.ending().winners() } else { Seats::NONE }
    }

    /// `None` for an unfinished game.
    #[inline]
    pub(crate) fn score(self, scorer: Scorer, sides: Sides) -> Option<f64> {
        let seat = match scorer {
            Scorer::Seat(index) => Seat::new(index),
            Scorer::Starter => self.starter(),
        };
        self.is_finished().then(|| sides.score(self.ending(), seat))
    }
}

/// A game that the first seat began.
impl From<Ending> for Finish {
    #[inline]
    fn from(ending: Ending) -> Self {
        Self::new(ending, Seat::FIRST)
    }
}

impl From<Row> for Finish {
    #[inline]
    fn from(row: Row) -> Self {
        Self::new(row.ending, row.starter)
    }
}
