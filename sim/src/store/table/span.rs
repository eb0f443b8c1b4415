//! What a part's footer keeps of a run of rows: its digest, and the hashes that tell its games apart.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Consecutive games of one matchup, whose rows follow one another in a part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(usize, u64, u64, u64)", into = "(usize, u64, u64, u64)")]
pub struct Span {
    /// The matchup's number.
    pub matchup: usize,
    /// The games' numbers.
    pub games: Range<u64>,
    /// The wrapping sum of the rows' hashes.
    pub(crate) digest: u64,
}

impl Span {
    /// The number of its games.
    pub fn size(&self) -> u64 {
        self.games.end.saturating_sub(self.games.start)
    }

    /// Takes in `next`, if that carries on from it.
    pub(super) fn join(&mut self, next: &Self) -> bool {
        let joins = self.matchup == next.matchup && self.games.end == next.games.start;
        if joins {
            (self.games.end, self.digest) = (next.games.end, self.digest.wrapping_add(next.digest));
        }
        joins
    }
}

impl From<(usize, u64, u64, u64)> for Span {
    fn from((matchup, start, end, digest): (usize, u64, u64, u64)) -> Self {
        Self { matchup, games: start..end, digest }
    }
}

impl From<Span> for (usize, u64, u64, u64) {
    fn from(span: Span) -> Self {
        (span.matchup, span.games.start, span.games.end, span.digest)
    }
}

/// For consecutive games of one matchup, a hash of each one's moves and rolls.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StepHashes {
    pub(crate) matchup: usize,
    pub(crate) first_game: u64,
    pub(crate) hashes: Vec<u64>,
}

impl StepHashes {
    /// They are kept for the games numbered below this.
    pub(crate) const GAMES: u64 = 10_000;

    /// Those of the games numbered below `limit`.
    pub(crate) fn below(&self, limit: u64) -> &[u64] {
        let wanted = limit.min(Self::GAMES).saturating_sub(self.first_game);
        &self.hashes[..self.hashes.len().min(wanted as usize)]
    }
}
