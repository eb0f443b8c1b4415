//! A guess at who is ahead: material first, then whatever turns a lead into a win.

use super::board::{coordinates, rows};
use super::game::{Checkers, Position};
use crate::Seat;
use crate::squares::{SquareSet, count};

const MAN: i32 = 100;
const SHORT_KING: i32 = 150;
const FLYING_KING: i32 = 280;
/// For each row that a man has advanced.
const ROW: i32 = 2;
/// For a man that keeps enemy men from its own back row.
const GUARD: i32 = 10;
/// For having a jump to make.
const JUMP: i32 = 40;
/// For each step between a king of the stronger side and the nearest enemy.
const DISTANCE: i32 = 3;
/// A lead in material is worth this many pieces' share more: so the leader gladly trades.
const TRADE: i32 = 4;

/// For each binary digit, the squares whose row has it set: so four counts sum the rows of a set.
pub(super) fn row_digits(size: u32) -> [SquareSet; 4] {
    std::array::from_fn(|digit| rows(size, (0..size).filter(|y| y >> digit & 1 == 1)))
}

impl<const FLYING: bool> Checkers<FLYING> {
    /// How far the player to move is ahead, in hundredths of a man.
    #[inline(always)]
    pub(super) fn lead_of_mover(&self, position: &Position) -> i32 {
        let Position { own, enemy, mover, .. } = *position;
        let kings = position.own_kings | position.enemy_kings;
        let king = if FLYING { FLYING_KING } else { SHORT_KING };
        let worth = |side: SquareSet| MAN * count(side & !kings) + king * count(side & kings);
        let material = worth(own) - worth(enemy);
        let trade = TRADE * material / count(own | enemy).max(1);

        let (own_men, enemy_men) = (own & !kings, enemy & !kings);
        let placing = self.placing(mover, own_men, enemy_men)
            - self.placing(mover.opponent(), enemy_men, own_men);
        let hunt = match material.signum() {
            1 => -distance(own & kings, enemy),
            -1 => distance(enemy & kings, own),
            _ => 0,
        };
        let has_jump = self.has_short_jump(position);
        material + trade + placing + DISTANCE * hunt + JUMP * i32::from(has_jump)
    }

    /// What it is worth that the `men` of `seat` stand where they do.
    #[inline(always)]
    fn placing(&self, seat: Seat, men: SquareSet, enemy_men: SquareSet) -> i32 {
        let guards = count(men & self.board.far_row(seat.opponent()));
        ROW * self.rows_advanced(seat, men) + if enemy_men.is_empty() { 0 } else { GUARD * guards }
    }

    /// How far the `men` of `seat` are from its back row, summed.
    #[inline(always)]
    pub(super) fn rows_advanced(&self, seat: Seat, men: SquareSet) -> i32 {
        let digit = |place: usize| count(men & self.row_digits[place]);
        let climbed = digit(0) + 2 * digit(1) + 4 * digit(2) + 8 * digit(3);
        let descended = (self.board.size as i32 - 1) * count(men) - climbed;
        if seat == Seat::FIRST { climbed } else { descended }
    }
}

/// The steps from each of `hunters` to the nearest of `prey` on an empty board, summed.
#[inline(always)]
pub(super) fn distance(hunters: SquareSet, prey: SquareSet) -> i32 {
    let mut sum = 0;
    for (x, y) in hunters.iter().map(coordinates) {
        let steps = prey.iter().map(coordinates).map(|(u, v)| x.abs_diff(u).max(y.abs_diff(v)));
        sum += steps.min().unwrap_or(0) as i32;
    }
    sum
}
