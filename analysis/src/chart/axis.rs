//! The figures of a chart, and the axes that they lie along.

use crate::stats::Estimate;
use crate::text::{Unit, Wording};

/// A measured quantity.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// Its name with its unit, such as `Mean length (turns)`.
    pub label: String,
    pub unit: Unit,
}

impl Axis {
    pub(crate) fn new(label: impl Into<String>, unit: Unit) -> Self {
        Self { label: label.into(), unit }
    }

    /// That of a metric with this `wording`.
    pub(crate) fn of(wording: &Wording) -> Self {
        Self::new(wording.label(), wording.level)
    }
}

/// The values that something was set to.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    pub label: String,
    /// If all are numbers, a curve spaces them as such and joins its points.
    pub values: Vec<String>,
}

impl Steps {
    pub(crate) fn new(
        label: impl Into<String>,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        Self { label: label.into(), values: values.into_iter().map(|v| v.to_string()).collect() }
    }

    /// The values as numbers, if they all are.
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &String| value.parse().ok().filter(|it: &f64| it.is_finite());
        self.values.iter().map(number).collect()
    }

    /// The places to label, at least `least_stride` apart, and at round numbers where there are any.
    pub(super) fn thinned(&self, least_stride: f64) -> impl Iterator<Item = usize> + use<> {
        let mut strides = (0..9).flat_map(|power| [1, 2, 5].map(|it| it * 10usize.pow(power)));
        let stride = strides.find(|&it| it as f64 >= least_stride).unwrap_or(usize::MAX);
        let numbers = self.numbers().unwrap_or_default();
        let gap = numbers.get(stride).map(|later| later - numbers[0]);
        let is_round =
            |it: &f64| gap.is_some_and(|gap| (it / gap - (it / gap).round()).abs() < 1e-6);
        let first = numbers.iter().take(stride).position(is_round).unwrap_or(0);
        (first..self.values.len()).step_by(stride)
    }
}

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
