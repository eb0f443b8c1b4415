//! What each move is worth: at a sample of a matchup's decisions, every legal move is played on.

mod sums;
mod trial;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use self::sums::Gatherer;
pub use self::sums::{MoveSums, MoveTrials, Total};
use self::trial::Trier;
use super::cache::Cache;
use crate::Result;
use crate::study::Matchup;

/// The games that are tried at once. They are then summed in their order, on any number of threads.
const BLOCK: u64 = 1024;

/// The trials of each of these `matchups`.
pub(super) fn of(cache: &Cache, matchups: &[&Matchup]) -> Result<Vec<MoveTrials>> {
    let (tried, total) = (AtomicU64::new(0), matchups.iter().map(|it| it.games).sum());
    let of_one = |matchup: &Matchup| -> Result<_> {
        let (trier, mut gatherer) =
            (Trier::new(cache.simulator(matchup)?, matchup)?, Gatherer::default());
        for first in (0..matchup.games).step_by(BLOCK as usize) {
            let games = (first..matchup.games.min(first + BLOCK)).into_par_iter().map(|game| {
                let trials = trier.trials(game);
                cache.monitor.trying_moves(tried.fetch_add(1, Relaxed) + 1, total);
                trials
            });
            // Every game is played, so that the error is always that of the first to fail.
            for trials in games.collect::<Vec<_>>() {
                gatherer.add_game(trials?);
            }
        }
        Ok(gatherer.finish())
    };
    // A plain replay would not meet a fault that only another move leads to, so none is offered.
    let all =
        matchups.iter().map(|it| of_one(it).map_err(|error| error.within(&it.label))).collect();
    cache.monitor.finished();
    all
}
