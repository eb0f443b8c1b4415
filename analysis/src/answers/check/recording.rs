//! What a baseline keeps of each matchup's games.

use itertools::{Itertools, izip};
use ludometer_rules::{End, Points, Seat, Sides};
use ludometer_sim::Row;
use ludometer_sim::runner::TracedGames;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::fingerprint::Fingerprint;
use crate::stats::{Accumulator, Finish, Outcomes, Sample};

/// What is kept of a matchup's games.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recording {
    pub(super) sample: Sample,
    pub(super) fingerprint: Fingerprint,
}

/// A recording in the making.
pub(super) struct Sums {
    sides: Sides,
    games: Accumulator,
    pub(super) fingerprint: Fingerprint,
    /// Whether that covers all that a baseline of format 1 does not.
    has_details: bool,
}

impl Sums {
    /// Its fingerprint stands for so many of the first `games`.
    pub(super) fn new(sides: Sides, games: u64, has_details: bool) -> Self {
        let fingerprint = Fingerprint::blank(games);
        Self { sides, games: Accumulator::new(sides), fingerprint, has_details }
    }

    pub(super) fn add(
        &mut self,
        TracedGames { first_game, rows, traces, tallies, .. }: TracedGames,
    ) {
        let Self { sides, has_details, .. } = *self;
        if let Some(tallies) = tallies {
            let finishes = &rows.iter().map(|&row| Finish::from(row)).collect_vec();
            let games = Outcomes { sides, finishes, points: None };
            self.games.tallies.add_rows(&tallies, first_game, games);
        }
        for (game, (row, points), trace) in izip!(first_game.., rows.with_points(), traces) {
            let trace = if has_details { with_details(trace, row, points, sides) } else { trace };
            self.fingerprint.add(game, trace);
        }
        self.games.add_rows(first_game, &rows);
    }

    pub(super) fn recording(&self, max_turns: u32) -> Recording {
        Recording { sample: self.games.sample(max_turns), fingerprint: self.fingerprint.clone() }
    }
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
