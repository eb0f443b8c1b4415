//! A figure, with all that the unfinished games could make of it.

use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use super::{Bounds, Estimate, Scorer};

/// With a larger share of its games unfinished, the cap says too little of how long a side's games are.
pub(crate) const MAX_UNFINISHED: f64 = 0.01;

/// A metric of a sample, or its exact value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    /// The figure in which unfinished games have no score or length.
    pub(crate) finished: Option<Estimate>,
    /// With the unfinished games scored to make it least, or counted at the cap.
    pub(crate) least: Estimate,
    /// With them scored to make it most, or counted at the cap.
    pub(crate) most: Estimate,
    /// Whether it is a length that may be any amount more than that.
    pub(crate) may_be_longer: bool,
}

impl Reading {
    /// A figure that no unfinished game could move.
    pub(crate) fn settled(figure: Estimate) -> Self {
        Self { finished: Some(figure), least: figure, most: figure, may_be_longer: false }
    }

    /// A length, as it is among the `finished` games and with the rest `capped`.
    pub(super) fn length(
        finished: Option<Estimate>,
        capped: Estimate,
        may_be_longer: bool,
    ) -> Self {
        Self { finished, least: capped, most: capped, may_be_longer }
    }

    /// The mean points of the `finished` games. A share of `unfinished` ones might have given any.
    pub(super) fn points(finished: Estimate, unfinished: f64) -> Self {
        if unfinished <= MAX_UNFINISHED {
            return Self::settled(finished);
        }
        let [least, most] = [f64::NEG_INFINITY, f64::INFINITY].map(|it| Estimate::around(it, 0.0));
        Self { finished: Some(finished), least, most, may_be_longer: true }
    }

    /// A seat's score, the first-move advantage or the imbalance, from each `score` of these `sides`.
    pub(crate) fn of_scores(
        metric: &Metric,
        sides: Sides,
        score: impl Fn(Scorer) -> Option<Self>,
    ) -> Option<Self> {
        let gap = |scorer| Some(score(scorer)?.map(|it| it.shifted(-sides.fair_share())));
        match *metric {
            _ if !metric.exists_with(sides) => None,
            Metric::Score(seat) => score(Scorer::Seat(seat)),
            Metric::FirstMoveAdvantage => gap(Scorer::Starter),
            _ => {
                let gaps = sides.captains().map(|seat| gap(Scorer::Seat(seat.index())));
                Some(Self::largest_distance(&gaps.collect::<Option<Vec<_>>>()?))
            }
        }
    }

    pub(super) fn map(self, change: impl Fn(Estimate) -> Estimate) -> Self {
        let (least, most) = (change(self.least), change(self.most));
        Self { finished: self.finished.map(change), least, most, ..self }
    }

    /// The figure as it is reported: the finished games' estimate, in the interval that verdicts use.
    ///
    /// That stops where the unfinished games are counted at the cap, though they may go on.
    pub(crate) fn reported(&self) -> Option<Estimate> {
        Some(self.finished?.enclosing([self.least, self.most]))
    }

    /// Where its true value lies, whatever becomes of the unfinished games.
    pub(crate) fn range(&self) -> Bounds {
        self.span(|it| Bounds { low: it.low, high: it.high })
    }

    /// The part of that range which more games would not narrow.
    pub(crate) fn core(&self) -> Bounds {
        self.span(|it| Bounds::at(it.estimate))
    }

    fn span(&self, of: fn(Estimate) -> Bounds) -> Bounds {
        let span = self
            .finished
            .into_iter()
            .map(of)
            .fold(of(self.least).joined(of(self.most)), Bounds::joined);
        Bounds { high: if self.may_be_longer { f64::INFINITY } else { span.high }, ..span }
    }

    /// The highest or the lowest of some `shares`, whose intervals must all hold together.
    pub(super) fn extreme(shares: &[Self], is_highest: bool) -> Option<Self> {
        let pick = if is_highest { f64::max } else { f64::min };
        let among = |part: fn(&Self) -> Option<Estimate>| {
            shares.iter().filter_map(part).reduce(|a, b| Estimate {
                estimate: pick(a.estimate, b.estimate),
                low: pick(a.low, b.low),
                high: pick(a.high, b.high),
            })
        };
        let (least, most) = (among(|it| Some(it.least))?, among(|it| Some(it.most))?);
        Some(Self { finished: among(|it| it.finished), least, most, may_be_longer: false })
    }

    /// The highest of those less the lowest.
    pub(super) fn spread(shares: &[Self]) -> Option<Self> {
        if shares.len() == 1 {
            return Some(Self::settled(Estimate::around(0.0, 0.0)));
        }
        let (top, bottom) = (Self::extreme(shares, true)?, Self::extreme(shares, false)?);
        let gap = |top, bottom| largest([by_margins(bottom, top)]);
        Some(Self {
            finished: top.finished.zip(bottom.finished).map(|(top, bottom)| gap(top, bottom)),
            least: gap(top.least, bottom.most),
            most: gap(top.most, bottom.least),
            may_be_longer: false,
        })
    }

    /// How far it is from `value`.
    pub(crate) fn distance_from(self, value: f64) -> Self {
        Self::largest_distance(&[self.map(|it| it.shifted(-value))])
    }

    /// The largest distance from 0 among `gaps`, whose intervals must all hold together.
    fn largest_distance(gaps: &[Self]) -> Self {
        let finished: Option<Vec<Estimate>> = gaps.iter().map(|gap| gap.finished).collect();
        let nearest = gaps.iter().map(|Self { least, most, .. }| Estimate {
            estimate: least.estimate.max(-most.estimate).max(0.0),
            low: least.low.max(-most.high),
            high: least.high.max(-most.low),
        });
        Self {
            finished: finished.map(largest_distance),
            least: largest(nearest),
            most: largest_distance(gaps.iter().flat_map(|gap| [gap.least, gap.most])),
            may_be_longer: false,
        }
    }
}

/// The largest distance from 0 among `gaps`, whose intervals must all hold together.
fn largest_distance(gaps: impl IntoIterator<Item = Estimate>) -> Estimate {
    largest(gaps.into_iter().map(|Estimate { estimate, low, high }| Estimate {
        estimate: estimate.abs(),
        low: low.max(-high),
        high: high.max(-low),
    }))
}

/// `now` less `was`, in an interval that holds wherever both of theirs do.
pub(super) fn by_margins(was: Estimate, now: Estimate) -> Estimate {
    Estimate {
        estimate: now.estimate - was.estimate,
        low: now.low - was.high,
        high: now.high - was.low,
    }
}

/// The largest of `figures` and 0.
pub(crate) fn largest(figures: impl IntoIterator<Item = Estimate>) -> Estimate {
    figures.into_iter().fold(Estimate::around(0.0, 0.0), |most, it| Estimate {
        estimate: most.estimate.max(it.estimate),
        low: most.low.max(it.low),
        high: most.high.max(it.high),
    })
}
