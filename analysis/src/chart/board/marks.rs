//! Places with a rule of their own, as frames of a colour for each meaning.

use ludometer_sim::board::Board;

use crate::chart::colour::{self, Colour};
use crate::chart::legend::Symbol;

/// None is close to the colour of a jump, and those that are hardest to see on shading come last.
const COLOURS: [Colour; Board::MAX_MEANINGS] = [
    Colour(123, 63, 160),
    Colour(200, 30, 60),
    Colour(140, 110, 0),
    colour::SERIES[3],
    colour::INK,
    colour::SERIES[0],
];

/// The frame's width, as a share of a place's.
pub(super) const WIDTH: f64 = 0.08;

pub(super) fn legend(board: &Board) -> impl Iterator<Item = (Symbol, &'static str)> {
    let meanings = board.meanings.iter().zip(COLOURS);
    meanings.map(|(&meaning, colour)| (Symbol::Frame(colour), meaning))
}

/// The colour of the frame of each place that has one.
pub(super) fn colours(board: &Board) -> Vec<Option<Colour>> {
    board.places.iter().map(|place| place.mark.map(|mark| COLOURS[mark])).collect()
}
