//! Bots, each written once against the [`Game`](ludometer_rules::Game) trait.

mod bot;
mod expert;
mod horizon;
mod key;
mod lineup;
mod mcts;
mod name;
mod perfect;
mod rater;
mod search;
mod single;
mod strategy;
mod verdict;

pub use bot::Bot;
pub(crate) use bot::Effort;
pub(crate) use lineup::{Aids, Players, RandomPlayers, players, strategy_of};
pub(crate) use perfect::{Oracle, require_few_sides};
pub(crate) use strategy::{Strategy, pick_among};
