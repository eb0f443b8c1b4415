//! Bots, each written once against the [`Game`](ludometer_rules::Game) trait.

mod lineup;
mod mcts;
mod name;
mod perfect;
mod search;

pub(crate) use lineup::{Lineup, Players, RandomPlayers, check};
pub use name::Bot;

use ludometer_rules::Game;

use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// A way of picking moves. It may keep scratch space, but nothing that sways a later decision.
trait Strategy<G: Game> {
    /// The index of its move, among at least two. All its chance comes from `stream`.
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32;
}
