//! The titles that come with ludometer. Adding one is a module here and a line in [`visit_all`].

mod blocking;
mod cell;
mod checkers;
mod chinese_checkers;
mod corridor_race;
mod dice;
mod going_to_boston;
mod last;
#[cfg(test)]
mod layout_tests;
mod lead;
mod ludo;
mod mill;
mod nim;
mod per_seat;
mod quiet;
mod snakes_and_ladders;
mod tac_tix;
mod take_away;
#[cfg(test)]
mod tally_tests;
mod tic_tac_toe;
#[cfg(test)]
mod walks;
mod wide;

use crate::Title;

/// Something that is told of titles by their types.
pub trait Visitor {
    /// Takes note of title `T`.
    fn visit<T: Title>(&mut self);
}

/// Tells `visitor` of every title, in the order in which they are listed and studied.
pub fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<tic_tac_toe::TicTacToe>();
    visitor.visit::<checkers::CheckersTitle>();
    visitor.visit::<mill::Mill>();
    visitor.visit::<ludo::Ludo>();
    visitor.visit::<chinese_checkers::ChineseCheckers>();
    visitor.visit::<going_to_boston::GoingToBoston>();
    visitor.visit::<blocking::PongHauKi>();
    visitor.visit::<blocking::Madelinette>();
    visitor.visit::<blocking::MuTorere>();
    visitor.visit::<corridor_race::CorridorRace>();
    visitor.visit::<snakes_and_ladders::SnakesAndLadders>();
    visitor.visit::<take_away::TakeAway>();
    visitor.visit::<nim::Nim>();
    visitor.visit::<tac_tix::TacTix>();
}
