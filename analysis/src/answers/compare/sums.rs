//! The running sums of one variant against the base.

use std::collections::BTreeMap;

use ludometer_sim::study::Metric;

use crate::stats::{Pairs, Term};
use crate::tables::{Finish, Results};

/// The pairs of every metric that is compared.
pub(crate) struct PairedSums {
    /// The base's, and the other's.
    seats: [usize; 2],
    pairs: BTreeMap<Metric, Pairs>,
    count: u64,
}

impl PairedSums {
    pub(crate) fn new(base_seats: usize, other_seats: usize) -> Self {
        let pairs = Metric::BASIC.map(|metric| (metric, Pairs::default())).into();
        Self { seats: [base_seats, other_seats], pairs, count: 0 }
    }

    /// Adds the same game numbers of each rotation of both sides.
    pub(crate) fn add(&mut self, base: &[Results], other: &[Results]) {
        let games = base[0].finishes.len();
        self.count += games as u64;
        for (metric, pairs) in &mut self.pairs {
            for game in 0..games {
                let [base_seats, other_seats] = self.seats;
                pairs.add(
                    term(metric, base, game, base_seats),
                    term(metric, other, game, other_seats),
                );
            }
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn pairs(&self, metric: &Metric) -> &Pairs {
        &self.pairs[metric]
    }

    /// The base's figure and the other's.
    pub(super) fn means(&self, metric: &Metric) -> Option<[f64; 2]> {
        let means = self.pairs(metric).means()?;
        Some(match metric {
            Metric::FirstMoveAdvantage => [0, 1].map(|it| means[it] - 1.0 / self.seats[it] as f64),
            _ => means,
        })
    }
}

/// What game number `game` of a side's `rotations` adds to `metric`.
#[inline]
fn term(metric: &Metric, rotations: &[Results], game: usize, seats: usize) -> Term {
    let mut term = Term::default();
    for results in rotations {
        let finish = results.finishes[game];
        match (metric, finish.score(0, seats)) {
            (Metric::DrawRate, _) => term.add(finish == Finish::DRAW, 1),
            (Metric::UnfinishedRate, score) => term.add(score.is_none(), 1),
            (Metric::MeanTurns, Some(_)) => term.add(results.turns[game], 1),
            (_, Some(score)) => term.add(score, 1),
            (_, None) => {}
        }
    }
    term
}
