//! What positions are worth to the searching side.

use ludometer_rules::{Game, Outcome, Seat};

use crate::bots::horizon::Horizon;
use crate::bots::verdict::{Verdict, is_out_of_time, share_of};

/// Whole numbers, so that a mean over dice does not depend on their order and ties stay ties.
pub(super) type Value = i64;

/// One point of an evaluation, large enough to keep the fractions of a mean.
const POINT: Value = 1 << 16;
/// Beyond every value.
pub(super) const UNBOUNDED: Value = 1 << 48;

/// A win with `turns_left` to spare. It is above every evaluation, and higher for being nearer.
#[inline(always)]
pub(super) fn of_win(turns_left: u32) -> Value {
    ((1 << 24) + Value::from(turns_left)) * POINT
}

#[inline(always)]
pub(super) fn of_end<G: Game>(
    game: &G,
    state: &G::State,
    outcome: Outcome,
    seat: Seat,
    horizon: Horizon,
) -> Value {
    match Verdict::of(game, state, outcome, seat) {
        Verdict::Won => of_win(horizon.turns()),
        Verdict::Lost => -of_win(horizon.turns()),
        Verdict::Shared(sharers @ 3..) if is_out_of_time(game, state, sharers) => 0,
        Verdict::Shared(sharers) => share_of(of_win(0), sharers, game.sides().count()),
    }
}

/// 1 if `seat` is on the side of the `searcher`, and −1 if it is a rival.
#[inline(always)]
pub(super) fn sign<G: Game>(game: &G, seat: Seat, searcher: Seat) -> Value {
    if game.sides().are_partners(seat, searcher) { 1 } else { -1 }
}

/// The game's own guess. Without one, every unfinished position is level.
#[inline(always)]
pub(super) fn of_position<G: Game>(game: &G, state: &G::State, seat: Seat) -> Value {
    Value::from(game.evaluate(state, seat).unwrap_or(0)) * POINT
}

/// The best value so far, and every move that has it.
#[derive(Debug, Default)]
pub(super) struct Best {
    pub(super) value: Value,
    pub(super) moves: Vec<u32>,
}

impl Best {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.value = -UNBOUNDED;
        self.moves.clear();
    }

    /// Takes note of a move, and says whether it is among the best so far.
    #[inline(always)]
    pub(super) fn offer(&mut self, index: u32, value: Value) -> bool {
        if value < self.value {
            return false;
        }
        self.moves.truncate(if value > self.value { 0 } else { usize::MAX });
        self.moves.push(index);
        self.value = value;
        true
    }
}
