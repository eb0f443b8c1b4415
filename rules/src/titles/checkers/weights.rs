//! What `expert` gives for each feature of a position.
//!
//! The weights are fixed constants: no code here derives them. Features overlap, as most men also
//! have a step and a neighbour, so no weight says by itself what its feature is worth.
//!
//! Each has one weight for kings that step, as in English checkers, and one for kings that fly.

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

pub(super) const MAN: [Phased; 2] = [Phased(100, 170), Phased(160, 130)];
pub(super) const KING: [Phased; 2] = [Phased(220, 235), Phased(250, 250)];
/// For having any king.
pub(super) const FIRST_KING: [Phased; 2] = [Phased(-11, 38), Phased(40, 120)];
/// For each row that a man has advanced.
pub(super) const ROW: [Phased; 2] = [Phased(-18, 7), Phased(-13, 6)];
/// For a man that keeps enemy men from its own back row.
pub(super) const GUARD: [Phased; 2] = [Phased(63, 15), Phased(43, 9)];
/// For a man in a single corner.
pub(super) const CORNER: [Phased; 2] = [Phased(-78, -53), Phased(-38, -40)];
/// For a man that is two or more squares from every edge.
pub(super) const CENTRE: [Phased; 2] = [Phased(25, -11), Phased(22, 0)];
/// For a man on the left or right edge.
pub(super) const SIDE: [Phased; 2] = [Phased(49, -10), Phased(71, -24)];
/// For each piece that stands just behind a man.
pub(super) const BACKED: [Phased; 2] = [Phased(32, -14), Phased(50, -17)];
/// For a man with a clear way to be crowned within two steps.
pub(super) const RUNAWAY: [Phased; 2] = [Phased(110, 7), Phased(120, 40)];
/// For each man that one half of the board has more than the other.
pub(super) const SKEW: [Phased; 2] = [Phased(-7, -4), Phased(-2, -13)];
pub(super) const CENTRAL_KING: [Phased; 2] = [Phased(17, 5), Phased(4, -19)];
pub(super) const KING_ON_RIM: [Phased; 2] = [Phased(8, -4), Phased(28, 8)];
/// For each step that could be made.
pub(super) const STEP: [Phased; 2] = [Phased(10, -3), Phased(40, -16)];
/// More for one after which no neighbour could jump the piece.
pub(super) const SAFE_STEP: [Phased; 2] = [Phased(16, 0), Phased(8, 5)];
/// For the mover's having a capture.
pub(super) const CAPTURE: [i32; 2] = [32, 22];
/// For the other side's having one.
pub(super) const THREAT: [i32; 2] = [-25, -28];
/// For a lead in pieces, as a share of all that are left.
pub(super) const TRADE: [i32; 2] = [160, 80];
/// For each step between a king of the side with more pieces and the nearest enemy.
pub(super) const DISTANCE: [i32; 2] = [-6, 0];
