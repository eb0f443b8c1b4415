//! The results of a plain part, whose `winner`, `end` and `turns` tell all.

use ludometer_rules::{Ending, Seat, Sides};

use crate::stats::Finish;

/// How a game of a plain part ended: 0 for a draw, a winner's number, or [`Kind::UNFINISHED`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Kind(u8);

impl Kind {
    pub(super) const UNFINISHED: Self = Self(Seat::LIMIT as u8 + 1);
    /// How many there are.
    pub(super) const COUNT: usize = Self::UNFINISHED.0 as usize + 1;

    #[inline]
    pub(super) fn of_winner(winner: u8) -> Self {
        Self(winner.min(Self::UNFINISHED.0))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// What each means between these `sides`, by its index.
    pub(super) fn finishes(sides: Sides) -> [Finish; Self::COUNT] {
        std::array::from_fn(|index| match index {
            0 => sides.draw().into(),
            1..=Seat::LIMIT => sides.win(Seat::new(index - 1)).into(),
            _ => Ending::UNFINISHED.into(),
        })
    }
}

/// The rows of one block.
#[derive(Debug, Default)]
pub(super) struct PlainRows {
    pub(super) kinds: Vec<Kind>,
    pub(super) turns: Vec<u32>,
}
