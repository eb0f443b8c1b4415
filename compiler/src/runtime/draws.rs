//! The rolls and choices of a game that is played straight through, which never pauses for them.

use ludometer_rules::Seat;
use ludometer_rules::stream::Stream;

use super::image::FunctionId;

/// What a program asks for, as the prelude numbers that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Request {
    Roll,
    /// A draw of a shuffle, which does not keep a game from playing itself.
    Deal,
    Choose,
    Together,
}

impl Request {
    pub(crate) fn of(number: i64) -> Self {
        match number & 3 {
            0 => Self::Roll,
            1 => Self::Deal,
            2 => Self::Choose,
            _ => Self::Together,
        }
    }

    pub(crate) fn is_roll(self) -> bool {
        matches!(self, Self::Roll | Self::Deal)
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A game's random streams, by seat.
#[derive(Clone, Copy, Default)]
pub struct Streams {
    /// For its rolls.
    pub dice: [Stream; Seat::LIMIT],
    /// For its bot.
    pub picks: [Stream; Seat::LIMIT],
}

/// By default it allows no input.
#[derive(Default)]
pub(crate) struct Draws {
    pub(super) streams: Streams,
    /// For each seat that has a strategy, the function that gives its best moves.
    pub(super) raters: [Option<FunctionId>; Seat::LIMIT],
    /// How many more inputs this turn may have.
    pub(crate) left: u32,
    /// A bit for each kind of request that it has had.
    pub(crate) kinds: u8,
    /// The index of the game's first move.
    pub(crate) opening: Option<u32>,
}

impl Draws {
    pub(crate) fn new(
        streams: Streams,
        raters: [Option<FunctionId>; Seat::LIMIT],
        left: u32,
    ) -> Self {
        Self { streams, raters, left, kinds: 0, opening: None }
    }
}
