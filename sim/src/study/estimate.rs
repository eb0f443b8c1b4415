//! A figure with its interval.

use serde::{Deserialize, Serialize};

/// Exact values have rounding errors far below this, and are taken to be equal within it.
pub const ROUNDING: f64 = 1e-9;

/// A figure with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The figure in the sample.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// `estimate`, give or take `margin`.
    pub fn around(estimate: f64, margin: f64) -> Self {
        Self { estimate, low: estimate - margin, high: estimate + margin }
    }

    /// The figure and its interval, moved by `step`.
    #[must_use]
    pub fn shifted(self, step: f64) -> Self {
        Self { estimate: self.estimate + step, low: self.low + step, high: self.high + step }
    }

    /// The same figure, with an interval that also holds the finite ends of the `others`.
    #[must_use]
    pub fn enclosing(self, others: [Self; 2]) -> Self {
        let ends = others.into_iter().flat_map(|it| [it.low, it.high]).filter(|it| it.is_finite());
        ends.fold(self, |it, end| Self { low: it.low.min(end), high: it.high.max(end), ..it })
    }

    /// Whether `value` lies in the interval.
    pub fn covers(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
