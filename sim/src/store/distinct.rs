//! How many of a matchup's games differ from one another, move for move.

use itertools::Itertools;
use serde::Serialize;

use super::Folder;
use super::table::StepHashes;
use crate::Result;

/// How varied some games are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct DistinctGames {
    /// How many different sequences of moves and rolls they have.
    pub count: u64,
    /// How many games were compared.
    pub among: u64,
}

/// For each matchup of `folder`, how varied its first games are, if it kept what that takes.
pub fn distinct_games(folder: &Folder) -> Result<Vec<Option<DistinctGames>>> {
    let study = folder.study();
    let is_kept = study.matchups.iter().map(|it| study.counts_distinct_games(it)).collect_vec();
    let mut hashes = vec![Vec::new(); study.matchups.len()];
    for part in folder.parts() {
        if part.spans.iter().any(|it| is_kept[it.matchup] && it.games.start < StepHashes::GAMES) {
            for run in part.note()?.step_hashes.iter().filter(|run| run.matchup < is_kept.len()) {
                hashes[run.matchup].extend(run.below(study.matchups[run.matchup].games));
            }
        }
    }
    let counted = hashes.into_iter().map(|hashes: Vec<u64>| {
        let (count, among) = (hashes.iter().unique().count() as u64, hashes.len() as u64);
        (among > 0).then_some(DistinctGames { count, among })
    });
    Ok(counted.collect())
}
