//! Which of many figures stand out, once chance has had as many tries as were examined.

use itertools::Itertools;

use super::{Bounds, Estimate};

/// The side on which a figure clearly lies.
///
/// Give it intervals that hold together, as those of [`shared_among`](super::Confidence::shared_among)
/// do. Equal figures then have a standout no more often than the confidence allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standout {
    Above,
    Below,
}

impl Standout {
    /// Where `figure` lies if its interval is clear of `bar`.
    pub(crate) fn of(figure: Estimate, bar: Bounds) -> Option<Self> {
        let below = (figure.high < bar.low).then_some(Self::Below);
        (figure.low > bar.high).then_some(Self::Above).or(below)
    }

    /// Each figure's, if its interval is clear of at least half of the `figures`' on one side, and
    /// it is over `least_gap` from their median. An only figure is held against 0.
    ///
    /// The mean would not do as the bar, since one strong figure puts all the others below it. But a
    /// figure must be as far beyond the mean too, or an even one among weak ones would be strong.
    pub(crate) fn among(figures: &[Estimate], least_gap: f64) -> Vec<Option<Self>> {
        let total: f64 = figures.iter().map(|it| it.estimate).sum();
        let (typical, mean) = match figures {
            [] | [_] => (Estimate::around(0.0, 0.0), 0.0),
            _ => (median(figures), total / figures.len() as f64),
        };
        let bar = Bounds { low: typical.low, high: typical.high };
        let matters = |it: Estimate| {
            let gap = it.estimate - typical.estimate;
            gap.abs() > least_gap && gap.signum() * (it.estimate - mean) > least_gap
        };
        figures.iter().map(|&it| Self::of(it, bar).filter(|_| matters(it))).collect()
    }
}

/// The median of some estimates, with the ends that half of their intervals do not pass.
pub(crate) fn median(figures: &[Estimate]) -> Estimate {
    let middle = |part: fn(&Estimate) -> f64| {
        let sorted = figures.iter().map(part).sorted_by(f64::total_cmp).collect_vec();
        [sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2]]
    };
    let [lower, upper] = middle(|it| it.estimate);
    Estimate {
        estimate: lower.midpoint(upper),
        low: middle(|it| it.low)[1],
        high: middle(|it| it.high)[0],
    }
}

#[cfg(test)]
mod tests {
    use super::Standout::{Above, Below};
    use super::*;

    fn among(estimates: &[f64], margin: f64) -> Vec<Option<Standout>> {
        let figures = estimates.iter().map(|&it| Estimate::around(it, margin));
        Standout::among(&figures.collect_vec(), 0.02)
    }

    #[test]
    fn one_strong_figure_makes_no_other_weak() {
        assert_eq!(among(&[0.1, 0.9, 0.1], 0.001), [None, Some(Above), None]);
        assert_eq!(among(&[0.1, 0.9, 0.1, -0.2], 0.001), [None, Some(Above), None, Some(Below)]);
    }

    #[test]
    fn an_even_figure_is_not_strong_for_beating_weak_ones() {
        let found = among(&[0.52, 0.31, -0.02, -0.13, -0.29, -0.39], 0.001);
        assert_eq!(found[..4], [Some(Above), Some(Above), None, Some(Below)]);
        assert_eq!(among(&[0.52, 0.31, 0.01, -0.16, -0.29, -0.39], 0.001)[2], None);
    }

    #[test]
    fn two_figures_are_held_against_each_other_and_one_against_0() {
        assert_eq!(among(&[0.1, 0.3], 0.09), [Some(Below), Some(Above)]);
        assert_eq!(among(&[0.1, 0.3], 0.11), [None, None]);
        assert_eq!([among(&[-0.1], 0.09), among(&[-0.1], 0.11)], [[Some(Below)], [None]]);
        assert_eq!(among(&[], 0.1), []);
    }

    #[test]
    fn a_clear_gap_may_be_too_small_to_matter() {
        assert_eq!(among(&[0.0, 0.0, 0.019], 0.0001), [None; 3]);
    }
}
