//! What several titles share.

use crate::Seat;
use crate::options::{Key, Keyword};

/// The figure of `seat` less the best among its rivals. A seat that plays alone is level.
#[inline]
pub(super) fn lead(seat: Seat, seats: usize, figure: impl Fn(Seat) -> i32) -> i32 {
    let rivals = Seat::all(seats).filter(|&rival| rival != seat);
    rivals.map(&figure).max().map_or(0, |best| figure(seat) - best)
}

/// The items of `Game` that are about moves, for a title whose players never choose one.
macro_rules! no_choices {
    () => {
        type Move = std::convert::Infallible;
        type Moves = ();

        const INPUTS: $crate::Inputs = $crate::Inputs::Dice;

        fn nth(&self, _: &Self::State, (): &(), _: u32, _: $crate::Cpu) -> Self::Move {
            unreachable!("a game of dice alone offers no choices")
        }

        fn play(&self, _: &mut Self::State, choice: Self::Move) -> $crate::Turn {
            match choice {}
        }

        fn notation(&self, _: &Self::State, choice: Self::Move) -> String {
            match choice {}
        }
    };
}

pub(super) use no_choices;

/// What taking the last match does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Last {
    Wins,
    Loses,
}

impl Last {
    /// Declares the option `last`. No printed rules settle it, so every default is assumed.
    pub(super) const fn key(default: Self) -> Key<Keyword<Self>> {
        let words = &[("wins", Self::Wins), ("loses", Self::Loses)];
        Key::keyword("last", default, words, "What taking the last match does").assumed()
    }

    /// The winner once the table is empty and it would be `to_move`'s turn.
    #[inline(always)]
    pub(super) fn winner(self, to_move: Seat, seats: usize) -> Seat {
        match self {
            Self::Loses => to_move,
            Self::Wins => Seat::new(to_move.index().checked_sub(1).unwrap_or(seats - 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_is_over_the_best_rival() {
        let figure = |seat: Seat| [4, 9, 7][seat.index()];
        assert_eq!(Seat::all(3).map(|seat| lead(seat, 3, figure)).collect::<Vec<_>>(), [-5, 2, -2]);
        assert_eq!(lead(Seat::FIRST, 1, figure), 0);
    }
}
