//! A metric that is followed across several matchups, whose sides may differ.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use crate::figures::Figures;
use crate::text::Wording;

/// A metric, with the words that are true of it in all of some matchups.
pub(crate) struct Measure {
    pub metric: Metric,
    pub wording: Wording,
    /// Whether it is the win rate, which only a single side has.
    pub is_win_rate: bool,
}

impl Measure {
    /// `metric`, in `all` these matchups.
    pub(crate) fn new(metric: Metric, all: &[&Figures]) -> Self {
        if matches!(metric, Metric::Score(0)) && !all.iter().any(|it| it.has_rivals()) {
            return Self::win_rate();
        }
        let wording = match all.iter().map(|it| it.sides()).all_equal_value() {
            Ok(sides) => Wording::among(&metric, sides),
            Err(_) => Wording::of(&metric),
        };
        Self { metric, wording, is_win_rate: false }
    }

    fn win_rate() -> Self {
        let metric = Metric::Score(0);
        let wording = Wording::among(&metric, Sides::single(1));
        Self { metric, wording, is_win_rate: true }
    }

    /// Those that sum up `all`, the chief one first.
    pub(crate) fn usual(all: &[&Figures]) -> Vec<Self> {
        let given = |metric, has: fn(&Figures) -> bool| {
            all.iter().any(|it| has(it)).then(|| Self::new(metric, all))
        };
        let usual = [
            given(Metric::Imbalance, Figures::needs_every_score),
            given(Metric::FirstMoveAdvantage, Figures::has_rivals),
            all.iter().any(|it| it.has_win_rate()).then(Self::win_rate),
            given(Metric::MeanPoints, |it| it.points.is_some()),
            Some(Self::new(Metric::MeanTurns, all)),
        ];
        usual.into_iter().flatten().collect()
    }

    /// Whether a matchup with these `figures` has it.
    pub(crate) fn applies_to(&self, figures: &Figures) -> bool {
        self.metric.exists_with(figures.sides()) && !(self.is_win_rate && figures.has_rivals())
    }

    /// The verb for `one` or for `several`, whichever agrees with its name.
    pub(crate) fn verb<'v>(&self, one: &'v str, several: &'v str) -> &'v str {
        if self.metric == Metric::MeanPoints { several } else { one }
    }
}
