//! What is kept of one game.

use ludometer_rules::Outcome;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::streams::{GOLDEN, mix};

/// How a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    /// One seat won.
    Win,
    /// A rule of the title drew it.
    Draw,
    /// It was still going at the cap on turns.
    Unfinished,
}

impl End {
    /// Every end, in the order of their numbers.
    pub const ALL: [Self; 3] = [Self::Win, Self::Draw, Self::Unfinished];

    /// The word that tables and JSON use.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
        }
    }
}

/// What is kept of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The winning seat, from 1; 0 for none.
    pub winner: u8,
    /// How it stopped.
    pub end: End,
    /// Its length, with the turns of any given opening.
    pub turns: u32,
    /// The first chosen move's place in [`Setup::openings`](crate::Setup::openings); 0 with dice.
    pub opening: u32,
}

impl Row {
    #[inline(always)]
    pub(crate) fn new(outcome: Option<Outcome>, turns: u32, opening: u32) -> Self {
        let (winner, end) = match outcome {
            Some(Outcome::Win(seat)) => (seat.number(), End::Win),
            Some(Outcome::Draw) => (0, End::Draw),
            None => (0, End::Unfinished),
        };
        Self { winner, end, turns, opening }
    }

    /// This row's term in a digest, given its game's number and the [`opening_hash`] of its opening.
    #[inline(always)]
    pub(crate) fn hash(self, game: u64, opening: u64) -> u64 {
        /// Odd, and unrelated to `GOLDEN`: the fraction of √3.
        const SPREAD: u64 = 0xbb67_ae85_84ca_a73b;
        let result = u64::from(self.turns) << 16 | (self.end as u64) << 8 | u64::from(self.winner);
        mix(game.wrapping_mul(GOLDEN).wrapping_add(result.wrapping_mul(SPREAD)) ^ opening)
    }
}

/// What an opening adds to a row's hash. Letter case is ignored, as it is in a board's names.
pub(crate) fn opening_hash(notation: &str) -> u64 {
    xxh3_64(notation.to_lowercase().as_bytes())
}
