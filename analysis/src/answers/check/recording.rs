//! Playing a study afresh, and keeping of each matchup only what a baseline does.

use std::sync::atomic::{AtomicU64, Ordering};

use ludometer_sim::replay::{Detail, Replay};
use ludometer_sim::runner::Runner;
use ludometer_sim::study::{Matchup, Study};
use ludometer_sim::{Bot, Registry, Result, Simulator};
use rayon::prelude::*;

use super::fingerprint::Fingerprint;
use crate::stats::{Accumulator, Totals};

/// The games of quick bots that a thread takes at once.
const CHUNK: u64 = 256;

/// What is kept of a matchup's games.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recording {
    pub(super) totals: Totals,
    pub(super) fingerprint: Fingerprint,
}

/// Plays every matchup on all threads, and tells `progress` how many games have been played.
///
/// `traced` says, for a matchup's number, how many of its games the fingerprint stands for.
pub(super) fn play(
    registry: &Registry,
    study: &Study,
    traced: impl Fn(usize) -> u64 + Sync,
    progress: impl Fn(u64) + Sync,
) -> Result<Vec<Recording>> {
    let (runner, played) = (Runner::new(registry, study)?, AtomicU64::new(0));
    let advance = |games| progress(played.fetch_add(games, Ordering::Relaxed) + games);
    let recordings = study.matchups.par_iter().enumerate().map(|(number, matchup)| {
        let blank = Recorder::blank(matchup, traced(number));
        Ok(record(&runner.simulator(number, matchup)?, matchup, &blank, &advance).finish())
    });
    recordings.collect()
}

fn record(
    simulator: &Simulator,
    matchup: &Matchup,
    blank: &Recorder,
    advance: &(dyn Fn(u64) + Sync),
) -> Recorder {
    let size = if matchup.any_bot(Bot::is_slow) { 1 } else { CHUNK };
    let add_chunk = |mut recorder: Recorder, chunk: u64| {
        let games = chunk * size..matchup.games.min((chunk + 1) * size);
        simulator.replay_each(games.clone(), Detail::Steps, |replay| recorder.add(&replay));
        advance(games.end - games.start);
        recorder
    };
    let chunks = (0..matchup.games.div_ceil(size)).into_par_iter();
    chunks.fold(|| blank.clone(), add_chunk).reduce(|| blank.clone(), Recorder::merge)
}

/// A recording that is still being made.
#[derive(Clone)]
struct Recorder {
    sums: Accumulator,
    fingerprint: Fingerprint,
}

impl Recorder {
    fn blank(matchup: &Matchup, traced: u64) -> Self {
        Self { sums: Accumulator::new(matchup.bots.len()), fingerprint: Fingerprint::blank(traced) }
    }

    fn add(&mut self, replay: &Replay) {
        self.fingerprint.add(replay.game, replay.trace());
        self.sums.add(replay.row.end, replay.row.winner, replay.row.turns, 1);
    }

    fn merge(mut self, other: Self) -> Self {
        self.fingerprint.merge(&other.fingerprint);
        self.sums.merge(&other.sums);
        self
    }

    fn finish(self) -> Recording {
        Recording { totals: self.sums.finish(), fingerprint: self.fingerprint }
    }
}
