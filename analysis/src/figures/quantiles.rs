//! The spread of a matchup's lengths.

use ludometer_sim::study::{LengthUnit, Quantile};
use serde::Serialize;

use crate::stats::Sample;

/// The spread of the finished games' lengths. Quantiles are nearest-rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Quantiles {
    /// The sample standard deviation; `None` with fewer than two finished games.
    pub(crate) sd: Option<f64>,
    /// The shortest; like the rest, `None` without a finished game.
    pub(crate) min: Option<u32>,
    /// The length that half of them do not pass.
    pub(crate) median: Option<u32>,
    /// The length that 90% of them do not pass.
    pub(crate) p90: Option<u32>,
    /// The length that 95% of them do not pass.
    pub(crate) p95: Option<u32>,
    /// The length that 99% of them do not pass.
    pub(crate) p99: Option<u32>,
    /// The longest.
    pub(crate) max: Option<u32>,
}

impl Quantiles {
    pub(super) fn of(sample: &Sample, unit: LengthUnit) -> Self {
        let at = |quantile| sample.finished_length(unit, quantile);
        Self {
            sd: sample.length_sd(unit),
            min: at(Quantile::Min),
            median: at(Quantile::Percentile(50)),
            p90: at(Quantile::Percentile(90)),
            p95: at(Quantile::Percentile(95)),
            p99: at(Quantile::Percentile(99)),
            max: at(Quantile::Max),
        }
    }
}
