//! Mill in vector lanes. A side is its points, which take half the room of its arrows.

use std::hint::select_unpredictable as select;

use super::board::{
    ALL_POINTS, AT_POINT, Arrows, MIDDLES, Move, Points, anticlockwise, clockwise, in_mills,
    points, unprotected,
};
use super::game::{MIN_MEN, Position};
use crate::bits::Word;
use crate::kernel::{Draws, Kernel, Lane, Stepped};
use crate::squares::SquareSet;
use crate::titles::quiet::QuietLimit;
use crate::{Cpu, Seat};

#[derive(Clone)]
pub(super) struct MillKernel<const PROTECT_MILLS: bool> {
    pub(super) flying: bool,
    pub(super) quiet_limit: QuietLimit,
}

impl<const PROTECT_MILLS: bool> Kernel<2> for MillKernel<PROTECT_MILLS> {
    const HAS_DICE: bool = false;

    type State = Position;
    type Side = Points;
    /// The position's `quiet`, `unplaced` and `removing`.
    type Shared = [u32; 3];

    fn pays_on(&self, cpu: Cpu) -> bool {
        cpu.has_avx512()
    }

    #[inline]
    fn pack(&self, position: &Position) -> Lane<Self, 2> {
        let Position { own, enemy, quiet, unplaced, removing, .. } = *position;
        ([points(own), points(enemy)], [quiet, unplaced.into(), removing.into()])
    }

    #[inline]
    fn unpack(&self, lane: Lane<Self, 2>, mover: Seat) -> Position {
        let ([own, enemy], [quiet, unplaced, removing]) = lane;
        let arrows = |set: Points, of: fn(&Move) -> Arrows| {
            set.iter().fold(0, |all, point| all | of(&AT_POINT[point.index() as usize]))
        };
        Position {
            own: arrows(own, |it| it.leaving),
            enemy: arrows(enemy, |it| it.leaving),
            open: !arrows(own | enemy, |it| it.entering),
            quiet,
            unplaced: unplaced as u8,
            mover,
            removing: removing != 0,
        }
    }

    #[inline(always)]
    fn step(&self, lane: &mut Lane<Self, 2>, draws: &mut impl Draws) -> Stepped {
        let ([own, enemy], [quiet, unplaced, removing]) = *lane;
        let (empty, men) = (ALL_POINTS & !(own | enemy), own.len());
        let (removes, is_placing) = (removing != 0, unplaced != 0);
        let (places, moves) = (!removes & is_placing, !removes & !is_placing);
        let flies = moves & self.flying & (men == MIN_MEN);
        let slides = moves & !flies;

        // The moves are three sets in a row. Any but slides are all in the first.
        let removable = if PROTECT_MILLS { unprotected(enemy) } else { enemy };
        let sliders = select(slides, own, Points::EMPTY);
        let forwards =
            select(slides, own & anticlockwise(empty), select(removes, removable, empty));
        let backwards = sliders & clockwise(empty);
        let across = (sliders & empty >> 8 & MIDDLES) | (sliders & empty << 8 & MIDDLES) << 8;
        let second = forwards.len();
        let third = second + backwards.len();
        let count = select(flies, MIN_MEN * second, third + across.len());

        let index = draws.pick(count);
        // A third of an index below 2¹⁵, without the wide product of a division.
        let landing = index.wrapping_mul(0xaaab) >> 17;
        let (is_first, is_second) = (flies | (index < second), index < third);
        let set = select(is_first, forwards, select(is_second, backwards, across));
        let later = index.wrapping_sub(select(is_second, second, third));
        let within = select(is_first, select(flies, landing, index), later);
        let picked = SquareSet(set.0.nth_one_by_halves(within));

        let inwards = picked.0 < 1 << 16;
        let slid_from = select(is_second | inwards, picked, picked >> 8);
        let slid_across = select(inwards, picked << 8, picked >> 16);
        let slid_round = select(is_first, clockwise(picked), anticlockwise(picked));
        let to = select(slides, select(is_second, slid_round, slid_across), picked);
        let flier = nth_of_three(own, index - MIN_MEN * landing);
        let moved = own ^ select(slides, slid_from, select(flies, flier, Points::EMPTY)) ^ to;

        let closes_mill = !removes & in_mills(moved).contains(to.single());
        let now_quiet = select(moves, self.quiet_limit.one_more(quiet), quiet);
        *lane = (
            [select(removes, own, moved), select(removes, enemy ^ picked, enemy)],
            [select(closes_mill, 0, now_quiet), unplaced - u32::from(places), closes_mill.into()],
        );
        // Of the men yet to be placed, the mover has the odd one.
        let has_lost = (count == 0) | (men + ((unplaced + 1) >> 1) < MIN_MEN);
        Stepped {
            is_declined: has_lost | self.quiet_limit.is_reached(quiet),
            ends_turn: !closes_mill,
        }
    }
}

/// The one at `index`, which is at most 2, among those of `set`.
#[inline(always)]
fn nth_of_three(SquareSet(mut set): Points, index: u32) -> Points {
    for passed in [index > 0, index > 1] {
        set = select(passed, set & set.wrapping_sub(1), set);
    }
    SquareSet(set & set.wrapping_neg())
}
