//! The figures that `compare` and `check` judge.

use std::fmt;
use std::str::FromStr;

use ludometer_rules::text::{quoted, same_name, unknown};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A figure of a matchup that can be given a tolerance. `Display` gives its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    /// The first seat's score, less a fair share.
    FirstMoveAdvantage,
    /// The share of games that are drawn.
    DrawRate,
    /// The share of games that reach the cap on turns.
    UnfinishedRate,
    /// The mean length of the finished games.
    MeanTurns,
}

impl Metric {
    /// Every metric, in the order shown.
    pub const ALL: [Self; 4] =
        [Self::FirstMoveAdvantage, Self::DrawRate, Self::UnfinishedRate, Self::MeanTurns];

    /// Its name in flags, files and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstMoveAdvantage => "first_move_advantage",
            Self::DrawRate => "draw_rate",
            Self::UnfinishedRate => "unfinished_rate",
            Self::MeanTurns => "mean_turns",
        }
    }

    /// Reads the largest change in this metric that does not matter.
    pub fn parse_tolerance(self, text: &str) -> Result<f64> {
        let (most, remedy) = match self {
            Self::MeanTurns => (f64::MAX, "a number of turns, 0 or more"),
            _ => (1.0, "a share from 0 to 1, as 0.01 for one percentage point"),
        };
        let tolerance = text.trim().parse().ok().filter(|number| (0.0..=most).contains(number));
        tolerance.ok_or_else(|| {
            Error::input(format!(
                "the tolerance of {self} cannot be {}; give {remedy}",
                quoted(text)
            ))
        })
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|metric| same_name(metric.name(), text));
        found.ok_or_else(|| Error::input(unknown("metric", text, Self::ALL.map(Self::name))))
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
