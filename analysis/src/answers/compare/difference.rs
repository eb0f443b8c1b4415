//! One row of a comparison, and its verdict.

use ludometer_rules::Sides;
use ludometer_sim::study::Metric;
use serde::Serialize;

use super::evidence::Evidence;
use super::question::Pairing;
use super::sums::PairedSums;
use crate::answers::unfinished;
use crate::stats::{Bounds, Confidence, Estimate, MAX_UNFINISHED};
use crate::text::Wording;

/// The default tolerance of scores and rates.
const SHARE_TOLERANCE: f64 = 0.005;
/// That of a length, a tally or the points, as a share of the base's.
const LENGTH_TOLERANCE: f64 = 0.01;
/// Fewer pairs say too little of their spread for any advice on how many are needed.
const MIN_PAIRS_FOR_ADVICE: u64 = 20;

/// One metric of one variant, less the base's. Its figures are `None` if a side finished no game.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Difference {
    /// The base's matchup; the first, if it has rotations.
    pub(crate) base: usize,
    /// The other variant's.
    pub(crate) other: usize,
    /// What that variant is called.
    pub(crate) name: String,
    pub(crate) metric: Metric,
    /// The game numbers that both sides have.
    pub(crate) pairs: u64,
    /// The base's figure over those.
    pub(crate) base_value: Option<f64>,
    /// The other's.
    pub(crate) other_value: Option<f64>,
    /// The other's less the base's.
    pub(crate) estimate: Option<f64>,
    /// The lower end of its interval.
    pub(crate) low: Option<f64>,
    /// The upper end.
    pub(crate) high: Option<f64>,
    /// Its p-value, the largest that the unfinished games allow, with Holm's adjustment over all
    /// the rows. An imbalance, a quantile, a tally and its items have none.
    pub(crate) p_adjusted: Option<f64>,
    /// The largest difference that does not matter.
    pub(crate) tolerance: Option<f64>,
    /// What to make of it.
    pub(crate) verdict: Verdict,
    /// If it is unclear, about how many games would show no difference to be equivalent.
    pub(crate) games_needed: Option<u64>,
    /// The least and the most that the unfinished games make of the estimate, if they move it.
    pub(crate) with_unfinished: Option<Bounds>,
    /// Why it is unclear, if unfinished games make it so.
    pub(crate) reason: Option<String>,
    /// The share of each side's games that are unfinished.
    #[serde(skip)]
    unfinished: [f64; 2],
    /// The other variant's sides.
    #[serde(skip)]
    sides: Sides,
    /// Whether the two variants' sides are too unlike for their scores to be compared.
    #[serde(skip)]
    pub(super) lacks_scores: bool,
    /// Whether it is for programs alone.
    #[serde(skip)]
    pub(super) is_hidden: bool,
    /// Whether it is of one item, which nobody named. There may be thousands of such rows.
    #[serde(skip)]
    pub(super) is_unasked_item: bool,
}

/// What a difference amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    /// The other variant's figure is above the base's.
    Higher,
    /// It is below.
    Lower,
    /// The whole interval lies within the tolerance.
    Equivalent,
    /// The games do not tell, or the unfinished ones could turn the answer round.
    Unclear,
}

impl Difference {
    /// A row without a verdict yet, and the evidence that will decide it.
    pub(super) fn open(
        pairing: &Pairing<'_>,
        (metric, tolerance): (Metric, Option<f64>),
        sums: &PairedSums,
    ) -> (Self, Option<Evidence>) {
        let (values, evidence) = Evidence::of(pairing, &metric, sums).unzip();
        let default = match metric.is_share() {
            true => Some(SHARE_TOLERANCE),
            false => values.map(|[base, _]| base.abs() * LENGTH_TOLERANCE),
        };
        let lack = match metric {
            Metric::MeanPoints => "a side gave no points",
            _ if metric.items().is_some() => "no seat of a side had it in a finished game",
            _ => "a side finished no game",
        };
        let row = Self {
            sides: pairing.sides()[1],
            lacks_scores: !Metric::Scores.is_comparable(pairing.sides()),
            is_hidden: pairing.hides(&metric),
            is_unasked_item: matches!(metric, Metric::Item { .. }) && !pairing.is_asked(&metric),
            base: 0,
            other: pairing.cases[1].start,
            name: pairing.labels()[1].to_owned(),
            metric,
            pairs: sums.count,
            base_value: values.map(|[base, _]| base),
            other_value: values.map(|[_, other]| other),
            estimate: None,
            low: None,
            high: None,
            p_adjusted: None,
            tolerance: tolerance.or(default),
            verdict: Verdict::Unclear,
            games_needed: None,
            with_unfinished: None,
            reason: evidence.is_none().then(|| lack.to_owned()),
            unfinished: sums.unfinished(),
        };
        (row, evidence)
    }

    /// Gives the verdict of one among so many `rows`. Without a p-value, it goes by Bonferroni's interval.
    pub(super) fn decide(
        &mut self,
        evidence: &Evidence,
        p: Option<f64>,
        confidence: Confidence,
        rows: usize,
    ) {
        let shifts = evidence.shift(confidence).zip(evidence.shift(confidence.shared_among(rows)));
        let Some((shift, strict)) = shifts else { return };
        let Estimate { estimate, low, high } = shift.reported(&self.metric);
        let widest = if self.metric.is_share() { 1.0 } else { f64::INFINITY };
        (self.estimate, self.low, self.high) =
            (Some(estimate), Some(low.max(-widest)), Some(high.min(widest)));
        self.p_adjusted = p;
        self.with_unfinished =
            Some(shift.with_unfinished()).filter(|&it| it != Bounds::at(estimate));

        let tolerance = self.tolerance.unwrap_or(0.0);
        let differs =
            p.map_or_else(|| strict.range().is_beyond(0.0), |p| p < 1.0 - confidence.level());
        self.verdict = match differs {
            _ if shift.range().is_within(tolerance) || tolerance >= widest => Verdict::Equivalent,
            true if estimate > 0.0 => Verdict::Higher,
            true => Verdict::Lower,
            false => Verdict::Unclear,
        };
        if self.verdict != Verdict::Unclear {
            return;
        }
        let would_decide =
            shift.finished_range().is_within(tolerance) || strict.finished_range().is_beyond(0.0);
        if shift.hangs_on_unfinished(tolerance, would_decide) {
            let sides = [("the base", self.unfinished[0]), ("the variant", self.unfinished[1])];
            self.reason = Some(unfinished::of_shift(&self.metric, &shift, sides));
        } else if self.pairs >= MIN_PAIRS_FOR_ADVICE {
            self.games_needed = evidence.pairs_needed(self.pairs, tolerance, confidence);
        }
    }

    /// How far the figure moved, in tolerances, so that scores and lengths can be ranked together.
    pub(crate) fn effect(&self) -> f64 {
        let unit = self.tolerance.unwrap_or(0.0).max(f64::EPSILON);
        self.estimate.map_or(0.0, |estimate| estimate.abs() / unit)
    }

    /// Whether it is a rate or an amount of something that happens on neither side.
    pub(crate) fn is_zero_on_both_sides(&self) -> bool {
        let is_amount = matches!(self.metric, Metric::Tally(_) | Metric::MeanPoints);
        (self.metric.is_rate() || is_amount)
            && [self.base_value, self.other_value] == [Some(0.0); 2]
    }

    /// Whether its estimate leaves out many unfinished games.
    pub(super) fn is_cut_short(&self) -> bool {
        !self.metric.is_rate() && self.unfinished.iter().any(|&share| share > MAX_UNFINISHED)
    }

    /// Whether it is the win rate of a single side.
    pub(super) fn is_win_rate(&self) -> bool {
        self.metric.is_score() && self.sides.is_single()
    }

    pub(super) fn wording(&self) -> Wording {
        Wording::among(&self.metric, self.sides)
    }

    /// The difference with its interval.
    pub(crate) fn interval(&self) -> Option<Estimate> {
        Some(Estimate { estimate: self.estimate?, low: self.low?, high: self.high? })
    }
}
