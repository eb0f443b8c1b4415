//! Hashes of games' steps, which a part's footer keeps so that distinct games can be counted.

use serde::{Deserialize, Serialize};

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
