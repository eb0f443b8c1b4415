//! The difference between two means whose games are paired by number, and tests of several.

use super::confidence::p_value;
use super::ratio::Products;
use super::{Confidence, Estimate, Ratio, Term, games_needed, margin_wanted};

/// Two ratios whose units are paired, as games are by their number.
///
/// An unfinished game counts in no score or length, and rotations share a number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    base: Ratio,
    other: Ratio,
    across: Products,
}

impl Pairs {
    /// Adds so many pairs that are all alike.
    #[inline]
    pub(crate) fn add(&mut self, base: Term, other: Term, copies: f64) {
        self.base.add(base, copies);
        self.other.add(other, copies);
        self.across.add(base, other, copies);
    }

    /// The base's mean and the other's; `None` unless both have games that count.
    pub(crate) fn means(&self) -> Option<[f64; 2]> {
        Some([self.base.value()?, self.other.value()?])
    }

    /// The other's mean less the base's. `step` is how far apart one pair might lie.
    pub(crate) fn difference(&self, step: f64) -> Option<PairedDifference> {
        let [base, other] = self.means()?;
        let (base_games, other_games) = (self.base.total.whole, self.other.total.whole);
        let covariance = self.across.residuals(base, other) / (base_games * other_games);
        let variance = self.base.variance(base) + self.other.variance(other) - 2.0 * covariance;
        let pairs = self.base.units;
        Some(PairedDifference {
            estimate: other - base,
            error: (variance.max(0.0) * pairs / (pairs - 1.0).max(1.0)).sqrt(),
            grain: step / pairs.min(base_games).min(other_games),
            pairs: pairs as u64,
        })
    }
}

/// A paired difference, with what its interval and its test need.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairedDifference {
    pub(crate) estimate: f64,
    /// The standard error.
    error: f64,
    /// How far one more differing pair would move it.
    grain: f64,
    pairs: u64,
}

impl PairedDifference {
    pub(crate) fn interval(self, confidence: Confidence) -> Estimate {
        Estimate::around(self.estimate, self.margin(confidence))
    }

    /// The two-sided p-value, which is below 1 − `confidence` just when that interval excludes 0.
    pub(crate) fn p_value(self, confidence: Confidence) -> f64 {
        let t = self.estimate.abs() * confidence.t(self.freedom()) / self.margin(confidence);
        p_value(t, self.freedom())
    }

    /// The pairs that would show a true difference of 0 to be within `tolerance`.
    pub(crate) fn pairs_needed(self, tolerance: f64, confidence: Confidence) -> Option<u64> {
        let (unseen, seen) = (self.unseen(confidence), confidence.z() * self.error);
        games_needed(self.pairs, |pairs| {
            // The unseen part narrows with the pairs themselves, and moves no estimate.
            let growth = pairs as f64 / self.pairs as f64;
            unseen / growth <= tolerance && seen / growth.sqrt() <= margin_wanted(seen, tolerance)
        })
    }

    fn margin(self, confidence: Confidence) -> f64 {
        self.unseen(confidence).max(confidence.t(self.freedom()) * self.error)
    }

    fn freedom(self) -> f64 {
        self.pairs as f64 - 1.0
    }

    /// The rule of three: what pairs too rare to have come up could add.
    fn unseen(self, confidence: Confidence) -> f64 {
        confidence.unseen_events() * self.grain
    }
}

/// Holm's adjustment of `p_values`, in their order.
pub(crate) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut highest) = (vec![0.0; order.len()], 0f64);
    for (rank, &place) in order.iter().enumerate() {
        highest = highest.max(p_values[place] * (order.len() - rank) as f64).min(1.0);
        adjusted[place] = highest;
    }
    adjusted
}
