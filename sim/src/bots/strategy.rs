//! What every bot that thinks has in common.

use ludometer_rules::Game;

use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// A way of picking moves. It may keep scratch space, but nothing that sways a later game.
pub(super) trait Strategy<G: Game> {
    /// Forgets whatever it has learnt in the game before.
    fn begin_game(&mut self) {}

    /// The index of its move, among at least two. All its chance comes from `stream`.
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32;
}
