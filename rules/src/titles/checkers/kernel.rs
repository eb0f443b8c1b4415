//! Checkers in vector lanes: steps and lone jumps. It declines any turn whose captures are listed.

use std::hint::select_unpredictable as select;

use super::game::{Checkers, Position};
use super::landings::{Landings, union};
use crate::bits::Word;
use crate::kernel::{Draws, Kernel, Lane, Stepped, Words};
use crate::squares::SquareSet;
use crate::{Cpu, Game, Seat};

impl<const FLYING: bool> Kernel<2> for Checkers<FLYING> {
    const HAS_DICE: bool = false;

    type State = Position;
    /// All its pieces, and its kings.
    type Side = [SquareSet; 2];
    /// The position's `quiet`, and the mover's index.
    type Shared = [u32; 2];

    fn pays_on(&self, cpu: Cpu) -> bool {
        cpu.has_avx512()
    }

    #[inline(always)]
    fn pack(&self, position: &Position) -> Lane<Self, 2> {
        let Position { own, enemy, own_kings, enemy_kings, quiet, mover } = *position;
        ([[own, own_kings], [enemy, enemy_kings]], [quiet, mover.index() as u32])
    }

    #[inline(always)]
    fn unpack(&self, lane: Lane<Self, 2>, mover: Seat) -> Position {
        let ([[own, own_kings], [enemy, enemy_kings]], [quiet, _]) = lane;
        Position { own, enemy, own_kings, enemy_kings, quiet, mover }
    }

    #[inline(always)]
    fn step(&self, lane: &mut Lane<Self, 2>, draws: &mut impl Draws) -> Stepped {
        let (_, [quiet, mover]) = *lane;
        let mut position = self.unpack(*lane, select(mover == 0, Seat::FIRST, Seat::SECOND));
        let (mut squares, jumps) = (self.short_steps(&position), self.short_jumps(&position));
        let flying_jumps =
            if FLYING { self.add_flights(&position, &mut squares) } else { SquareSet::EMPTY };
        let is_jump = !union(jumps).is_empty();
        let is_listed =
            !flying_jumps.is_empty() | is_jump & !self.are_all_the_moves(&position, jumps);
        squares.set_if(is_jump, jumps);

        let landings = Landings::new(squares);
        let (way, squares, index) = landings.find(draws.pick(landings.count));
        let to = SquareSet(squares.0.nth_one_by_halves(index)).single();
        let choice = self.move_to(&position, to, way, is_jump);
        self.play(&mut position, choice);

        // `play` has passed the turn, which is for the caller to do.
        let ([waiter, moved], [now_quiet, _]) = self.pack(&position);
        *lane = ([moved, waiter], [now_quiet, mover ^ 1]);
        let is_over = (landings.count == 0) | self.quiet_limit.is_reached(quiet);
        Stepped { is_declined: is_over | is_listed, ends_turn: true }
    }
}
