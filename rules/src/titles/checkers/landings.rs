//! Moves held as the squares on which they end, so that they are counted and never listed.

use std::hint::select_unpredictable;

use super::board::Direction;
use crate::squares::SquareSet;

/// A set of squares for each of [`Direction::ALL`].
pub(super) type ByDirection = [SquareSet; 4];

#[inline(always)]
pub(super) fn by_direction(squares: impl Fn(Direction) -> SquareSet) -> ByDirection {
    let [a, b, c, d] = Direction::ALL;
    [squares(a), squares(b), squares(c), squares(d)]
}

/// The squares that are in any direction's set.
#[inline(always)]
pub(super) fn union([a, b, c, d]: ByDirection) -> SquareSet {
    a | b | c | d
}

/// Moves by direction, and then by square. The two tell the move: it is the nearest own piece's.
#[derive(Debug, Default)]
pub(super) struct Landings {
    squares: ByDirection,
    /// How many moves come before those of each direction.
    before: [u32; 4],
    pub(super) count: u32,
}

impl Landings {
    #[inline(always)]
    pub(super) fn new(squares: ByDirection) -> Self {
        let count = |way: usize| squares[way].len();
        let [a, b, c, d] = [count(0), count(1), count(2), count(3)];
        Self { squares, before: [0, a, a + b, a + b + c], count: (a + b) + (c + d) }
    }

    /// The direction of the move at `index`, its landings, and the move's index among those. It picks
    /// among registers: a branch would be mispredicted, and an indexed load takes longer.
    #[inline(always)]
    pub(super) fn find(&self, index: u32) -> (Direction, SquareSet, u32) {
        let is_past = |way: usize| index >= self.before[way];
        let past = [is_past(1), is_past(2), is_past(3)];
        let [_, a, b, c] = self.before;
        let within = [index, index.wrapping_sub(a), index.wrapping_sub(b), index.wrapping_sub(c)];
        (one_of(Direction::ALL, past), one_of(self.squares, past), one_of(within, past))
    }
}

/// The first of four items that has not been `passed`.
#[inline(always)]
fn one_of<T>([a, b, c, d]: [T; 4], passed: [bool; 3]) -> T {
    let (early, late) =
        (select_unpredictable(passed[0], b, a), select_unpredictable(passed[2], d, c));
    select_unpredictable(passed[1], late, early)
}
