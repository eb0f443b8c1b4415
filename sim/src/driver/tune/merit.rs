//! How a search ranks candidates, by figures that were played or that a model foresees.

use super::space::Change;
use super::standing::{Figure, Standing};
use crate::study::{Metric, ROUNDING, Requirement, Target};

/// What changing an option at all counts for, where its whole range counts 1.
const COST_OF_A_CHANGE: f64 = 0.2;

/// What a search is after.
pub(super) struct Aim {
    pub(super) target: Target,
    pub(super) limits: Vec<Requirement>,
}

/// The lower, the better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Merit {
    /// How far it is beyond the limits, which come first.
    pub(super) excess: f64,
    pub(super) loss: f64,
}

impl Merit {
    pub(super) const WORST: Self = Self { excess: f64::INFINITY, loss: f64::INFINITY };
}

impl Aim {
    /// The merit of a candidate that was played.
    pub(super) fn of_standing(&self, standing: &Standing, change: Change, margin: f64) -> Merit {
        let parts = standing.figures.iter().flat_map(|it| it.parts.values().copied());
        let merit = self.merit(&standing.figures, &parts.collect::<Vec<_>>(), change, margin);
        // Unfinished games may break a limit that the figures meet.
        let qualifies = standing.meets_limits || standing.exact_miss.is_some();
        Merit { excess: merit.excess.max(if qualifies { 0.0 } else { ROUNDING }), ..merit }
    }

    /// The merit of these `figures`, if their `parts` in turn had such values, each known to within a `margin`.
    ///
    /// The worst miss alone would not see a step that mends all but one of many, so the mean counts
    /// too. A miss that chance could hide counts as none, and then the least `change` is best.
    pub(super) fn merit(
        &self,
        figures: &[Figure],
        mut parts: &[f64],
        change: Change,
        margin: f64,
    ) -> Merit {
        let (mut excess, mut worst, mut squares, mut cells) = (0.0, 0.0f64, 0.0, 0.0);
        for figure in figures {
            let own = parts.split_off(..figure.parts.len()).unwrap_or_default();
            let value = figure.value_with(own);
            let limits = self.limits.iter().filter(|limit| limit.metric == figure.metric);
            excess += limits.map(|limit| limit.excess(value)).sum::<f64>();
            if figure.metric == self.target.metric {
                let miss = (value - self.target.value).abs();
                worst = worst.max(miss);
                squares += self.scatter(own).unwrap_or(miss * miss);
                cells += 1.0;
            }
        }
        let miss = if cells > 0.0 {
            f64::midpoint(worst, (squares / cells).sqrt())
        } else {
            f64::INFINITY
        };
        let distance = COST_OF_A_CHANGE * change.options as f64 + change.size;
        Merit { excess, loss: miss.max(margin / 2.0) + (margin / 2.0 + ROUNDING) * distance }
    }

    /// The mean square of the misses of these `parts`, if the target is that they be equal.
    fn scatter(&self, parts: &[f64]) -> Option<f64> {
        let scale = match self.target.metric {
            _ if self.target.value != 0.0 => return None,
            Metric::Imbalance => 1.0,
            Metric::Spread(_) => 4.0,
            _ => return None,
        };
        let mean = parts.iter().sum::<f64>() / parts.len() as f64;
        Some(scale * parts.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / parts.len() as f64)
    }
}
