//! The level of an interval.

use statrs::distribution::{ContinuousCDF, Normal};

/// The level of an interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    level: f64,
    z: f64,
}

impl Confidence {
    /// A level strictly between 0 and 1, as every study has.
    pub fn new(level: f64) -> Self {
        Self { level, ..Self::of_alpha(1.0 - level) }
    }

    fn of_alpha(alpha: f64) -> Self {
        Self { level: 1.0 - alpha, z: -Normal::standard().inverse_cdf(alpha / 2.0) }
    }

    /// Bonferroni's level for each of so many `intervals`, at which all hold together at this one.
    #[must_use]
    pub fn shared_among(self, intervals: usize) -> Self {
        Self::of_alpha((1.0 - self.level) / intervals.max(1) as f64)
    }

    /// The share of intervals that hold the true value.
    pub fn level(self) -> f64 {
        self.level
    }

    /// How often an event may be expected in a sample that happens to show none: about 3 at 95%.
    pub(crate) fn unseen_events(self) -> f64 {
        -libm::log(2.0 * Normal::standard().sf(self.z))
    }

    /// How many standard errors an interval reaches on each side.
    pub fn z(self) -> f64 {
        self.z
    }
}
