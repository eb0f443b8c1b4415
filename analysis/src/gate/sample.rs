//! Playing a study afresh, and keeping of each matchup only what a baseline does.

use std::sync::atomic::{AtomicU64, Ordering};

use ludometer_sim::replay::{Detail, Replay};
use ludometer_sim::runner::Runner;
use ludometer_sim::study::{Matchup, Study};
use ludometer_sim::{Bot, End, Registry, Result, Simulator};
use rayon::prelude::*;

use super::fingerprint::Fingerprint;
use crate::stats::Totals;

/// The games of quick bots that a thread takes at once.
const CHUNK: u64 = 256;

/// What is kept of a matchup's games.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sample {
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
) -> Result<Vec<Sample>> {
    let (runner, played) = (Runner::new(registry, study)?, AtomicU64::new(0));
    let advance = |games| progress(played.fetch_add(games, Ordering::Relaxed) + games);
    let samples = study.matchups.par_iter().enumerate().map(|(number, matchup)| {
        let blank = Tally::blank(matchup, traced(number));
        Ok(tally(&runner.simulator(number, matchup)?, matchup, &blank, &advance).into_sample())
    });
    samples.collect()
}

fn tally(
    simulator: &Simulator,
    matchup: &Matchup,
    blank: &Tally,
    advance: &(dyn Fn(u64) + Sync),
) -> Tally {
    let size = if matchup.any_bot(Bot::is_slow) { 1 } else { CHUNK };
    let add_chunk = |mut tally: Tally, chunk: u64| {
        let games = chunk * size..matchup.games.min((chunk + 1) * size);
        simulator.replay_each(games.clone(), Detail::Steps, |replay| tally.add(&replay));
        advance(games.end - games.start);
        tally
    };
    let chunks = (0..matchup.games.div_ceil(size)).into_par_iter();
    chunks.fold(|| blank.clone(), add_chunk).reduce(|| blank.clone(), Tally::merge)
}

/// Whole numbers alone, so that the order in which threads add games leaves no mark.
#[derive(Clone)]
struct Tally {
    counts: Totals,
    turns: u128,
    turns_squared: u128,
    fingerprint: Fingerprint,
}

impl Tally {
    fn blank(matchup: &Matchup, traced: u64) -> Self {
        let counts = Totals { wins: vec![0; matchup.bots.len()], ..Totals::default() };
        Self { counts, turns: 0, turns_squared: 0, fingerprint: Fingerprint::blank(traced) }
    }

    fn add(&mut self, replay: &Replay) {
        self.fingerprint.add(replay.game, replay.trace());
        self.counts.games += 1;
        match replay.row.end {
            End::Win => self.counts.wins[usize::from(replay.row.winner) - 1] += 1,
            End::Draw => self.counts.draws += 1,
            End::Unfinished => return self.counts.unfinished += 1,
        }
        self.turns += u128::from(replay.row.turns);
        self.turns_squared += u128::from(replay.row.turns).pow(2);
    }

    fn merge(mut self, other: Self) -> Self {
        self.fingerprint.merge(&other.fingerprint);
        self.counts.games += other.counts.games;
        self.counts.wins.iter_mut().zip(other.counts.wins).for_each(|(own, other)| *own += other);
        self.counts.draws += other.counts.draws;
        self.counts.unfinished += other.counts.unfinished;
        self.turns += other.turns;
        self.turns_squared += other.turns_squared;
        self
    }

    fn into_sample(self) -> Sample {
        let finished = u128::from(self.counts.finished().max(1));
        // Squares are first taken about the whole part of the mean, where nothing is rounded.
        let (whole, rest) = (self.turns / finished, self.turns % finished);
        let squares = (self.turns_squared - whole * (self.turns + rest)) as f64;
        let totals = Totals {
            mean_length: self.turns as f64 / finished as f64,
            length_squares: (squares - (rest * rest) as f64 / finished as f64).max(0.0),
            ..self.counts
        };
        Sample { totals, fingerprint: self.fingerprint }
    }
}
