//! One row of a comparison, and its verdict.

use std::ops::Range;

use ludometer_sim::study::{Metric, Study};
use serde::Serialize;

use super::question::label;
use super::sums::PairedSums;
use crate::stats::{Confidence, Estimate, PairedDifference};

/// The default tolerance of scores and rates.
const SHARE_TOLERANCE: f64 = 0.005;
/// That of the mean length, as a share of the base's.
const LENGTH_TOLERANCE: f64 = 0.01;

/// One metric of one variant, less the base's. Its figures are `None` if a side finished no game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The base's matchup; the first, if it has rotations.
    pub base: usize,
    /// The other variant's.
    pub other: usize,
    /// What that variant is called.
    pub name: String,
    /// What is compared.
    pub metric: Metric,
    /// The game numbers that both sides have.
    pub pairs: u64,
    /// The base's figure over those.
    pub base_value: Option<f64>,
    /// The other's.
    pub other_value: Option<f64>,
    /// The other's less the base's.
    pub estimate: Option<f64>,
    /// The lower end of its interval.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
    /// Its p-value, with Holm's adjustment over all the rows that have one.
    pub p_adjusted: Option<f64>,
    /// The largest difference that does not matter.
    pub tolerance: Option<f64>,
    /// What to make of it.
    pub verdict: Verdict,
    /// If it is unclear, about how many games would show no difference to be equivalent.
    pub games_needed: Option<u64>,
}

/// What a difference amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The other variant's figure is above the base's.
    Higher,
    /// It is below.
    Lower,
    /// The whole interval lies within the tolerance.
    Equivalent,
    /// The games do not tell.
    Unclear,
}

impl Difference {
    /// A row without a verdict yet, and the sample that will decide it.
    pub(super) fn open(
        study: &Study,
        other: &Range<usize>,
        metric: &Metric,
        sums: &PairedSums,
        tolerance: Option<f64>,
    ) -> (Self, Option<PairedDifference>) {
        let means = sums.means(metric);
        let (default, step) = match metric {
            Metric::MeanTurns => {
                (means.map(|[base, _]| base * LENGTH_TOLERANCE), means.map_or(1.0, |it| it[0]))
            }
            _ => (Some(SHARE_TOLERANCE), 1.0),
        };
        let row = Self {
            base: 0,
            other: other.start,
            name: label(study, other).to_owned(),
            metric: metric.clone(),
            pairs: sums.count(),
            base_value: means.map(|[base, _]| base),
            other_value: means.map(|[_, other]| other),
            estimate: None,
            low: None,
            high: None,
            p_adjusted: None,
            tolerance: tolerance.or(default),
            verdict: Verdict::Unclear,
            games_needed: None,
        };
        (row, sums.pairs(metric).difference(step.max(1.0)))
    }

    pub(super) fn decide(&mut self, sample: PairedDifference, p: f64, confidence: Confidence) {
        let Estimate { estimate, low, high } = sample.interval(confidence);
        let widest = if self.metric == Metric::MeanTurns { f64::INFINITY } else { 1.0 };
        let (low, high) = (low.max(-widest), high.min(widest));
        (self.estimate, self.low, self.high) = (Some(estimate), Some(low), Some(high));
        self.p_adjusted = Some(p);
        let tolerance = self.tolerance.unwrap_or(0.0);
        self.verdict = if -tolerance <= low && high <= tolerance {
            Verdict::Equivalent
        } else if p >= 1.0 - confidence.level() {
            self.games_needed = sample.pairs_needed(tolerance, confidence);
            Verdict::Unclear
        } else if estimate > 0.0 {
            Verdict::Higher
        } else {
            Verdict::Lower
        };
    }

    /// The difference with its interval.
    pub fn interval(&self) -> Option<Estimate> {
        Some(Estimate { estimate: self.estimate?, low: self.low?, high: self.high? })
    }
}
