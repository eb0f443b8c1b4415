//! Following a run.

use std::time::Duration;

use crate::solver;
use crate::study::Matchup;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The games played so far.
    pub played: u64,
    /// The games that were left to play when the run began.
    pub total: u64,
    /// The time left, from the pace of each group with each set of bots.
    pub time_left: Option<Duration>,
}

/// Follows a run, and may stop it. It may be called from any thread.
pub trait Monitor: Send + Sync {
    /// Games are being played. It is told some twenty times a second.
    fn playing(&self, _progress: Progress) {}

    /// The first game of `matchup` has gone on for so long, and has not ended. It is told once.
    fn first_game_is_slow(&self, _matchup: &Matchup, _so_far: Duration) {}

    /// So many of the games that a report or an upgrade needs have been `played` again, of those `asked` for.
    fn replaying(&self, _played: u64, _asked: u64) {}

    /// Other moves have been `tried` in so many games, of a `total`.
    fn trying_moves(&self, _tried: u64, _total: u64) {}

    /// A search has `tried` so many candidates, of at `most` so many. `None` once it has ended.
    fn searching(&self, _tried: Option<usize>, _most: usize) {}

    /// The table that `perfect` needs for the matchup called `label` is being built.
    fn solving(&self, _label: &str, _progress: solver::Progress) {}

    /// The playing or the solving is over.
    fn finished(&self) {}

    /// Whether to stop, keeping what has been played.
    fn wants_stop(&self) -> bool {
        false
    }
}

impl Monitor for () {}
