//! What a baseline of format 1 does not know: who shared a draw, the starter, the rounds and the points.

use ludometer_rules::Seat;
use ludometer_sim::study::{LengthUnit, Metric};

use super::record::Record;
use super::recording::Recording;
use crate::stats::Sample;

/// Whether the baseline's value of `metric` is not the true one, as far as the games `now` suggest.
pub(super) fn misstates(
    (record, was): &(Record, Recording),
    now: &Sample,
    metric: &Metric,
) -> bool {
    let was = &was.sample.totals;
    let is_wrong = match metric.length_unit() {
        Some(unit) => unit == LengthUnit::Rounds && now.rounds.is_some(),
        // Where points decide, a draw may have been among the leaders alone.
        None => {
            (metric.is_score() || *metric == Metric::Imbalance)
                && (was.seats() > 2 && was.draws > 0)
                && (now.points.is_some() || now.totals.leaders_draws() > 0)
        }
    };
    is_wrong && !record.has_details()
}

/// A warning, if the games `now` hold what `record` cannot vouch for.
pub(super) fn blind_spot(record: &Record, now: &Sample) -> Option<String> {
    let has_details = now.points.is_some()
        || now.rounds.is_some()
        || now.totals.starter() != Some(Seat::FIRST)
        || now.totals.leaders_draws() > 0;
    (has_details && !record.has_details()).then(|| {
        "its baseline is from an earlier version, and would not notice a change in the points, the \
         rounds, the starter or who shares a draw; record it again with --bless"
            .to_owned()
    })
}
