//! One figure of a chart.

use crate::stats::Estimate;

/// One figure, as sampled and as known. Either may be missing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub sampled: Option<Estimate>,
    pub exact: Option<f64>,
}

impl Point {
    /// Every number that an axis must have room for.
    pub(super) fn extent(&self) -> impl Iterator<Item = f64> + use<> {
        self.sampled.into_iter().flat_map(|it| [it.low, it.estimate, it.high]).chain(self.exact)
    }
}

impl From<Option<Estimate>> for Point {
    fn from(sampled: Option<Estimate>) -> Self {
        Self { sampled, exact: None }
    }
}
