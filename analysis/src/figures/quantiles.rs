//! The spread of a matchup's lengths, as a summary gives it.

use ludometer_sim::study::{LengthUnit, Quantile};
use serde::Serializer;
use serde_json::json;

use crate::stats::Sample;

/// Writes `turns` and `rounds`, of the finished games.
pub(super) fn spreads<S: Serializer>(sample: &Sample, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([LengthUnit::Turns, LengthUnit::Rounds].map(|unit| {
        let at = |quantile| sample.finished_length(unit, quantile);
        let [median, p90, p95, p99] = Quantile::PERCENTS.map(|it| at(Quantile::Percentile(it)));
        let (sd, min, max) = (sample.length_sd(unit), at(Quantile::Min), at(Quantile::Max));
        let spread = json!({
            "sd": sd, "min": min, "median": median, "p90": p90, "p95": p95, "p99": p99, "max": max
        });
        (unit.noun(), spread)
    }))
}
