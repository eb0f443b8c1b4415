//! What every bot that thinks has in common.

use ludometer_rules::Game;

use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// A way of picking moves. It may keep scratch space, but nothing that sways a later game.
pub(crate) trait Strategy<G: Game> {
    /// Forgets whatever it has learnt in the game before.
    fn begin_game(&mut self) {}

    /// The index of its move, among at least two. All its chance comes from `stream`.
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        pick_among(self.shortlist(decision).unwrap_or_default(), decision.count, stream)
    }

    /// For a bot that goes by the position alone: the moves that it would [`pick_among`]. Any other
    /// must [`choose`](Self::choose) for itself.
    fn shortlist(&mut self, _decision: &Decision<'_, G>) -> Option<&[u32]> {
        None
    }
}

/// One of the moves on a `shortlist`, or of all `count` if that is empty.
#[inline]
pub(crate) fn pick_among(shortlist: &[u32], count: u32, stream: &mut Stream) -> u32 {
    match shortlist.len() {
        0 => stream.pick(count),
        len => shortlist[stream.pick(len as u32) as usize],
    }
}
