//! A guess at who is ahead: material first, then whatever turns a lead into a win.

use super::board::{Squares, coordinates, each, rows};
use super::game::{Checkers, Position};
use crate::Seat;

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

/// Sums the row numbers of a set of squares with one count for each binary digit.
#[derive(Clone)]
pub(super) struct Advance {
    digits: [Squares; 4],
}

impl Advance {
    pub(super) fn new(size: u32) -> Self {
        let with_digit = |digit| rows(size, (0..size).filter(|y| y >> digit & 1 == 1));
        Self { digits: std::array::from_fn(with_digit) }
    }

    #[inline(always)]
    pub(super) fn rows_climbed(&self, men: Squares) -> i32 {
        let [ones, twos, fours, eights] = self.digits;
        count(men & ones) + 2 * count(men & twos) + 4 * count(men & fours) + 8 * count(men & eights)
    }
}

#[inline(always)]
pub(super) fn count(squares: Squares) -> i32 {
    squares.count_ones() as i32
}

impl<const FLYING: bool> Checkers<FLYING> {
    /// How far the player to move is ahead, in hundredths of a man.
    #[inline(always)]
    pub(super) fn lead_of_mover(&self, position: &Position) -> i32 {
        let Position { own, enemy, mover, .. } = *position;
        let kings = position.own_kings | position.enemy_kings;
        let king = if FLYING { FLYING_KING } else { SHORT_KING };
        let worth = |side: Squares| MAN * count(side & !kings) + king * count(side & kings);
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
        let has_jump = self.short_jumps(position) != [0; 4];
        material + trade + placing + DISTANCE * hunt + JUMP * i32::from(has_jump)
    }

    /// What it is worth that the `men` of `seat` stand where they do.
    #[inline(always)]
    fn placing(&self, seat: Seat, men: Squares, enemy_men: Squares) -> i32 {
        let climbed = self.advance.rows_climbed(men);
        let descended = (self.board.size as i32 - 1) * count(men) - climbed;
        let advanced = if seat == Seat::FIRST { climbed } else { descended };
        let guards = count(men & self.board.far_row(seat.opponent()));
        ROW * advanced + if enemy_men == 0 { 0 } else { GUARD * guards }
    }
}

/// The steps from each of `hunters` to the nearest of `prey` on an empty board, summed.
#[inline(always)]
pub(super) fn distance(hunters: Squares, prey: Squares) -> i32 {
    let mut sum = 0;
    for (x, y) in each(hunters).map(coordinates) {
        let steps = each(prey).map(coordinates).map(|(u, v)| x.abs_diff(u).max(y.abs_diff(v)));
        sum += steps.min().unwrap_or(0) as i32;
    }
    sum
}
