//! Finding the legal moves. Steps and lone jumps, which are nearly all moves, are counted as sets of
//! landing squares and never listed. Every other capture comes from [`captures`](super::captures).

use std::hint::select_unpredictable;

use super::board::Direction;
use super::captures::{Capture, Crowning};
use super::game::{Checkers, Move, Position};
use super::landings::{ByDirection, Landings, by_direction, union};
use crate::squares::{Square, SquareSet};
use crate::{Cpu, Seat};

const NONE: SquareSet = SquareSet::EMPTY;

/// The legal moves: those in `landings`, then those in `listed`.
#[derive(Debug, Default)]
pub(super) struct Moves {
    landings: Landings,
    /// Whether the moves in `landings` are jumps rather than steps.
    jumping: bool,
    /// Captures in full. A written position may have thousands, so there is no fixed capacity.
    listed: Vec<Move>,
}

impl Moves {
    /// Keeps `landings`, and gives their number.
    #[inline(always)]
    fn set_landings(&mut self, landings: ByDirection) -> u32 {
        self.landings = Landings::new(landings);
        self.landings.count
    }
}

#[inline(always)]
fn in_any_direction(squares: impl Fn(Direction) -> SquareSet) -> SquareSet {
    union(by_direction(squares))
}

/// The mover's pieces that may go in `direction`, if those in `both_ways` may also go backwards.
#[inline(always)]
fn heading(position: &Position, direction: Direction, both_ways: SquareSet) -> SquareSet {
    let plays_down = SquareSet(u64::from(position.mover != Seat::FIRST).wrapping_neg());
    let forwards = if direction.is_up() { !plays_down } else { plays_down };
    position.own & (both_ways | forwards)
}

/// Where `pieces` land by jumping a neighbouring enemy in `direction`.
#[inline(always)]
fn jump(direction: Direction, pieces: SquareSet, enemy: SquareSet, empty: SquareSet) -> SquareSet {
    direction.step(direction.step(pieces) & enemy) & empty
}

impl<const FLYING: bool> Checkers<FLYING> {
    /// Leaves the legal moves in `moves`, and gives their number.
    #[inline(always)]
    pub(super) fn find_moves(&self, position: &Position, moves: &mut Moves) -> u32 {
        // The arms say the same. But each compiles to a copy of its own, with the direction of play
        // fixed, and for men that only go forwards, with two directions left out.
        let only_forwards = !FLYING && position.own_kings.is_empty() && !self.back_capture;
        let (first, second) = (
            Position { mover: Seat::FIRST, ..*position },
            Position { mover: Seat::SECOND, ..*position },
        );
        match (position.mover == Seat::FIRST, only_forwards) {
            (true, true) => self.generate(&Position { own_kings: NONE, ..first }, moves),
            (true, false) => self.generate(&first, moves),
            (false, true) => self.generate(&Position { own_kings: NONE, ..second }, moves),
            (false, false) => self.generate(&second, moves),
        }
    }

    #[inline(always)]
    fn generate(&self, position: &Position, moves: &mut Moves) -> u32 {
        let kings = position.own_kings;
        let (mut steps, jumps) = (self.short_steps(position), self.short_jumps(position));
        let flying_jumps =
            if FLYING && !kings.is_empty() { self.add_flights(position, &mut steps) } else { NONE };
        moves.jumping = false;
        if (union(jumps) | flying_jumps).is_empty() {
            return moves.set_landings(steps);
        }
        if flying_jumps.is_empty() && self.are_all_the_moves(position, jumps) {
            moves.jumping = true;
            return moves.set_landings(jumps);
        }
        let mut jumpers = if flying_jumps.is_empty() { NONE } else { kings };
        for (landings, direction) in jumps.into_iter().zip(Direction::ALL) {
            jumpers |= direction.reverse().step(direction.reverse().step(landings));
        }
        self.list_captures(*position, jumpers, &mut moves.listed);
        let steps = if self.capture == Capture::Optional { steps } else { [NONE; 4] };
        moves.set_landings(steps) + moves.listed.len() as u32
    }

    /// Adds the slides of flying kings to `steps`, and gives where their first jumps can land.
    #[inline(always)]
    pub(super) fn add_flights(&self, position: &Position, steps: &mut ByDirection) -> SquareSet {
        let (empty, kings, mut jumps) = (self.empty(position), position.own_kings, NONE);
        for (steps, direction) in steps.iter_mut().zip(Direction::ALL) {
            let slides = direction.slide(kings, empty);
            *steps |= slides;
            jumps |= jump(direction, slides | kings, position.enemy, empty);
        }
        jumps
    }

    /// The move at `index` among those that [`find_moves`](Self::find_moves) left.
    #[inline(always)]
    pub(super) fn pick_move(
        &self,
        position: &Position,
        moves: &Moves,
        index: u32,
        cpu: Cpu,
    ) -> Move {
        if let Some(index) = index.checked_sub(moves.landings.count) {
            return moves.listed[index as usize];
        }
        let (way, squares, index) = moves.landings.find(index);
        let to = SquareSet(cpu.nth_one(squares.0, index)).single();
        self.move_to(position, to, way, moves.jumping)
    }

    /// The step or lone jump that comes `to` a square in one direction.
    #[inline(always)]
    pub(super) fn move_to(
        &self,
        position: &Position,
        to: Square,
        way: Direction,
        is_jump: bool,
    ) -> Move {
        let back = way.reverse();
        let behind = back.step(to);
        let (from, taken) = if is_jump {
            (back.step(behind), behind)
        } else if FLYING && !position.own_kings.is_empty() {
            ((behind | back.step(back.slide(to, self.empty(position)))) & position.own, NONE)
        } else {
            (behind, NONE)
        };
        let (from, crowned) = (from.single(), self.board.far_row(position.mover) & to);
        let king = select_unpredictable(position.own_kings.contains(from), to.into(), crowned);
        Move { from, to, taken, king }
    }

    /// Whether there is any legal move. A king that can fly anywhere can also step.
    #[inline(always)]
    pub(super) fn can_move(&self, position: &Position) -> bool {
        !union(self.short_steps(position)).is_empty() || self.has_short_jump(position)
    }

    /// Whether any legal move is a capture.
    #[inline(always)]
    pub(super) fn can_capture(&self, position: &Position) -> bool {
        let (empty, kings) = (self.empty(position), position.own_kings);
        let from_afar = |way: Direction| jump(way, way.slide(kings, empty), position.enemy, empty);
        self.has_short_jump(position)
            || FLYING && !kings.is_empty() && !in_any_direction(from_afar).is_empty()
    }

    #[inline(always)]
    pub(super) fn has_short_jump(&self, position: &Position) -> bool {
        !union(self.short_jumps(position)).is_empty()
    }

    #[inline(always)]
    pub(super) fn short_steps(&self, position: &Position) -> ByDirection {
        let empty = self.empty(position);
        by_direction(|way| way.step(heading(position, way, position.own_kings)) & empty)
    }

    /// Where the first jump of a capture lands, if it is over a neighbour and no further.
    #[inline(always)]
    pub(super) fn short_jumps(&self, position: &Position) -> ByDirection {
        let (empty, both_ways) = (self.empty(position), self.capture_both_ways(position));
        by_direction(|way| jump(way, heading(position, way, both_ways), position.enemy, empty))
    }

    /// The squares whose pieces may capture backwards.
    #[inline(always)]
    fn capture_both_ways(&self, position: &Position) -> SquareSet {
        position.own_kings | SquareSet(u64::from(self.back_capture).wrapping_neg())
    }

    /// Whether these short `jumps` are surely the legal moves: none goes on, and no rule prefers some
    /// or allows others. A needless `false` costs only time.
    #[inline(always)]
    pub(super) fn are_all_the_moves(&self, position: &Position, jumps: ByDirection) -> bool {
        let (enemy, empty) = (position.enemy, self.empty(position));
        let two_way_pieces = position.own & self.capture_both_ways(position);
        let may_turn = in_any_direction(|way| jump(way, two_way_pieces, enemy, empty));
        let (went_up, went_down) = (jumps[0] | jumps[1], jumps[2] | jumps[3]);
        let second_jumps = in_any_direction(|way| {
            let onwards = if way.is_up() { went_up } else { went_down };
            jump(way, onwards | may_turn, enemy, empty)
        });
        let crowned_on_the_way = self.crowning == Crowning::Continue
            && !((went_up | went_down) & self.board.far_row(position.mover)).is_empty();
        // A capture by a flying king never comes this far.
        let kings_lead =
            self.capture == Capture::KingFirst && !FLYING && !position.own_kings.is_empty();
        let any_will_do = self.capture != Capture::Optional && !kings_lead;
        any_will_do && second_jumps.is_empty() && !crowned_on_the_way
    }
}
