//! What every bot that thinks has in common.

use ludometer_rules::Game;

use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// A way of picking moves. It may keep scratch space, but nothing that sways a later game.
pub(crate) trait Strategy<G: Game> {
    /// Forgets whatever it has learnt in the game before.
    fn begin_game(&mut self) {}

    /// Whether a move may depend on what it was asked earlier in the game, as a user's code may.
    fn remembers(&self) -> bool {
        false
    }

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

/// A search that narrows a decision down for `expert`.
pub(super) trait Sieve<G: Game> {
    /// Forgets whatever it has learnt in the game before.
    fn begin_game(&mut self) {}

    /// Adds the indices of the moves that may be best to `left`. Unless it `trusts_evaluation`, it
    /// drops a move only for what it has proven.
    fn sift(
        &mut self,
        decision: &Decision<'_, G>,
        trusts_evaluation: bool,
        stream: &mut Stream,
        left: &mut Vec<u32>,
    );
}

/// One of the moves on a `shortlist`, or of all `count` if that is empty.
#[inline]
pub(crate) fn pick_among(shortlist: &[u32], count: u32, stream: &mut Stream) -> u32 {
    match shortlist.len() {
        0 => stream.pick(count),
        len => shortlist[stream.pick(len as u32) as usize],
    }
}

/// The index with the highest `merit`, among so many `weighed` of `count`, spread from a random one.
#[inline]
pub(super) fn highest<T: PartialOrd>(
    count: u32,
    weighed: u32,
    picks: &mut Stream,
    mut merit: impl FnMut(u32) -> T,
) -> u32 {
    let (first, stride) = (picks.below(count), count / weighed);
    let mut best = (merit(first), first);
    for index in (1..weighed).map(|step| (first + step * stride) % count) {
        let merit = merit(index);
        if merit > best.0 {
            best = (merit, index);
        }
    }
    best.1
}
