//! The limits that a candidate must meet.

use ludometer_sim::study::{Metric, Quantile, Requirement};

use crate::stats::{Confidence, Estimate, Sample, rate};

/// The share of its games that a candidate may draw or leave unfinished, by default.
const MAX_UNDECIDED: f64 = 0.5;

/// The limits that were `written`, and the default on whatever they leave open.
pub(super) fn with_default(written: &[Requirement]) -> Vec<Requirement> {
    let is_lifted =
        |metric| written.iter().any(|it| it.metric == metric && it.bound >= MAX_UNDECIDED);
    let open = match (is_lifted(Metric::DrawRate), is_lifted(Metric::UnfinishedRate)) {
        (false, false) => Some(Metric::UndecidedRate),
        (true, false) => Some(Metric::UnfinishedRate),
        (false, true) => Some(Metric::DrawRate),
        (true, true) => None,
    };
    let default = open.map(|metric| Requirement::at_most(metric, MAX_UNDECIDED));
    written.iter().cloned().chain(default).collect()
}

/// Whether the sample's own figure is within `limit`.
pub(super) fn is_met(limit: &Requirement, sample: &Sample<'_>, confidence: Confidence) -> bool {
    measure(&limit.metric, sample, confidence).is_some_and(|it| limit.allows(it.estimate))
}

/// Whether more games might yet meet `limit`.
pub(super) fn may_be_met(limit: &Requirement, sample: &Sample<'_>, confidence: Confidence) -> bool {
    measure(&limit.metric, sample, confidence)
        .is_none_or(|it| limit.allows(it.low) || limit.allows(it.high))
}

/// The figure, with every unfinished game as endless, and where more games could take it.
fn measure(metric: &Metric, sample: &Sample<'_>, confidence: Confidence) -> Option<Estimate> {
    let (totals, endless) = (sample.totals, f64::INFINITY);
    let games = Some(totals.games).filter(|&games| games > 0)?;
    let ranked = |rank| Estimate::around(sample.length_at(rank), 0.0);
    match metric {
        Metric::MeanTurns if totals.unfinished > 0 => Some(ranked(games)),
        Metric::Turns(Quantile::Min) => Some(Estimate { low: 0.0, ..ranked(1) }),
        Metric::Turns(Quantile::Max) => Some(Estimate { high: endless, ..ranked(games) }),
        Metric::Turns(Quantile::Percentile(percent)) => {
            let rank = (games * u64::from(*percent)).div_ceil(100);
            let share = rate(rank, games, confidence)?;
            let [low, high] = [share.low, share.high].map(|it| (it * games as f64) as u64);
            let (low, high) = (sample.length_at(low), sample.length_at(high + 1));
            Some(Estimate { low, high, ..ranked(rank) })
        }
        _ => totals.metric(metric, sample.max_turns, confidence),
    }
}
