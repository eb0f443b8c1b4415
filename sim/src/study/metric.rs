//! The figures of a matchup that can be named: in tolerances, in requirements and in charts.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use ludometer_rules::text::{quoted, same_name, unknown};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// For each metric that has one, the largest change that does not matter.
pub type Tolerances = BTreeMap<Metric, f64>;

/// A figure of a matchup. `Display` gives its name, and `Ord` the order in which it is shown.
///
/// It is not `Copy`, so that a metric can carry a name that a title gives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Metric {
    /// The first seat's score, less a fair share.
    FirstMoveAdvantage,
    /// The share of games that are drawn.
    DrawRate,
    /// The share of games that reach the cap on turns.
    UnfinishedRate,
    /// The mean length of the finished games.
    MeanTurns,
    /// The length of the game at some rank.
    Turns(Quantile),
    /// The draws and the unfinished games together. Only `tune`'s default limit is on it.
    UndecidedRate,
    /// The score, over all rotations, of the bot that was given first. Only charts show it.
    FirstBotScore,
}

/// A place among games that are in order of length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantile {
    /// The shortest.
    Min,
    /// The length that this percentage of the games do not pass.
    Percentile(u8),
    /// The longest.
    Max,
}

impl Metric {
    /// The metrics that every matchup has, in the order shown.
    pub const BASIC: [Self; 4] =
        [Self::FirstMoveAdvantage, Self::DrawRate, Self::UnfinishedRate, Self::MeanTurns];

    /// Reads the name of a metric that is to have a tolerance.
    pub fn with_tolerance(name: &str) -> Result<Self> {
        Self::find(name, Self::BASIC.into_iter())
    }

    /// Reads the largest change in this metric that does not matter.
    pub fn parse_tolerance(&self, text: &str) -> Result<f64> {
        let (most, remedy) = match self.is_length() {
            true => (f64::MAX, "a number of turns, 0 or more"),
            false => (1.0, "a share from 0 to 1, as 0.01 for one percentage point"),
        };
        let tolerance = text.trim().parse().ok().filter(|number| (0.0..=most).contains(number));
        tolerance.ok_or_else(|| {
            Error::input(format!(
                "the tolerance of {self} cannot be {}; give {remedy}",
                quoted(text)
            ))
        })
    }

    /// Whether it says how long games last. Any other metric is a share of 1.
    pub fn is_length(&self) -> bool {
        matches!(self, Self::MeanTurns | Self::Turns(_))
    }

    fn find(name: &str, mut known: impl Iterator<Item = Self> + Clone) -> Result<Self> {
        let names: Vec<String> = known.clone().map(String::from).collect();
        let found = known.find(|metric| same_name(&metric.to_string(), name));
        found.ok_or_else(|| Error::input(unknown("metric", name, names.iter().map(String::as_str))))
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Quantile::{Max, Min, Percentile};
        let lengths = [Min, Percentile(50), Percentile(95), Max].map(Self::Turns);
        Self::find(text, lengths.into_iter().chain(Self::BASIC))
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstMoveAdvantage => f.write_str("first_move_advantage"),
            Self::DrawRate => f.write_str("draw_rate"),
            Self::UnfinishedRate => f.write_str("unfinished_rate"),
            Self::MeanTurns => f.write_str("mean_turns"),
            Self::Turns(quantile) => write!(f, "turns_{quantile}"),
            Self::UndecidedRate => f.write_str("draw_rate+unfinished_rate"),
            Self::FirstBotScore => f.write_str("first_bot_score"),
        }
    }
}

impl fmt::Display for Quantile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Min => f.write_str("min"),
            Self::Percentile(50) => f.write_str("median"),
            Self::Percentile(percent) => write!(f, "p{percent}"),
            Self::Max => f.write_str("max"),
        }
    }
}

impl From<Metric> for String {
    fn from(metric: Metric) -> Self {
        metric.to_string()
    }
}

impl TryFrom<String> for Metric {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}
