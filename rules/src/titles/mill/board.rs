//! The 24 points, the lines through them, and the slides between them.
//!
//! Point `8 r + k` is on ring `r`, from the outside, `k` places clockwise from its top left corner.
//! There are just 64 ways to slide from a point to a neighbour, so a set of these *arrows* is one
//! word. A side is held as the arrows that leave its men, and the empty points as the arrows that
//! enter them: the legal slides are then what the two have in common.

use crate::squares::{Square, SquareSet};

pub(super) type Point = Square<u32>;
pub(super) type Points = SquareSet<u32>;
/// A set of arrows: 24 clockwise, 24 anticlockwise, and 16 between the rings.
pub(super) type Arrows = u64;

pub(super) const POINT_COUNT: usize = 24;
pub(super) const ALL_POINTS: Points = SquareSet((1 << POINT_COUNT) - 1);
/// The points in the middles of the rings' sides, which the lines across the rings join.
pub(super) const MIDDLES: Points = SquareSet(0xAA_AA_AA);
pub(super) const LINE_COUNT: usize = 16;

/// The points on which a side has men. Arrow `p` is the clockwise one from point `p`.
#[inline(always)]
pub(super) fn points(side: Arrows) -> Points {
    SquareSet(side as u32) & ALL_POINTS
}

/// One decision, as the arrows that it switches on or off.
///
/// The two sets are kept apart in memory, or they are loaded as one vector, which is slow to split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(in crate::titles) struct Move {
    /// The arrows that leave the points which gain or lose a man.
    pub(super) leaving: Arrows,
    /// The two lines through the point where the man arrives.
    pub(super) lines: [Points; 2],
    /// The arrows that enter the points which gain or lose a man.
    pub(super) entering: Arrows,
}

impl Move {
    /// Takes a man from one point to another.
    #[inline(always)]
    pub(super) const fn between(from: usize, to: usize) -> Self {
        let (from, to) = (AT_POINT[from], AT_POINT[to]);
        Self { leaving: from.leaving | to.leaving, entering: from.entering | to.entering, ..to }
    }

    /// Whether the man is in a mill on arriving, if its side is then `side`.
    #[inline(always)]
    pub(super) fn closes_mill(self, side: Arrows) -> bool {
        let missing = SquareSet(!side as u32);
        (self.lines[0] & missing).is_empty() | (self.lines[1] & missing).is_empty()
    }
}

/// Placing or removing a man on each point.
pub(super) static AT_POINT: [Move; POINT_COUNT] = {
    let mut moves = [Move { leaving: 0, entering: 0, lines: [Points::EMPTY; 2] }; POINT_COUNT];
    let mut arrow = 0;
    while arrow < Arrows::BITS as usize {
        let (from, to) = ends(arrow);
        moves[from].leaving |= 1 << arrow;
        moves[to].entering |= 1 << arrow;
        moves[to].lines = lines_through(to);
        arrow += 1;
    }
    moves
};

/// Sliding a man along each arrow.
pub(super) static ALONG_ARROW: [Move; Arrows::BITS as usize] = {
    let mut moves = [AT_POINT[0]; Arrows::BITS as usize];
    let mut arrow = 0;
    while arrow < moves.len() {
        let (from, to) = ends(arrow);
        moves[arrow] = Move::between(from, to);
        arrow += 1;
    }
    moves
};

/// The point that is `places` clockwise from `point` on its ring.
const fn round(point: usize, places: usize) -> usize {
    point / 8 * 8 + (point + places) % 8
}

/// The points that `arrow` leaves and enters.
pub(super) const fn ends(arrow: usize) -> (usize, usize) {
    let (point, middle) = (arrow % POINT_COUNT, arrow % 8 * 2 + 1);
    match arrow {
        0..24 => (point, round(point, 1)),
        24..48 => (point, round(point, 7)),
        48..56 => (middle, middle + 8),
        _ => (middle + 8, middle),
    }
}

const fn lines_through(point: usize) -> [Points; 2] {
    const fn side(middle: usize) -> Points {
        SquareSet(1 << round(middle, 7) | 1 << middle | 1 << round(middle, 1))
    }
    if point.is_multiple_of(2) {
        [side(round(point, 1)), side(round(point, 7))]
    } else {
        [side(point), SquareSet(0x01_01_01 << (point % 8))]
    }
}

/// The men that stand in a mill.
#[inline(always)]
pub(super) fn in_mills(men: Points) -> Points {
    // The point before a middle is always in its byte, so that shift needs no turning round.
    let middles = men & men << 1 & anticlockwise(men) & MIDDLES;
    let across = men & men >> 8 & men >> 16 & MIDDLES;
    middles | clockwise(middles) | middles >> 1 | across | across << 8 | across << 16
}

/// The `men` that may be removed where mills protect them.
#[inline(always)]
pub(super) fn unprotected(men: Points) -> Points {
    let exposed = men & !in_mills(men);
    std::hint::select_unpredictable(exposed.is_empty(), men, exposed)
}

/// How many lines hold two of `men` and one `empty` point.
#[inline(always)]
pub(super) fn open_pairs(men: Points, empty: Points) -> u32 {
    let ([a, b, c], [no_a, no_b, no_c]) = (by_line(men), by_line(empty));
    (no_a & b & c | a & no_b & c | a & b & no_c).len()
}

/// The empty points on which one more of `men` would make a mill: along a ring, and across them.
#[inline(always)]
pub(super) fn gaps(men: Points, empty: Points) -> [Points; 2] {
    let (before, after) = (clockwise(men), anticlockwise(men));
    let corners = clockwise(men & before & MIDDLES) | anticlockwise(men & after & MIDDLES);
    let (inner, outer) = (men >> 8 | men << 16, men >> 16 | men << 8);
    [(before & after & MIDDLES | corners) & empty, inner & outer & MIDDLES & empty]
}

/// The empty points to which one of `men` can slide so as to close a mill.
#[inline(always)]
pub(super) fn closable(men: Points, empty: Points) -> Points {
    let [along, across] = gaps(men, empty);
    let (before, after) = (clockwise(men), anticlockwise(men));
    // The man must come from off the line: so a corner needs both its neighbours.
    let from_off_the_side = (men << 8 | men >> 8) & MIDDLES | before & after & !MIDDLES;
    along & from_off_the_side | across & (before | after)
}

/// The points next to any of `set`.
#[inline(always)]
pub(super) fn neighbours(set: Points) -> Points {
    clockwise(set) | anticlockwise(set) | (set << 8 | set >> 8) & MIDDLES
}

/// How many mills `men` make.
#[inline(always)]
pub(super) fn mills(men: Points) -> u32 {
    let [first, second, third] = by_line(men);
    (first & second & third).len()
}

/// For the first, second and third points of the lines, those lines on which it is in `set`. A side
/// of a ring has its middle point's bit, and the four lines across the rings are in the top byte.
#[inline(always)]
fn by_line(set: Points) -> [SquareSet<u32>; 3] {
    const LINES: SquareSet<u32> = SquareSet(0xAAAA_AAAA);
    let lines = |sides: Points, ring: u32| (sides | set >> (8 * ring) << 24) & LINES;
    [lines(clockwise(set), 0), lines(set, 1), lines(anticlockwise(set), 2)]
}

#[inline(always)]
pub(super) fn clockwise(SquareSet(set): Points) -> Points {
    SquareSet(set << 1 & 0xFE_FE_FE | set >> 7 & 0x01_01_01)
}

#[inline(always)]
pub(super) fn anticlockwise(SquareSet(set): Points) -> Points {
    SquareSet(set >> 1 & 0x7F_7F_7F | set << 7 & 0x80_80_80)
}
