//! The evaluation that `expert` goes by.

use super::board::{Direction, coordinates, rows};
use super::evaluate::distance;
use super::game::{Checkers, Position};
use super::weights::{self, Phased};
use crate::Seat;
use crate::squares::{SquareSet, count};

/// What a lead is divided by in an ending that is seldom won.
const DRAWISH: i32 = 4;

/// The parts of the board that the evaluation tells apart.
#[derive(Clone)]
pub(super) struct Regions {
    centre: SquareSet,
    sides: SquareSet,
    rim: SquareSet,
    left: SquareSet,
    corners: SquareSet,
    /// What each piece adds to the phase.
    piece_phase: i32,
}

impl Regions {
    pub(super) fn new(size: u32) -> Self {
        let region = |holds: &dyn Fn((u32, u32)) -> bool| {
            rows(size, 0..size).iter().filter(|&square| holds(coordinates(square))).collect()
        };
        let is_edge = |line| line == 0 || line == size - 1;
        let is_inner = |line| (2..size - 2).contains(&line);
        Self {
            centre: region(&|(x, y)| is_inner(x) && is_inner(y)),
            sides: region(&|(x, _)| is_edge(x)),
            rim: region(&|(x, y)| is_edge(x) || is_edge(y)),
            left: region(&|(x, _)| x < size / 2),
            corners: region(&|(x, y)| is_edge(x) && is_edge(y)),
            piece_phase: Phased::FULL / (size * (size / 2 - 1)) as i32,
        }
    }
}

impl<const FLYING: bool> Checkers<FLYING> {
    /// How far the player to move is ahead. A man is worth about 200.
    #[inline(always)]
    pub(super) fn assessment(&self, position: &Position) -> i32 {
        let Position { own, enemy, own_kings, enemy_kings, mover, quiet } = *position;
        let (kind, kings) = (usize::from(FLYING), own_kings | enemy_kings);
        let (first, second, sign) =
            if mover == Seat::FIRST { (own, enemy, 1) } else { (enemy, own, -1) };
        let (pieces, ahead) = (count(own | enemy), count(own) - count(enemy));
        if ahead == 0 && pieces <= 4 && own | enemy == kings {
            return 0;
        }
        let phase = (pieces * self.regions.piece_phase).min(Phased::FULL);
        let sides = self.side(Seat::FIRST, first, second, kings).at(phase)
            - self.side(Seat::SECOND, second, first, kings).at(phase);

        let hunt = match ahead.signum() {
            1 if !FLYING => distance(own_kings, enemy),
            -1 if !FLYING => -distance(enemy_kings, own),
            _ => 0,
        };
        let passed = Position {
            own: enemy,
            enemy: own,
            own_kings: enemy_kings,
            enemy_kings: own_kings,
            mover: mover.opponent(),
            quiet,
        };
        let lead = sign * sides
            + weights::TRADE[kind] * ahead / pieces.max(1)
            + weights::DISTANCE[kind] * hunt
            + weights::CAPTURE[kind] * i32::from(self.can_capture(position))
            + weights::THREAT[kind] * i32::from(self.can_capture(&passed));

        // A flying king holds off three pieces, but a short one not even two.
        let is_too_few = match FLYING {
            true => count(own).max(count(enemy)) <= 3 || ahead.abs() <= 1 && pieces <= 7,
            false => ahead == 0 && pieces <= 6,
        };
        let both_have_kings = !own_kings.is_empty() && !enemy_kings.is_empty();
        if is_too_few && both_have_kings { lead / DRAWISH } else { lead }
    }

    /// What the pieces of `seat`, which are `own`, are worth.
    #[inline(always)]
    fn side(&self, seat: Seat, own: SquareSet, enemy: SquareSet, kings: SquareSet) -> Phased {
        let (kind, regions) = (usize::from(FLYING), &self.regions);
        let [a, b, c, d] = Direction::ALL;
        let [left, right, back_left, back_right] =
            if seat == Seat::FIRST { [a, b, d, c] } else { [c, d, b, a] };
        let behind = |squares: SquareSet| back_left.step(squares) | back_right.step(squares);
        let (men, own_kings) = (own & !kings, own & kings);
        let empty = self.board.squares & !(own | enemy);

        // The enemies that can jump a piece from behind it.
        let two_way = if self.back_capture { enemy } else { enemy & kings };
        let steps = |pieces: SquareSet, way: Direction, facing: SquareSet, across: Direction| {
            let (landings, back) = (way.step(pieces) & empty, across.reverse());
            let exposed = way.reverse().step(facing)
                | back.step(enemy) & across.step(empty)
                | across.step(two_way) & back.step(empty);
            weights::STEP[kind] * count(landings)
                + weights::SAFE_STEP[kind] * count(landings & !exposed)
        };

        let back_row = self.board.far_row(seat.opponent());
        let guards = if (enemy & !kings).is_empty() { SquareSet::EMPTY } else { men & back_row };
        let doors = behind(empty & self.board.far_row(seat)) & self.board.squares;
        let runaways = men & (doors | behind(doors & empty & !behind(enemy)));
        let worth = weights::MAN[kind] * count(men)
            + weights::ROW[kind] * self.rows_advanced(seat, men)
            + weights::GUARD[kind] * count(guards)
            + weights::CORNER[kind] * count(men & regions.corners)
            + weights::CENTRE[kind] * count(men & regions.centre)
            + weights::SIDE[kind] * count(men & regions.sides)
            + weights::BACKED[kind] * (count(men & left.step(own)) + count(men & right.step(own)))
            + weights::RUNAWAY[kind] * count(runaways)
            + weights::SKEW[kind] * (2 * count(men & regions.left) - count(men)).abs()
            + steps(own, left, enemy, right)
            + steps(own, right, enemy, left);
        if own_kings.is_empty() {
            return worth;
        }
        worth
            + weights::FIRST_KING[kind]
            + weights::KING[kind] * count(own_kings)
            + weights::CENTRAL_KING[kind] * count(own_kings & regions.centre)
            + weights::KING_ON_RIM[kind] * count(own_kings & regions.rim)
            + steps(own_kings, back_right, two_way, right)
            + steps(own_kings, back_left, two_way, left)
    }
}
