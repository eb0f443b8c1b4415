//! The running sums of one variant against the base.

use std::collections::BTreeMap;

use ludometer_rules::{End, Seat, Sides};
use ludometer_sim::study::{LengthUnit, Metric};

use super::question::Pairing;
use crate::stats::{Accumulator, Finish, Pairs, Sample, Scorer, Shift, Term};
use crate::tables::{Results, distinct_finishes};

/// Whether `metric` is compared game for game.
pub(crate) fn is_paired(metric: &Metric) -> bool {
    Shift::is_of_means(metric)
        && metric.needed_tally().is_none()
        && *metric != Metric::UndecidedRate
}

/// A metric's pairs, under each way of counting the unfinished games.
#[derive(Default)]
pub(super) struct Countings {
    /// With no score or length.
    pub(super) finished: Pairs,
    /// So as to make the other's figure least against the base's, or at the cap.
    pub(super) least: Pairs,
    /// So as to make it most, or at the cap.
    pub(super) most: Pairs,
}

/// The pairs of every metric that is compared.
pub(crate) struct PairedSums {
    /// Like every pair here: the base's, and the other's.
    sides: [Sides; 2],
    /// Of each metric that is paired.
    pub(super) pairs: BTreeMap<Metric, Countings>,
    /// Each variant's games by themselves, if some metric is not paired.
    unpaired: Option<[Accumulator; 2]>,
    pub(super) count: u64,
}

impl PairedSums {
    pub(crate) fn new(pairing: &Pairing<'_>) -> Self {
        Self::of(pairing.metrics().into_iter().map(|(metric, _)| metric), pairing.sides())
    }

    /// The `metrics` must include the unfinished rate.
    pub(super) fn of(metrics: impl Iterator<Item = Metric>, sides: [Sides; 2]) -> Self {
        let (means, others): (Vec<_>, Vec<_>) = metrics.partition(is_paired);
        Self {
            sides,
            pairs: means.into_iter().map(|metric| (metric, Countings::default())).collect(),
            unpaired: (!others.is_empty()).then(|| sides.map(Accumulator::new)),
            count: 0,
        }
    }

    /// Adds the same game numbers of each rotation of both variants.
    pub(crate) fn add(&mut self, cases: [&[Results]; 2]) {
        let mixes = distinct_finishes(cases);
        for (metric, countings) in &mut self.pairs {
            match metric.length_unit() {
                Some(unit) => countings.add_lengths(unit, cases, self.sides.map(Sides::seats)),
                None if *metric == Metric::MeanPoints => countings.add_points(cases),
                None => countings.add_finishes(metric, cases, self.sides, &mixes),
            }
        }
        for (sums, rotations) in self.unpaired.iter_mut().flatten().zip(cases) {
            for results in rotations {
                for (game, &finish) in results.finishes.iter().enumerate() {
                    let pair = self.count + game as u64;
                    sums.add(pair, finish, results.turns[game], results.extra_rounds(game));
                }
            }
        }
        self.count += cases[0][0].finishes.len() as u64;
    }

    /// Each variant's games, over all its rotations, which were stopped at these `caps`.
    pub(super) fn samples(&self, caps: [u32; 2]) -> Option<[Sample; 2]> {
        self.unpaired.as_ref().map(|sums| [0, 1].map(|case| sums[case].sample(caps[case])))
    }

    /// The share of each variant's games that are unfinished.
    pub(super) fn unfinished(&self) -> [f64; 2] {
        self.pairs[&Metric::UnfinishedRate].finished.means().unwrap_or_default()
    }
}

impl Countings {
    fn add_lengths(&mut self, unit: LengthUnit, cases: [&[Results]; 2], seats: [usize; 2]) {
        for game in 0..cases[0][0].turns.len() {
            let [(base, base_capped), (other, other_capped)] = [0, 1].map(|case| {
                let (mut finished, mut capped) = (Term::default(), Term::default());
                for results in cases[case] {
                    let length = results.length(game, unit, seats[case]);
                    capped.add(length, 1);
                    if results.finishes[game].is_finished() {
                        finished.add(length, 1);
                    }
                }
                (finished, capped)
            });
            self.finished.add(base, other, 1.0);
            self.least.add(base_capped, other_capped, 1.0);
        }
        self.most = self.least.clone();
    }

    /// An unfinished game has no points, however it is counted.
    fn add_points(&mut self, cases: [&[Results]; 2]) {
        for game in 0..cases[0][0].turns.len() {
            let [base, other] =
                cases.map(|case| term(case.iter().map(|results| results.mean_points(game))));
            self.finished.add(base, other, 1.0);
        }
        (self.least, self.most) = (self.finished.clone(), self.finished.clone());
    }

    fn add_finishes(
        &mut self,
        metric: &Metric,
        cases: [&[Results]; 2],
        sides: [Sides; 2],
        mixes: &[(usize, u64)],
    ) {
        for &(game, copies) in mixes {
            for (pairs, unfinished) in [
                (&mut self.finished, [None; 2]),
                (&mut self.least, [Some(1.0), Some(0.0)]),
                (&mut self.most, [Some(0.0), Some(1.0)]),
            ] {
                let [base, other] = [0, 1].map(|case| {
                    let finishes = cases[case].iter().map(|results| results.finishes[game]);
                    let values = finishes
                        .enumerate()
                        .map(|(rotation, it)| value(metric, it, sides[case], rotation));
                    term(values.map(|it| it.or(unfinished[case])))
                });
                pairs.add(base, other, copies as f64);
            }
        }
    }
}

/// What a game of this `rotation` adds to a score or a rate. An unfinished one has no score.
fn value(metric: &Metric, finish: Finish, sides: Sides, rotation: usize) -> Option<f64> {
    match *metric {
        Metric::BotScore(seat) => {
            let given = sides.iter().position(|side| side.contains(Seat::new(seat)))?;
            let held = sides.captains().nth((given + rotation) % sides.count())?;
            finish.score(Scorer::Seat(held.index()), sides)
        }
        Metric::FirstMoveAdvantage => finish.score(Scorer::Starter, sides),
        Metric::Score(seat) => finish.score(Scorer::Seat(seat), sides),
        Metric::DrawRate => Some((finish.end() == End::Draw).into()),
        _ => Some((!finish.is_finished()).into()),
    }
}

/// What the rotations of one game number add to a mean, of which some may have no value.
fn term(values: impl Iterator<Item = Option<f64>>) -> Term {
    let mut term = Term::default();
    values.flatten().for_each(|value| term.add(value, 1));
    term
}
