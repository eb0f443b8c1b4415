//! What `expert` gives for each feature of a position.
//!
//! The weights are fixed constants: no code here derives them. Features overlap, as most men also
//! have a step and a neighbour, so no weight says by itself what its feature is worth.

use std::ops::{Add, Mul};

/// About an eighth of a man.
pub(super) const LEEWAY: u16 = 24;

/// A worth on a full board, and on an empty one.
#[derive(Clone, Copy)]
pub(super) struct Phased(i32, i32);

impl Phased {
    /// The phase of a full board.
    pub(super) const FULL: i32 = 256;

    #[inline(always)]
    pub(super) fn at(self, phase: i32) -> i32 {
        (self.0 * phase + self.1 * (Self::FULL - phase)) / Self::FULL
    }
}

impl Add for Phased {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<i32> for Phased {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

pub(super) struct Weights {
    pub(super) man: Phased,
    pub(super) king: Phased,
    /// For having any king.
    pub(super) first_king: Phased,
    /// For each row that a man has advanced.
    pub(super) row: Phased,
    /// For a man that keeps enemy men from its own back row.
    pub(super) guard: Phased,
    /// For a man in a single corner.
    pub(super) corner: Phased,
    /// For a man that is two or more squares from every edge.
    pub(super) centre: Phased,
    /// For a man on the left or right edge.
    pub(super) side: Phased,
    /// For each piece that stands just behind a man.
    pub(super) backed: Phased,
    /// For a man with a clear way to be crowned within two steps.
    pub(super) runaway: Phased,
    /// For each man that one half of the board has more than the other.
    pub(super) skew: Phased,
    pub(super) central_king: Phased,
    pub(super) king_on_rim: Phased,
    /// For each step that could be made.
    pub(super) step: Phased,
    /// More for one after which no neighbour could jump the piece.
    pub(super) safe_step: Phased,
    /// For the mover's having a capture.
    pub(super) capture: i32,
    /// For the other side's having one.
    pub(super) threat: i32,
    /// For a lead in pieces, as a share of all that are left.
    pub(super) trade: i32,
    /// For each step between a king of the side with more pieces and the nearest enemy.
    pub(super) distance: i32,
}

/// For games whose kings step, such as English checkers.
pub(super) const SHORT_KINGS: Weights = Weights {
    man: Phased(100, 170),
    king: Phased(220, 235),
    first_king: Phased(-11, 38),
    row: Phased(-18, 7),
    guard: Phased(63, 15),
    corner: Phased(-78, -53),
    centre: Phased(25, -11),
    side: Phased(49, -10),
    backed: Phased(32, -14),
    runaway: Phased(110, 7),
    skew: Phased(-7, -4),
    central_king: Phased(17, 5),
    king_on_rim: Phased(8, -4),
    step: Phased(10, -3),
    safe_step: Phased(16, 0),
    capture: 32,
    threat: -25,
    trade: 160,
    distance: -6,
};

/// For games whose kings fly, such as Russian and international draughts.
pub(super) const FLYING_KINGS: Weights = Weights {
    man: Phased(160, 130),
    king: Phased(250, 250),
    first_king: Phased(40, 120),
    row: Phased(-13, 6),
    guard: Phased(43, 9),
    corner: Phased(-38, -40),
    centre: Phased(22, 0),
    side: Phased(71, -24),
    backed: Phased(50, -17),
    runaway: Phased(120, 40),
    skew: Phased(-2, -13),
    central_king: Phased(4, -19),
    king_on_rim: Phased(28, 8),
    step: Phased(40, -16),
    safe_step: Phased(8, 5),
    capture: 22,
    threat: -28,
    trade: 80,
    distance: 0,
};
