//! Games to prove things on, and the truth about them.

use std::ops::RangeInclusive;

use itertools::Itertools;
use ludometer_sim::study::{Matchup, Metric, Plan, Quantile, Question, Settings, Study};
use ludometer_sim::{Rows, Setup};
use rayon::prelude::*;

use crate::stats::{Accumulator, Exact, Outcomes, PointScale, Sample, TallySums};
use crate::tables::Results;
use crate::testing::registry;

pub(super) const SEEDS: u64 = 1000;
/// A cap that no game here reaches.
pub(super) const NO_CAP: u32 = 100_000;
/// How many of the seeds a 95% interval that is neither too narrow nor too wide covers.
pub(super) const ABOUT_95: RangeInclusive<usize> = 930..=970;
/// The same for one that is built to err on the wide side.
pub(super) const AT_LEAST_95: RangeInclusive<usize> = 930..=1000;

/// A short race whose seats are clearly uneven, and whose lengths have a long tail.
pub(super) fn race(seats: usize) -> String {
    format!("snakes:squares=30,jumps=3-22+11-26+17-4+27-1,players={seats}")
}

pub(super) fn study(variants: &[&str], question: Question, games: u64) -> Study {
    let plan = Plan::of_variants(&variants.iter().map(|&it| it.to_owned()).collect_vec());
    let settings = Settings { games: Some(games), max_turns: Some(NO_CAP), ..Settings::default() };
    plan.into_study(&registry(), question, &settings).unwrap()
}

/// Each seat's score, and one metric of every other kind that takes a tolerance.
pub(super) fn metrics(seats: usize) -> Vec<Metric> {
    let lengths = [
        Metric::MeanTurns,
        Metric::MeanRounds,
        Metric::Turns(Quantile::Percentile(50)),
        Metric::Rounds(Quantile::Percentile(90)),
    ];
    (0..seats).map(Metric::Score).chain([Metric::Imbalance]).chain(lengths).collect()
}

/// A matchup that is ready to be played under any seed.
pub(super) struct Game {
    pub(super) matchup: Matchup,
    setup: Setup,
}

impl Game {
    pub(super) fn new(variant: &str, games: u64) -> Self {
        let (registry, matchup) =
            (registry(), study(&[variant], Question::Run, games).matchups.remove(0));
        let setup = registry.set_up(&registry.variant(variant).unwrap(), &matchup.start).unwrap();
        Self { matchup, setup }
    }

    /// The same, with a cap that about this `share` of its games reach.
    pub(super) fn leaving_unfinished(mut self, share: f64) -> Self {
        let play = self.setup.exact_if_cheap(NO_CAP, 1 << 20).unwrap();
        self.matchup.max_turns =
            if share > 0.0 { play.turns_quantile(1.0 - share).unwrap() } else { NO_CAP };
        self
    }

    /// The value of `metric` if every game were played to its end.
    pub(super) fn truth(&self, metric: &Metric) -> f64 {
        Exact::of(&self.setup.exact_if_cheap(NO_CAP, 1 << 20).unwrap(), NO_CAP)
            .value(metric)
            .unwrap()
    }

    pub(super) fn rows(&self, seed: u64) -> Rows {
        let (Matchup { bots, max_turns, games, .. }, mut rows) = (&self.matchup, Rows::default());
        self.setup.simulator(bots, seed, *max_turns).unwrap().play(0..*games, &mut rows).unwrap();
        rows
    }

    /// What its games count under each of the seeds, and the scale of their points.
    pub(super) fn tallies(&self) -> Vec<(TallySums, Option<PointScale>)> {
        let (Matchup { bots, max_turns, games, .. }, sides) = (&self.matchup, self.matchup.sides());
        let tallies = |seed| {
            let (mut rows, mut sums) = (Rows::default(), Accumulator::new(sides));
            let simulator = self.setup.simulator(bots, seed, *max_turns).unwrap();
            let tallies = simulator.tally(0..*games, &mut rows).unwrap();
            sums.add_rows(0, &rows);
            let (Results { finishes, points, .. }, scale) =
                (&Results::of_rows(&rows), sums.points.scale());
            let games = Outcomes { sides, finishes, points: scale.map(|scale| (points, scale)) };
            sums.tallies.add_rows(&tallies, 0, games);
            (sums.tallies, scale)
        };
        (0..SEEDS).into_par_iter().map(tallies).collect()
    }

    /// Its sample under each of the seeds from `first` on.
    pub(super) fn samples(&self, first: u64) -> Vec<Sample> {
        let sample = |seed| {
            let mut sums = Accumulator::new(self.matchup.sides());
            sums.add_rows(0, &self.rows(seed));
            sums.sample(self.matchup.max_turns)
        };
        (first..first + SEEDS).into_par_iter().map(sample).collect()
    }
}

/// Asserts that something holds for a number of the seeds that is `expected`, and gives it.
#[track_caller]
pub(super) fn assert_count(
    what: impl std::fmt::Display,
    expected: RangeInclusive<usize>,
    holds: impl Iterator<Item = bool>,
) -> usize {
    let count = holds.filter(|&holds| holds).count();
    println!("{what}: {count}");
    assert!(expected.contains(&count), "{what}: {count} of {SEEDS} seeds, not {expected:?}");
    count
}
