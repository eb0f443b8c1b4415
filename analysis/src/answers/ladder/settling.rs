//! Whether the first-move advantage has stopped moving with skill.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::study::Metric;

use super::rating::{Rating, rungs};
use crate::answers::phrases::whole_phrase;
use crate::figures::Figures;
use crate::stats::{Bounds, Confidence, Shift};
use crate::text::{Unit, side_noun};

/// Advantages that are no further apart than this count as one.
const TOLERANCE: f64 = 0.02;
/// How many weaker bots must agree with the strongest, where perfect play is unknown.
const RUNNERS_UP: usize = 2;
const ADVANTAGE: Metric = Metric::FirstMoveAdvantage;

/// The strongest bot's advantage, held against what it should equal.
pub(super) struct Settling<'a> {
    pub(super) verdict: Option<bool>,
    top: &'a Figures,
    perfect: Option<f64>,
    /// The next strongest bots' games; none if perfect play is known.
    runners_up: Vec<&'a Figures>,
}

impl<'a> Settling<'a> {
    /// `None` unless every bot has a rating, for the strongest is otherwise unknown.
    pub(super) fn of(
        ratings: &[Rating],
        figures: &'a [Figures],
        perfect: Option<f64>,
        confidence: Confidence,
    ) -> Option<Self> {
        let own = |place: usize| {
            let Rating { elo, budget, self_play, .. } = &ratings[place];
            self_play.filter(|_| elo.is_some() || budget.is_some()).map(|it| &figures[it])
        };
        let falling: Vec<&Figures> =
            rungs(ratings).into_iter().rev().map(own).collect::<Option<_>>()?;
        let (&top, weaker) = falling.split_first()?;
        let runners_up = weaker
            .iter()
            .copied()
            .take(if perfect.is_some() { 0 } else { RUNNERS_UP })
            .collect_vec();
        let verdict = match perfect {
            Some(perfect) => top.read(&ADVANTAGE).and_then(|it| is_near(it.range(), perfect)),
            None => agrees(top, &runners_up, confidence),
        };
        Some(Self { verdict, top, perfect, runners_up })
    }

    pub(super) fn sentence(&self) -> String {
        let gives = |it: &Figures| match it.first_move_advantage {
            None => format!("{} finishes no game", it.bot_labels[0]),
            advantage => {
                format!("{} gives {}", it.bot_labels[0], Unit::Points.with_interval(advantage))
            }
        };
        let all = || [self.top].into_iter().chain(self.runners_up.iter().copied());
        let perfect =
            self.perfect.map(|it| format!("perfect play gives {}", Unit::Points.exact(it)));
        let figures = whole_phrase(all().map(gives).chain(perfect));
        let tolerance = format!("{} percentage points", 100.0 * TOLERANCE);
        match self.verdict {
            Some(true) if self.perfect.is_some() => {
                format!("The advantage has settled to within {tolerance}: {figures}.")
            }
            Some(true) => format!(
                "The advantage has settled to within {tolerance} among these bots, though \
                 stronger ones may move it again: {figures}."
            ),
            Some(false) => format!("The advantage has not settled: {figures}."),
            None => {
                let remedy = if all().any(|it| it.is_cut_short()) {
                    "Too many games went unfinished to tell"
                } else if self.perfect.is_none() && self.runners_up.len() < RUNNERS_UP {
                    "It takes three bots to show that it has"
                } else {
                    "More --games would narrow the intervals"
                };
                format!(
                    "It is not shown whether the advantage has settled to within {tolerance}: \
                     {figures}. {remedy}."
                )
            }
        }
    }
}

/// Whether all of `range` is near `value`, or none of it.
fn is_near(range: Bounds, value: f64) -> Option<bool> {
    let gap = Bounds { low: range.low - value, high: range.high - value };
    if gap.is_beyond(TOLERANCE) { Some(false) } else { gap.is_within(TOLERANCE).then_some(true) }
}

fn agrees(top: &Figures, runners_up: &[&Figures], confidence: Confidence) -> Option<bool> {
    let is_near_at = |confidence| {
        runners_up.iter().map(move |it| {
            let shift = Shift::of_samples(&ADVANTAGE, [&it.sample, &top.sample], confidence);
            is_near(shift?.range(), 0.0)
        })
    };
    // One gap is enough for a no, so chance has a try at each.
    if is_near_at(confidence.shared_among(runners_up.len())).contains(&Some(false)) {
        return Some(false);
    }
    (runners_up.len() == RUNNERS_UP && is_near_at(confidence).all(|it| it == Some(true)))
        .then_some(true)
}

/// The value of a game of two sides, given its first-move `advantage` and its `sides`.
pub(super) fn perfect_play(advantage: f64, sides: Sides) -> String {
    let side = side_noun([sides]);
    let [first, second] = ["starts", "goes second"].map(|it| format!("the {side} that {it}"));
    let result = match advantage {
        0.5 => format!("{first} wins"),
        -0.5 => format!("{second} wins"),
        0.0 => format!("neither {side} is ahead"),
        _ => format!("{first} scores {}", Unit::Percent.exact(0.5 + advantage)),
    };
    format!(
        "With perfect play {result}: a first-move advantage of {} percentage points.",
        Unit::Points.exact(advantage)
    )
}

#[cfg(test)]
#[test]
fn a_range_is_near_only_if_all_of_it_is() {
    let verdict = |low, high| is_near(Bounds { low, high }, 0.5);
    assert_eq!(verdict(0.485, 0.5), Some(true));
    assert_eq!(verdict(0.47, 0.49), None);
    assert_eq!(verdict(0.4, 0.479), Some(false));
    assert_eq!(verdict(0.521, 0.6), Some(false));
}
