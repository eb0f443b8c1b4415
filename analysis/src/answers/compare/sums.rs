//! The running sums of one variant against the base.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_sim::study::{LengthUnit, Metric};
use rustc_hash::FxHashMap;

use super::question::Pairing;
use crate::stats::{Accumulator, Pairs, Sample, Shift, Term};
use crate::tables::{Finish, Results};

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
    seats: [usize; 2],
    pairs: BTreeMap<Metric, Countings>,
    /// Each side's games by themselves, if some metric is not paired.
    sides: Option<[Accumulator; 2]>,
    count: u64,
}

impl PairedSums {
    pub(crate) fn new(pairing: &Pairing<'_>) -> Self {
        let metrics = pairing.metrics().into_iter().map(|(metric, _)| metric);
        let (means, others): (Vec<_>, Vec<_>) =
            metrics.partition(|it| Shift::is_of_means(it) && it.tally().is_none());
        Self {
            seats: pairing.seats(),
            pairs: means.into_iter().map(|metric| (metric, Countings::default())).collect(),
            sides: (!others.is_empty()).then(|| pairing.seats().map(Accumulator::new)),
            count: 0,
        }
    }

    /// Adds the same game numbers of each rotation of both sides.
    pub(crate) fn add(&mut self, sides: [&[Results]; 2]) {
        let games = sides[0][0].finishes.len();
        self.count += games as u64;
        let endings = distinct_endings(sides);
        for (metric, countings) in &mut self.pairs {
            match metric.length_unit() {
                Some(unit) => countings.add_lengths(unit, sides, self.seats),
                None => countings.add_endings(metric, sides, self.seats, &endings),
            }
        }
        for (sums, rotations) in self.sides.iter_mut().flatten().zip(sides) {
            for (finish, &turns) in
                rotations.iter().flat_map(|it| it.finishes.iter().zip(&it.turns))
            {
                sums.add(finish.end(), finish.winner(), turns, 1);
            }
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// `None` for a metric that is not paired.
    pub(super) fn countings(&self, metric: &Metric) -> Option<&Countings> {
        self.pairs.get(metric)
    }

    /// Each side's games, over all its rotations, which were stopped at these `caps`.
    pub(super) fn samples(&self, caps: [u32; 2]) -> Option<[Sample; 2]> {
        self.sides.as_ref().map(|sides| [0, 1].map(|side| sides[side].sample(caps[side])))
    }

    /// The share of each side's games that are unfinished.
    pub(super) fn unfinished(&self) -> [f64; 2] {
        self.pairs[&Metric::UnfinishedRate].finished.means().unwrap_or_default()
    }
}

impl Countings {
    fn add_lengths(&mut self, unit: LengthUnit, sides: [&[Results]; 2], seats: [usize; 2]) {
        for game in 0..sides[0][0].turns.len() {
            let [(base, base_capped), (other, other_capped)] = [0, 1].map(|side| {
                let (mut finished, mut capped) = (Term::default(), Term::default());
                for results in sides[side] {
                    let length = unit.count(results.turns[game], seats[side]);
                    capped.add(length, 1);
                    if results.finishes[game] != Finish::UNFINISHED {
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

    fn add_endings(
        &mut self,
        metric: &Metric,
        sides: [&[Results]; 2],
        seats: [usize; 2],
        endings: &[(usize, u64)],
    ) {
        for &(game, copies) in endings {
            for (pairs, unfinished) in [
                (&mut self.finished, [None; 2]),
                (&mut self.least, [Some(1.0), Some(0.0)]),
                (&mut self.most, [Some(0.0), Some(1.0)]),
            ] {
                let [base, other] = [0, 1].map(|side| {
                    let finishes = sides[side].iter().map(|results| results.finishes[game]);
                    term(metric, finishes, seats[side], unfinished[side])
                });
                pairs.add(base, other, copies as f64);
            }
        }
    }
}

/// The first game number to show each mix of endings over both sides, and how many show it.
///
/// Scores and rates depend on nothing else, so a few mixes stand for millions of games.
fn distinct_endings([base, other]: [&[Results]; 2]) -> Vec<(usize, u64)> {
    let mut mixes: FxHashMap<u64, (usize, u64)> = FxHashMap::default();
    for game in 0..base[0].finishes.len() {
        let finishes = base.iter().chain(other).map(|results| results.finishes[game]);
        mixes.entry(Finish::packed(finishes)).or_insert((game, 0)).1 += 1;
    }
    mixes.into_values().sorted_unstable().collect()
}

/// What the rotations of one game number add to `metric`, if an `unfinished` game scores so.
fn term(
    metric: &Metric,
    finishes: impl Iterator<Item = Finish>,
    seats: usize,
    unfinished: Option<f64>,
) -> Term {
    let mut term = Term::default();
    for finish in finishes {
        let value = match metric.seat() {
            Some(seat) => finish.score(seat, seats).or(unfinished),
            None if *metric == Metric::DrawRate => Some((finish == Finish::DRAW).into()),
            None => Some((finish == Finish::UNFINISHED).into()),
        };
        value.into_iter().for_each(|value| term.add(value, 1));
    }
    term
}
