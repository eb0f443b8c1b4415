//! Bots, each written once against the [`Game`](ludometer_rules::Game) trait.

mod bot;
mod expert;
mod guesses;
mod horizon;
mod key;
mod lineup;
mod mcts;
mod moments;
mod name;
mod perfect;
mod play_off;
mod rater;
mod sampler;
mod search;
mod single;
mod strategy;
mod survey;
mod verdict;

pub use bot::Bot;
pub(crate) use bot::Effort;
pub(crate) use guesses::VOTES;
pub(crate) use lineup::{Aids, Players, RandomPlayers, players, strategy_of};
pub(crate) use perfect::{Oracle, require_few_sides};
pub(crate) use play_off::{PLAY_OFF_NODES, survey};
pub(crate) use strategy::{Strategy, pick_among};
pub(crate) use survey::Survey;
