//! The difference between two means whose games are paired by number, and tests of several.

use super::confidence::p_value;
use super::ratio::Products;
use super::{Confidence, Estimate, Ratio, Term, games_needed, margin_wanted};

/// Two ratios whose units are paired, as games are by their number.
///
/// An unfinished game counts in no score or length, and rotations share a number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    pub(super) base: Ratio,
    pub(super) other: Ratio,
    pub(super) across: Products,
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
        let variance = self.variance([base, other]);
        let pairs = self.base.units;
        Some(PairedDifference {
            estimate: other - base,
            error: (variance * pairs / (pairs - 1.0).max(1.0)).sqrt(),
            grain: step / pairs.min(base_games).min(other_games),
            pairs: pairs as u64,
        })
    }

    /// The same of two shares, either of which may rest on few units.
    ///
    /// It joins their own intervals by Newcombe's method for pairs, so a clean sweep leaves it wide.
    pub(super) fn share_difference(&self, confidence: Confidence) -> Option<Estimate> {
        let (base, other) = (self.base.share(confidence)?, self.other.share(confidence)?);
        let scale =
            (self.base.variance(base.estimate) * self.other.variance(other.estimate)).sqrt();
        let covariance = self.covariance([base.estimate, other.estimate]);
        let correlation = if scale > 0.0 { (covariance / scale).clamp(-1.0, 1.0) } else { -1.0 };
        let joined = |a: f64, b: f64| (a * a + b * b - 2.0 * correlation * a * b).max(0.0).sqrt();
        let estimate = other.estimate - base.estimate;
        Some(Estimate {
            estimate,
            low: estimate - joined(other.estimate - other.low, base.high - base.estimate),
            high: estimate + joined(other.high - other.estimate, base.estimate - base.low),
        })
    }

    /// The same of two amounts, with Student's interval for the rarer one's units.
    pub(super) fn amount_difference(&self, confidence: Confidence) -> Option<Estimate> {
        let (means @ [base, other], units) = (self.means()?, self.fewer_units());
        let margin = match units - 1.0 {
            ..0.5 => f64::INFINITY,
            freedom => confidence.t(freedom) * (self.variance(means) * units / freedom).sqrt(),
        };
        Some(Estimate::around(other - base, margin))
    }

    /// The [effective units](Ratio::effective_units) of the mean that has fewer.
    pub(super) fn fewer_units(&self) -> f64 {
        self.base.effective_units().min(self.other.effective_units())
    }

    fn covariance(&self, [base, other]: [f64; 2]) -> f64 {
        self.across.residuals(base, other) / (self.base.total.whole * self.other.total.whole)
    }

    /// That of the difference between the two `means`.
    fn variance(&self, means @ [base, other]: [f64; 2]) -> f64 {
        let apart = self.base.variance(base) + self.other.variance(other);
        (apart - 2.0 * self.covariance(means)).max(0.0)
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
