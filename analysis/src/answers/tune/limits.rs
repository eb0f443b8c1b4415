//! The limits that a candidate must meet.

use std::fmt;
use std::str::FromStr;

use ludometer_rules::text::{quoted, same_name, unknown};
use ludometer_sim::study::Metric;
use ludometer_sim::{Error, Result};

use super::sample::Sample;
use crate::stats::{Confidence, Estimate};

/// The share of its games that a candidate may draw or leave unfinished, by default.
const MAX_UNDECIDED: f64 = 0.5;

/// What a limit is on.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Figure {
    Metric(Metric),
    Shortest,
    /// The length that this percentage of the games do not pass.
    Percentile(u64),
    Longest,
    /// The draws and the unfinished games together.
    Undecided,
}

/// The figures that users may limit, beside the metrics.
const LENGTHS: [(&str, Figure); 4] = [
    ("turns_min", Figure::Shortest),
    ("turns_median", Figure::Percentile(50)),
    ("turns_p95", Figure::Percentile(95)),
    ("turns_max", Figure::Longest),
];

/// Each sign is listed before any that it starts with.
const SIGNS: [&str; 4] = ["<=", ">=", "<", ">"];

/// A bound on one figure. `Display` gives its canonical spelling.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Limit {
    name: &'static str,
    figure: Figure,
    sign: &'static str,
    bound: f64,
}

impl Limit {
    /// The limits that were `written`, and the default on whatever they leave open.
    pub(super) fn all(written: &[String]) -> Result<Vec<Self>> {
        let mut limits: Vec<Self> = written.iter().map(|it| it.parse()).collect::<Result<_>>()?;
        let is_lifted = |metric| {
            limits.iter().any(|it| it.figure == Figure::Metric(metric) && it.bound >= MAX_UNDECIDED)
        };
        let only = |metric: Metric| Some((metric.name(), Figure::Metric(metric)));
        let default = match (is_lifted(Metric::DrawRate), is_lifted(Metric::UnfinishedRate)) {
            (false, false) => Some(("draw_rate+unfinished_rate", Figure::Undecided)),
            (true, false) => only(Metric::UnfinishedRate),
            (false, true) => only(Metric::DrawRate),
            (true, true) => None,
        };
        let bound = MAX_UNDECIDED;
        limits.extend(default.map(|(name, figure)| Self { name, figure, sign: "<=", bound }));
        Ok(limits)
    }

    /// Whether the sample's own figure is within it.
    pub(super) fn is_met(&self, sample: &Sample<'_>, confidence: Confidence) -> bool {
        self.measure(sample, confidence).is_some_and(|it| self.allows(it.estimate))
    }

    /// Whether more games might yet meet it.
    pub(super) fn may_be_met(&self, sample: &Sample<'_>, confidence: Confidence) -> bool {
        self.measure(sample, confidence)
            .is_none_or(|it| self.allows(it.low) || self.allows(it.high))
    }

    fn allows(&self, value: f64) -> bool {
        match self.sign {
            "<=" => value <= self.bound,
            ">=" => value >= self.bound,
            "<" => value < self.bound,
            _ => value > self.bound,
        }
    }

    /// The figure, with every unfinished game as endless, and where more games could take it.
    fn measure(&self, sample: &Sample<'_>, confidence: Confidence) -> Option<Estimate> {
        let (totals, endless) = (sample.totals, f64::INFINITY);
        let games = Some(totals.games).filter(|&games| games > 0)?;
        let ranked = |rank| Estimate::around(sample.length_at(rank), 0.0);
        match self.figure {
            Figure::Metric(Metric::MeanTurns) if totals.unfinished > 0 => Some(ranked(games)),
            Figure::Metric(metric) => totals.metric(metric, sample.max_turns, confidence),
            Figure::Undecided => {
                Estimate::rate(totals.draws + totals.unfinished, games, confidence)
            }
            Figure::Shortest => Some(Estimate { low: 0.0, ..ranked(1) }),
            Figure::Longest => Some(Estimate { high: endless, ..ranked(games) }),
            Figure::Percentile(percent) => {
                let rank = (games * percent).div_ceil(100);
                let share = Estimate::rate(rank, games, confidence)?;
                let [low, high] = [share.low, share.high].map(|it| (it * games as f64) as u64);
                let (low, high) = (sample.length_at(low), sample.length_at(high + 1));
                Some(Estimate { low, high, ..ranked(rank) })
            }
        }
    }
}

impl FromStr for Limit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = SIGNS.into_iter().find_map(|sign| Some((sign, text.split_once(sign)?)));
        let Some((sign, (name, bound))) = parts else {
            return Err(Error::input(format!(
                "{} is not a limit; write a figure, one of <=, >=, < and >, and a number, in quotes: \
                 --require \"turns_p95<=60\"",
                quoted(text)
            )));
        };
        let metrics = Metric::ALL.map(|metric| (metric.name(), Figure::Metric(metric)));
        let known = || LENGTHS.into_iter().chain(metrics);
        let (name, figure) = known()
            .find(|(known, _)| same_name(known, name.trim()))
            .ok_or_else(|| Error::input(unknown("figure", name.trim(), known().map(|it| it.0))))?;
        let (range, remedy) = match figure {
            Figure::Metric(Metric::FirstMoveAdvantage) => {
                (-1.0..=1.0, "a share from -1 to 1, as 0.01 for one percentage point")
            }
            Figure::Metric(Metric::DrawRate | Metric::UnfinishedRate) => {
                (0.0..=1.0, "a share from 0 to 1, as 0.1 for 10%")
            }
            _ => (0.0..=f64::from(u32::MAX), "a number of turns"),
        };
        match bound.trim().parse().ok().filter(|bound| range.contains(bound)) {
            Some(bound) => Ok(Self { name, figure, sign, bound }),
            None => Err(Error::input(format!(
                "{name} cannot be limited to {}; give {remedy}",
                quoted(bound.trim())
            ))),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.name, self.sign, self.bound)
    }
}
