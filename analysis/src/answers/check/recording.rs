//! What a baseline keeps of each matchup's games.

use itertools::{Itertools, izip};
use ludometer_sim::Result;
use ludometer_sim::runner::{Runner, TracedGames};
use ludometer_sim::store::FolderWriter;
use ludometer_sim::study::Study;

use super::fingerprint::Fingerprint;
use crate::stats::{Accumulator, Finish, Sample, TallySums};

/// What is kept of a matchup's games.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recording {
    pub(super) sample: Sample,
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
        (
            Accumulator::new(matchup.sides()),
            TallySums::default(),
            Fingerprint::blank(traced(number)),
        )
    });
    let mut all = blanks.collect_vec();
    runner.trace(study, writer, &mut |games| {
        let TracedGames { matchup, first_game, rows, traces, tallies, .. } = games;
        let (sums, tally_sums, fingerprint) = &mut all[matchup];
        if let Some(tallies) = tallies {
            let winners = rows.iter().map(|&row| Finish::from(row).victors()).collect_vec();
            tally_sums.add_rows(&tallies, first_game, study.matchups[matchup].bots.len(), &winners);
        }
        izip!(first_game.., traces).for_each(|(game, trace)| fingerprint.add(game, trace));
        sums.add_rows(&rows);
    })?;
    let recordings =
        izip!(all, &study.matchups).map(|((sums, tally_sums, fingerprint), matchup)| {
            let tallies = tally_sums.beside(&sums.details.points).totals();
            let sample = Sample { tallies, ..sums.sample(matchup.max_turns) };
            Recording { sample, fingerprint }
        });
    Ok(recordings.collect())
}
