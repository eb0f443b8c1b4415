//! The limits that a candidate must meet.

use ludometer_sim::study::check::Verdict;
use ludometer_sim::study::{Metric, Quantile, Question, Requirement, Study};

use crate::answers::limit::{unrounded, verdict};
use crate::stats::{Confidence, Estimate, Exact, Reading, Sample};

/// The share of its games that a candidate may draw or leave unfinished, by default.
const MAX_UNDECIDED: f64 = 0.5;

/// The limits that were written for a search, and the default on whatever they leave open.
pub(super) fn of(study: &Study) -> Vec<Requirement> {
    let Question::Tune { requirements: written, .. } = &study.question else { return Vec::new() };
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

/// Whether the figure is within `limit`, whatever becomes of the unfinished games.
///
/// It goes by the `exact` value, if the metric has one, and otherwise by the sample's own.
pub(super) fn is_met(
    limit: &Requirement,
    sample: &Sample,
    exact: Option<&Exact>,
    confidence: Confidence,
) -> bool {
    let exact = exact.and_then(|it| Some(unrounded(limit, it.read(&limit.metric)?.core())));
    let bounds = exact.or_else(|| Some(measure(&limit.metric, sample, confidence)?.core()));
    bounds.is_some_and(|it| verdict(limit, it) == Verdict::Pass)
}

/// Whether more games might yet meet `limit`.
pub(super) fn may_be_met(limit: &Requirement, sample: &Sample, confidence: Confidence) -> bool {
    measure(&limit.metric, sample, confidence).is_none_or(|reading| {
        let is_unbounded = |end| limit.metric.quantile() == Some(end);
        match limit.is_upper() {
            true => is_unbounded(Quantile::Min) || limit.allows(reading.most.low),
            false => is_unbounded(Quantile::Max) || limit.allows(reading.least.high),
        }
    })
}

/// The figure, with every unfinished game as endless.
pub(super) fn measure(metric: &Metric, sample: &Sample, confidence: Confidence) -> Option<Reading> {
    let reading = sample.read(metric, confidence)?;
    let Some(unit) = metric.length_unit() else { return Some(reading) };
    Some(match metric.quantile().map(|quantile| sample.known_length(unit, quantile)) {
        None if sample.totals.unfinished > 0 => {
            Reading::settled(Estimate::around(f64::INFINITY, 0.0))
        }
        None => reading,
        Some(known) => {
            let endless_if = |is_open: bool, length| if is_open { f64::INFINITY } else { length };
            let Estimate { estimate, low, high } = reading.most;
            let is_beyond_cap = known.is_none() && low >= high;
            Reading::settled(Estimate {
                estimate: endless_if(known.is_none(), estimate),
                low: endless_if(is_beyond_cap, low),
                high: endless_if(reading.may_be_longer, high),
            })
        }
    })
}
