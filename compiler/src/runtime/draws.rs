//! The rolls and choices of a game that is played straight through, which never pauses for them.

use ludometer_rules::Seat;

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
        [Self::Roll, Self::Deal, Self::Choose, Self::Together][number as usize % 4]
    }

    pub(crate) fn is_roll(self) -> bool {
        matches!(self, Self::Roll | Self::Deal)
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The states of a game's random streams.
#[derive(Clone, Copy)]
pub struct Streams {
    /// By seat.
    pub dice: [u64; Seat::LIMIT],
    /// By seat.
    pub picks: [u64; Seat::LIMIT],
    /// Draws a number below a bound from such a state.
    pub below: fn(&mut u64, u32) -> u32,
}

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

impl Default for Draws {
    /// It allows no input.
    fn default() -> Self {
        Self::new(Streams { dice: [0; _], picks: [0; _], below: |_, _| 0 }, [None; _], 0)
    }
}
