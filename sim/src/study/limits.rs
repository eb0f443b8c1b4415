//! How large a study may be, and what it is where nothing is said.

/// The most games in one matchup.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// The highest cap on a game's turns.
pub const MAX_TURNS: u32 = 1_000_000_000;
/// The most matchups in one study. A cell that is skipped counts as one.
pub(crate) const MAX_MATCHUPS: usize = 100_000;

pub(super) const DEFAULT_SEED: u64 = 1;
/// The cap on a game's turns where none is given.
pub(super) const DEFAULT_MAX_TURNS: u32 = 10_000;
pub(super) const DEFAULT_CONFIDENCE: f64 = 0.95;
