//! How far a figure has moved between two sets of games, whatever becomes of the unfinished ones.

use ludometer_sim::study::Metric;

use super::reading::{MAX_UNFINISHED, by_margins};
use super::{Bounds, Confidence, Estimate, Exact, Reading, Sample};

/// One figure less another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shift {
    /// Between the figures of the finished games.
    pub(crate) finished: Estimate,
    /// With the unfinished games scored to make it least, or counted at the cap.
    pub(crate) least: Estimate,
    /// With them scored to make it most, or counted at the cap.
    pub(crate) most: Estimate,
    /// For the earlier side and the later, whether its games may be any amount longer than that.
    pub(crate) may_be_longer: [bool; 2],
}

impl Shift {
    /// `now` less `was`, which are taken to be independent. `None` unless both have the figure.
    pub(crate) fn of_samples(
        metric: &Metric,
        [was, now]: [&Sample; 2],
        confidence: Confidence,
    ) -> Option<Self> {
        let unfinished = [was, now].map(|it| it.totals.unfinished_share());
        // The errors of an extreme and of a quantile are far from normal, so theirs are added whole.
        let (subtract, confidence): (fn(_, _) -> _, _) = match Self::is_of_means(metric) {
            true => (by_variances, confidence),
            false => (by_margins, confidence.shared_among(2)),
        };
        Self::new(
            metric,
            [was.read(metric, confidence)?, now.read(metric, confidence)?],
            unfinished,
            subtract,
        )
    }

    /// `now` less `was`. `None` unless both have the figure.
    pub(crate) fn of_exact(metric: &Metric, [was, now]: [&Exact; 2]) -> Option<Self> {
        Self::new(
            metric,
            [was.read(metric)?, now.read(metric)?],
            [was, now].map(Exact::unfinished),
            by_margins,
        )
    }

    /// Whether `metric` is a mean over games, so that its differences are near enough to normal.
    pub(crate) fn is_of_means(metric: &Metric) -> bool {
        use Metric::{EveryItem, Imbalance, Spread};
        metric.quantile().is_none() && !matches!(metric, Imbalance | Spread(_) | EveryItem { .. })
    }

    fn new(
        metric: &Metric,
        [was, now]: [Reading; 2],
        unfinished: [f64; 2],
        subtract: fn(Estimate, Estimate) -> Estimate,
    ) -> Option<Self> {
        // Too few games leave a quantile's interval without an upper end.
        let open_ended = |it: Reading| {
            it.map(|figure| match it.may_be_longer && metric.quantile().is_some() {
                true => Estimate { high: figure.high.max(u32::MAX.into()), ..figure },
                false => figure,
            })
        };
        let [earlier, later] = match metric {
            Metric::MeanPoints => [was.finished?, now.finished?].map(Reading::settled),
            _ => [was, now].map(open_ended),
        };
        let finished = subtract(was.finished?, now.finished?);
        // Without unfinished games the three are one, which rounding must not hide.
        let counted = |it: Estimate| {
            if unfinished == [0.0; 2] { Estimate { estimate: finished.estimate, ..it } } else { it }
        };
        Some(Self {
            finished,
            least: counted(subtract(earlier.most, later.least)),
            most: counted(subtract(earlier.least, later.most)),
            may_be_longer: Self::open_ends(metric, unfinished),
        })
    }

    /// [`may_be_longer`](Self::may_be_longer), for sides with these shares of `unfinished` games.
    pub(crate) fn open_ends(metric: &Metric, unfinished: [f64; 2]) -> [bool; 2] {
        let are_many = unfinished.map(|share| !metric.is_share() && share > MAX_UNFINISHED);
        // Unfinished games might have given more points than the others, or fewer.
        if *metric == Metric::MeanPoints { [are_many.contains(&true); 2] } else { are_many }
    }

    /// Where its true value lies, whatever becomes of the unfinished games.
    pub(crate) fn range(&self) -> Bounds {
        let [earlier, later] = self.may_be_longer;
        Bounds {
            low: if earlier { f64::NEG_INFINITY } else { self.finished.low.min(self.least.low) },
            high: if later { f64::INFINITY } else { self.finished.high.max(self.most.high) },
        }
    }

    /// The difference in `metric` as it is reported, like a [`Reading`](Reading::reported).
    pub(crate) fn reported(&self, metric: &Metric) -> Estimate {
        // A quantile whose rank may fall on an unfinished game has no end to show.
        let is_endless = self.most.high - self.least.low > f64::from(u32::MAX / 2);
        match is_endless && metric.quantile().is_some() {
            true => self.finished,
            false => self.finished.enclosing([self.least, self.most]),
        }
    }

    /// Where it lies among the finished games.
    pub(crate) fn finished_range(&self) -> Bounds {
        Bounds { low: self.finished.low, high: self.finished.high }
    }

    /// The furthest that its interval reaches from its estimate.
    pub(crate) fn margin(&self) -> f64 {
        let reach = |Estimate { estimate, low, high }| (high - estimate).max(estimate - low);
        // A figure that unfinished games move has its own advice, so this is of the others.
        let is_unmoved = self.with_unfinished() == Bounds::at(self.finished.estimate);
        reach(self.finished).max(if is_unmoved { reach(self.least) } else { 0.0 })
    }

    /// The least and the most that the unfinished games make of the estimate.
    pub(crate) fn with_unfinished(&self) -> Bounds {
        Bounds { low: self.least.estimate, high: self.most.estimate }
    }

    /// Whether unfinished games are what leaves open a verdict against `tolerance`.
    ///
    /// They are if the finished games alone `would_decide`, or if no number of games would.
    pub(crate) fn hangs_on_unfinished(&self, tolerance: f64, would_decide: bool) -> bool {
        let Bounds { low, high } =
            self.with_unfinished().joined(Bounds::at(self.finished.estimate));
        self.may_be_longer.contains(&true) || high - low > tolerance || (high > low && would_decide)
    }
}

/// Adds the two samples' variances, as each one's own interval shows them on the side that counts.
/// For rates this is Newcombe's interval, which keeps its width when both are 0.
fn by_variances(was: Estimate, now: Estimate) -> Estimate {
    let estimate = now.estimate - was.estimate;
    let down = libm::hypot(was.high - was.estimate, now.estimate - now.low);
    let up = libm::hypot(was.estimate - was.low, now.high - now.estimate);
    Estimate { estimate, low: estimate - down, high: estimate + up }
}
