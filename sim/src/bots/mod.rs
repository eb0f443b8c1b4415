//! Bots, each written once against the [`Game`](ludometer_rules::Game) trait.

mod expert;
mod lineup;
mod mcts;
mod name;
mod perfect;
mod rater;
mod search;
mod strategy;

pub(crate) use lineup::{Aids, Players, RandomPlayers, players};
pub use name::Bot;
pub(crate) use name::Effort;
pub(crate) use perfect::{Oracle, require_two};
