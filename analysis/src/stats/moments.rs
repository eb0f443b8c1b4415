//! The mean of some lengths, with an interval that allows for their skew.

use super::{Confidence, Estimate};

/// The least skew that is assumed, for each unit of standard deviation ÷ mean.
///
/// A small sample mostly lacks its long games, and then shows too little skew. A gamma distribution
/// has 2, and a log-normal one at least 3.
const LEAST_SKEW: f64 = 3.0;

/// Some lengths, as far as their mean needs them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moments {
    pub(super) count: f64,
    pub(super) mean: f64,
    /// The sums of the squares and of the cubes of their distances from the mean.
    pub(super) squares: f64,
    pub(super) cubes: f64,
}

impl Moments {
    /// These lengths, and so many `copies` of another.
    pub(super) fn with(self, length: u32, copies: u64) -> Self {
        let (old, new, gap) = (self.count, copies as f64, f64::from(length) - self.mean);
        let count = old + new;
        if copies == 0 {
            return self;
        }
        // Pébay's formulas for joining two samples.
        let squares = gap * gap * old * new / count;
        Self {
            count,
            mean: self.mean + gap * (new / count),
            squares: self.squares + squares,
            cubes: self.cubes + gap * (squares * (old - new) - 3.0 * new * self.squares) / count,
        }
    }

    /// The sample standard deviation; `None` with fewer than two lengths.
    pub(super) fn sd(self) -> Option<f64> {
        (self.count > 1.0).then(|| (self.squares / (self.count - 1.0)).sqrt())
    }

    /// The mean, with an interval that stays from `shortest` to `longest`; `None` without a length.
    ///
    /// It is Student's interval, stretched on the side of the long tail by the first term of the
    /// statistic's Edgeworth expansion. It is never narrowed on the other side.
    pub(super) fn mean(
        self,
        [shortest, longest]: [u32; 2],
        confidence: Confidence,
    ) -> Option<Estimate> {
        let (estimate, root) = (self.mean, self.count.sqrt());
        let [down, up] = match self.sd() {
            None if self.count == 0.0 => return None,
            None => [f64::INFINITY; 2],
            Some(0.0) => [0.0; 2],
            Some(sd) => {
                let (t, skew) = (
                    confidence.t(self.count - 1.0),
                    root * self.cubes / (self.squares * self.squares.sqrt()),
                );
                let stretch = (2.0 * t * t + 1.0) / (6.0 * root * t);
                let skews = [(-skew).max(0.0), skew.max(LEAST_SKEW * sd / estimate)];
                skews.map(|skew| sd / root * t * libm::exp(skew * stretch))
            }
        };
        let (low, high) =
            ((estimate - down).max(shortest.into()), (estimate + up).min(longest.into()));
        Some(Estimate { estimate, low: low.min(estimate), high: high.max(estimate) })
    }
}
