//! The mean of some lengths or amounts, with an interval that allows for their skew.

use super::{Confidence, Estimate};

/// The least skew that is assumed, for each unit of standard deviation ÷ mean.
///
/// A small sample mostly lacks its long games, and then shows too little skew. A gamma distribution
/// has 2, and a log-normal one at least 3.
const LEAST_SKEW: f64 = 3.0;

/// Some values, as far as their mean needs them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moments {
    pub(crate) count: f64,
    pub(crate) mean: f64,
    /// The sums of the squares and of the cubes of their distances from the mean.
    pub(crate) squares: f64,
    pub(crate) cubes: f64,
    /// Whether some value is known to be below 0.
    pub(crate) has_negatives: bool,
}

impl Moments {
    /// These lengths, and so many `copies` of another.
    pub(super) fn with(self, length: u32, copies: u64) -> Self {
        self.joined(Self { count: copies as f64, mean: length.into(), ..Self::default() })
    }

    /// These values and the `other`s, by Pébay's formulas.
    pub(super) fn joined(self, other: Self) -> Self {
        let (old, new, gap) = (self.count, other.count, other.mean - self.mean);
        let count = old + new;
        if new == 0.0 {
            return self;
        }
        let between = gap * gap * old * new / count;
        let lean = between * (old - new) - 3.0 * new * self.squares + 3.0 * old * other.squares;
        Self {
            count,
            mean: self.mean + gap * (new / count),
            squares: self.squares + other.squares + between,
            cubes: self.cubes + other.cubes + gap * lean / count,
            has_negatives: self.has_negatives || other.has_negatives,
        }
    }

    /// These values, were they so many `times` as many.
    pub(super) fn grown(self, times: f64) -> Self {
        let Self { count, squares, cubes, .. } = self;
        Self { count: count * times, squares: squares * times, cubes: cubes * times, ..self }
    }

    /// The sample standard deviation; `None` with fewer than two lengths.
    pub(super) fn sd(self) -> Option<f64> {
        (self.count > 1.0).then(|| (self.squares / (self.count - 1.0)).sqrt())
    }

    /// The mean length, with an interval that stays from `shortest` to `longest`.
    pub(super) fn mean_length(
        self,
        [shortest, longest]: [u32; 2],
        confidence: Confidence,
    ) -> Option<Estimate> {
        Some(self.within(self.margins(LEAST_SKEW, confidence)?, [shortest.into(), longest.into()]))
    }

    /// The mean length for a verdict, which allows for games unlike any that were seen.
    pub(super) fn wary_mean_length(self, longest: u32, confidence: Confidence) -> Option<Estimate> {
        let margins =
            self.margins(LEAST_SKEW, confidence)?.map(|it| it.max(self.unseen(confidence)));
        Some(self.within(margins, [0.0, longest.into()]))
    }

    /// The mean of amounts that have no natural limits; `None` with fewer than two.
    pub(super) fn mean_amount(self, confidence: Confidence) -> Option<Estimate> {
        let margins = self.margins(0.0, confidence).filter(|_| self.count > 1.0)?;
        Some(self.within(margins.map(|it| it.max(self.unseen(confidence))), [f64::MIN, f64::MAX]))
    }

    /// Their `mean` as it is reported: its interval stops at 0 unless some value was negative.
    ///
    /// Verdicts go by the whole interval, since a game that was not played may count less than 0.
    pub(super) fn floored(self, mean: Estimate) -> Estimate {
        let is_signed = self.has_negatives || mean.estimate < 0.0;
        if is_signed { mean } else { Estimate { low: mean.low.max(0.0), ..mean } }
    }

    /// How far the interval reaches down and up; `None` without a value.
    ///
    /// It is Student's, stretched on the side of the long tail by the first term of the statistic's
    /// Edgeworth expansion. It is never narrowed on the other side.
    fn margins(self, least_skew: f64, confidence: Confidence) -> Option<[f64; 2]> {
        let sd = match self.sd() {
            None => return (self.count > 0.0).then_some([f64::INFINITY; 2]),
            Some(0.0) => return Some([0.0; 2]),
            Some(sd) => sd,
        };
        let (t, root) = (confidence.t(self.count - 1.0), self.count.sqrt());
        let skew = root * self.cubes / (self.squares * self.squares.sqrt());
        let stretch = (2.0 * t * t + 1.0) / (6.0 * root * t);
        let assumed = if least_skew > 0.0 { least_skew * sd / self.mean } else { 0.0 };
        Some(
            [(-skew).max(0.0), skew.max(assumed)].map(|it| sd / root * t * libm::exp(it * stretch)),
        )
    }

    /// The rule of three: what values too rare to have come up could add, if each is a mean away.
    fn unseen(self, confidence: Confidence) -> f64 {
        confidence.unseen_events() * self.mean.abs().max(1.0) / self.count
    }

    fn within(self, [down, up]: [f64; 2], [least, most]: [f64; 2]) -> Estimate {
        let (low, high) = ((self.mean - down).max(least), (self.mean + up).min(most));
        Estimate { estimate: self.mean, low: low.min(self.mean), high: high.max(self.mean) }
    }
}
