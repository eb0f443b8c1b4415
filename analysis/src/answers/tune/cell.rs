//! One cell of a candidate: its figures, and how far they are from the target.

use ludometer_sim::study::{Metric, Target};

use crate::figures::Figures;
use crate::stats::{Confidence, Exact, Reading, Sample};

/// A cell's games, with the exact values that outrank them, if those decide.
#[derive(Clone, Copy)]
pub(super) struct Cell<'c> {
    pub(super) sample: &'c Sample,
    pub(super) exact: Option<&'c Exact>,
    pub(super) confidence: Confidence,
}

impl Figures {
    /// As a cell of a `tune`, which goes by exact values if it `is_exact`.
    pub(super) fn as_cell(&self, is_exact: bool) -> Cell<'_> {
        let exact = self.exact_figures.as_ref().filter(|_| is_exact);
        Cell { sample: &self.sample, exact, confidence: self.confidence }
    }
}

impl Cell<'_> {
    /// `metric` in its games.
    pub(super) fn sampled(self, metric: &Metric) -> Option<Reading> {
        Some(with_every_game(metric, self.sample.read(metric, self.confidence)?))
    }

    pub(super) fn exact(self, metric: &Metric) -> Option<Reading> {
        Some(with_every_game(metric, self.exact?.read(metric)?))
    }

    /// The one of those two that decides.
    pub(super) fn deciding(self, metric: &Metric) -> Option<Reading> {
        self.exact(metric).or_else(|| self.sampled(metric))
    }
}

/// The distance of a `figure` from `target`.
pub(super) fn miss(target: &Target, figure: Option<Reading>) -> Option<Reading> {
    Some(figure?.distance_from(target.value))
}

/// Without its unfinished games, a game would seem the shorter the more of them it has.
fn with_every_game(metric: &Metric, reading: Reading) -> Reading {
    if metric.is_length() { Reading { finished: Some(reading.least), ..reading } } else { reading }
}
