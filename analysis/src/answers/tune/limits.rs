//! The limits that a candidate must meet.

use ludometer_sim::study::{Metric, Quantile, Requirement};

use super::cell::Cell;
use crate::answers::limit::unrounded;
use crate::stats::{Estimate, Reading};

/// The figure that is beyond `limit`, or that the unfinished games could take there; NaN if there is none.
///
/// It goes by the exact value, if the metric has one, and otherwise by the sample's own.
pub(super) fn breach(limit: &Requirement, cell: Cell<'_>) -> Option<f64> {
    let exact = cell.exact.and_then(|it| Some(unrounded(limit, it.read(&limit.metric)?.core())));
    let bounds = exact.or_else(|| Some(measure(&limit.metric, cell)?.core()));
    let worst = bounds.map_or(f64::NAN, |it| if limit.is_upper() { it.high } else { it.low });
    (!limit.allows(worst)).then_some(worst)
}

/// Whether more games might yet meet `limit`.
pub(super) fn may_be_met(limit: &Requirement, cell: Cell<'_>) -> bool {
    measure(&limit.metric, cell).is_none_or(|reading| {
        let is_unbounded = |end| limit.metric.quantile() == Some(end);
        match limit.is_upper() {
            true => is_unbounded(Quantile::Min) || limit.allows(reading.most.low),
            false => is_unbounded(Quantile::Max) || limit.allows(reading.least.high),
        }
    })
}

/// The figure, with every unfinished game as endless.
pub(super) fn measure(
    metric: &Metric,
    Cell { sample, confidence, .. }: Cell<'_>,
) -> Option<Reading> {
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
