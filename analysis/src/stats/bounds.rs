//! The least and the most that a figure may be.

use serde::Serialize;

/// The least and the most that a figure may be, as when unfinished games go one way or the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Bounds {
    /// The least.
    pub(crate) low: f64,
    /// The most.
    pub(crate) high: f64,
}

impl Bounds {
    pub(crate) fn at(value: f64) -> Self {
        Self { low: value, high: value }
    }

    /// The narrowest bounds that hold both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether all of it is within `most` of 0.
    pub(crate) fn is_within(self, most: f64) -> bool {
        -most <= self.low && self.high <= most
    }

    /// Whether all of it is further than `most` from 0, on one side.
    pub(crate) fn is_beyond(self, most: f64) -> bool {
        most < self.low || self.high < -most
    }
}
