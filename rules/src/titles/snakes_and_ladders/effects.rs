//! The squares that cost or earn a turn.

use super::board::{Board, dead_ends};
use super::{AGAIN, MISS};
use crate::options::Options;
use crate::{Error, Layout, bail};

/// The most turns that one square may cost.
const MAX_MISSED: u32 = 100;

/// What comes of a throw, beyond the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Effect {
    pub(super) missed_turns: u8,
    /// False where turns are missed, since that ends the turn.
    pub(super) rolls_again: bool,
}

/// What coming to rest does on each square, from 0.
#[derive(Clone)]
pub(super) struct Effects(Vec<Effect>);

impl Effects {
    pub(super) fn new(options: &Options, board: &Board) -> Result<Self, Error> {
        let mut effects = vec![Effect::default(); usize::from(board.last) + 1];
        for (item, square) in options.get(&AGAIN).into_iter().enumerate() {
            let is_set = |square: usize| effects[square].rolls_again;
            let refuse = |error: Error| error.at_item(&AGAIN, item);
            let square = checked("again", square, board, is_set).map_err(refuse)?;
            effects[square].rolls_again = true;
        }
        for (item, [square, turns]) in options.get(&MISS).into_iter().enumerate() {
            let is_set = |square: usize| effects[square].missed_turns > 0;
            let refuse = |error: Error| error.at_item(&MISS, item);
            let square = checked("miss", square, board, is_set).map_err(refuse)?;
            if !(1..=MAX_MISSED).contains(&turns) {
                return Err(refuse(Error::new(format!(
                    "square {square} cannot cost {turns} turns; give 1 to {MAX_MISSED}, or leave \
                     it out of `miss`"
                ))));
            }
            effects[square] = Effect { missed_turns: turns as u8, rolls_again: false };
        }
        Ok(Self(effects))
    }

    /// The squares that have an effect, each with it.
    pub(super) fn squares(&self) -> impl Iterator<Item = (u16, Effect)> {
        (0..).zip(self.0.iter().copied()).filter(|(_, effect)| *effect != Effect::default())
    }

    /// What the square on which `throw` leaves a counter from `square` does. Staying sets off nothing.
    #[inline(always)]
    pub(super) fn of(&self, board: &Board, square: u16, throw: u32) -> Effect {
        let effect = |landing| self.0[usize::from(board.rest(landing))];
        board.landing(square, throw).map(effect).unwrap_or_default()
    }

    /// Whether the player who makes that throw rolls again.
    #[inline(always)]
    pub(super) fn turn_goes_on(&self, board: &Board, square: u16, throw: u32) -> bool {
        let Effect { missed_turns, rolls_again } = self.of(board, square, throw);
        let is_stopped = (missed_turns > 0) | (board.after(square, throw) == board.last);
        (rolls_again | board.is_lucky(throw)) & !is_stopped
    }

    /// The squares in reach of `starts` from which a turn can never end.
    pub(super) fn endless_squares(&self, board: &Board, starts: &[u16]) -> Vec<u16> {
        if !self.0.iter().any(|effect| effect.rolls_again) {
            return Vec::new();
        }
        dead_ends(board, starts, |square, throw| !self.turn_goes_on(board, square, throw))
    }

    /// These effects, but for the extra rolls that would make a turn endless on `board`.
    pub(super) fn ending_on(&self, board: &Board, starts: &[u16]) -> Self {
        let mut effects = self.clone();
        for square in self.endless_squares(board, starts) {
            effects.0[usize::from(square)].rolls_again = false;
        }
        effects
    }

    pub(super) fn mark(&self, layout: Layout) -> Layout {
        self.squares().fold(layout, |layout, (square, effect)| {
            let meaning = match effect.missed_turns {
                0 => "Roll again",
                1 => "Miss a turn",
                2 => "Miss 2 turns",
                3 => "Miss 3 turns",
                _ => "Miss 4 turns or more",
            };
            layout.mark(square.into(), meaning)
        })
    }
}

/// The index of a `square` that the option `key` names, unless it cannot have that effect.
fn checked(
    key: &str,
    square: u32,
    board: &Board,
    is_set: impl Fn(usize) -> bool,
) -> Result<usize, Error> {
    let last = u32::from(board.last);
    let fault = if square > last {
        format!(", but the board ends at square {last}; move it, or raise `squares`")
    } else if square == last {
        ", where the game is won; move it, or raise `squares`".to_owned()
    } else if is_set(square as usize) {
        " twice; keep one".to_owned()
    } else {
        return Ok(square as usize);
    };
    bail!("`{key}` names square {square}{fault}")
}
