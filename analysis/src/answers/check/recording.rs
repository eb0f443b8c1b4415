//! What a baseline keeps of each matchup's games.

use itertools::{Itertools, izip};
use ludometer_rules::{End, Points, Seat, Sides};
use ludometer_sim::runner::{Runner, TracedGames};
use ludometer_sim::store::FolderWriter;
use ludometer_sim::study::Study;
use ludometer_sim::{Result, Row};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::fingerprint::Fingerprint;
use crate::stats::{Accumulator, Finish, Sample, TallySums};

/// What is kept of a matchup's games.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recording {
    pub(super) sample: Sample,
    pub(super) fingerprint: Fingerprint,
}

/// What a matchup's fingerprint stands for.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// So many of its first games.
    pub(super) games: u64,
    /// Whether it covers all that a baseline of format 1 does not.
    pub(super) has_details: bool,
}

/// Has `runner` play every game of `study` once. A `writer` stores those same games.
///
/// `scope` gives that of a matchup's fingerprint, from its number.
pub(super) fn record(
    runner: &Runner,
    study: &Study,
    scope: impl Fn(usize) -> Scope,
    writer: Option<&mut FolderWriter>,
) -> Result<Vec<Recording>> {
    let blanks = study.matchups.iter().enumerate().map(|(number, matchup)| {
        (
            Accumulator::new(matchup.sides()),
            TallySums::default(),
            Fingerprint::blank(scope(number).games),
        )
    });
    let mut all = blanks.collect_vec();
    runner.trace(study, writer, &mut |games| {
        let TracedGames { matchup, first_game, rows, traces, tallies, .. } = games;
        let (sums, tally_sums, fingerprint) = &mut all[matchup];
        let (sides, Scope { has_details, .. }) = (study.matchups[matchup].sides(), scope(matchup));
        if let Some(tallies) = tallies {
            let winners = rows.iter().map(|&row| Finish::from(row).victors()).collect_vec();
            tally_sums.add_rows(&tallies, first_game, sides.seats(), &winners);
        }
        for (game, (row, points), trace) in izip!(first_game.., rows.with_points(), traces) {
            let trace = if has_details { with_details(trace, row, points, sides) } else { trace };
            fingerprint.add(game, trace);
        }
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

/// A game's `trace`, with the teams, who began, who shared a draw, the rounds and the points.
///
/// It stays as it is where the trace tells all. Baselines store sums of these, so none of this may change.
fn with_details(trace: u64, row: Row, points: Option<&Points>, sides: Sides) -> u64 {
    let is_among_some = row.end() == End::Draw && row.ending != sides.draw();
    let goes_round = row.starter == Seat::FIRST && row.extra_rounds() == 0;
    if goes_round && !is_among_some && points.is_none() && !sides.has_teams() {
        return trace;
    }
    let mut bytes = vec![row.ending.winners().bits(), row.starter.number()];
    bytes.extend(Seat::all(sides.seats()).map(|seat| sides.of(seat).bits()));
    bytes.extend(row.extra_rounds().to_le_bytes());
    // Adding 0 turns -0 into 0.
    bytes.extend(points.iter().flat_map(|it| it.iter()).flat_map(|it| (it + 0.0).to_le_bytes()));
    xxh3_64_with_seed(&bytes, trace)
}
