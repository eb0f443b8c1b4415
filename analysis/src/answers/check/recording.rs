//! What a baseline keeps of each matchup's games.

use itertools::{Itertools, izip};
use ludometer_sim::Result;
use ludometer_sim::runner::{Runner, TracedGames};
use ludometer_sim::store::FolderWriter;
use ludometer_sim::study::Study;

use super::fingerprint::Fingerprint;
use crate::stats::{Accumulator, Totals};

/// What is kept of a matchup's games.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recording {
    pub(super) totals: Totals,
    pub(super) fingerprint: Fingerprint,
}

/// Has `runner` play every game of `study` once. A `writer` stores those same games.
///
/// `traced` says, for a matchup's number, how many of its games the fingerprint stands for.
pub(super) fn record(
    runner: &Runner,
    study: &Study,
    traced: impl Fn(usize) -> u64,
    writer: Option<&mut FolderWriter>,
) -> Result<Vec<Recording>> {
    let blanks = study.matchups.iter().enumerate().map(|(number, matchup)| {
        (Accumulator::new(matchup.bots.len()), Fingerprint::blank(traced(number)))
    });
    let mut all = blanks.collect_vec();
    runner.trace(study, writer, &mut |TracedGames {
                                           matchup, first_game, rows, traces, ..
                                       }| {
        let (sums, fingerprint) = &mut all[matchup];
        for (game, row, trace) in izip!(first_game.., rows, traces) {
            fingerprint.add(game, trace);
            sums.add(row.end, row.winner, row.turns, 1);
        }
    })?;
    let finish =
        |(sums, fingerprint): (Accumulator, _)| Recording { totals: sums.finish(), fingerprint };
    Ok(all.into_iter().map(finish).collect())
}
