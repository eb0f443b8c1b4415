//! How the seats that have an item fare: a card, a character or the like.
//!
//! The seats of a game are not independent, so every interval takes the game as the unit.

mod figures;
mod holders;
mod outcomes;
mod scores;
mod sums;

pub(crate) use figures::{ItemFigures, ItemTable};
pub(crate) use outcomes::Outcomes;
pub(crate) use scores::{ItemScore, ItemScores};
pub(crate) use sums::{Holding, ItemSums};
