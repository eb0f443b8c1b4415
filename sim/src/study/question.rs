//! What a study asks of its games.

use std::collections::BTreeMap;
use std::ops::Not;

use itertools::chain;
use serde::{Deserialize, Serialize};

use super::check::CheckResult;
use super::{Requirement, Target, Tolerances};
use crate::Bot;

/// What a study asks of its games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum Question {
    /// Who wins, and how long does it take?
    Run,
    /// How do the figures move with the options or the bots?
    Sweep,
    /// What is each move worth?
    Moves,
    /// How does each matchup differ from the first?
    Compare {
        /// The largest difference in each metric that does not matter, where the user gave one.
        tolerances: Tolerances,
    },
    /// Which cell of the grid is nearest to a target?
    Tune(Box<Tune>),
    /// How do the bots rank?
    Ladder {
        /// The bots, of which the first is rated 0.
        bots: Vec<Bot>,
    },
    /// Are the games those of the baseline?
    Check {
        /// Its result, once there is one. The games do not depend on it.
        #[serde(rename = "ruling")]
        result: Option<Box<CheckResult>>,
    },
}

impl Question {
    /// The command that asks it.
    pub fn command(&self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Sweep => "sweep",
            Self::Moves => "moves",
            Self::Compare { .. } => "compare",
            Self::Tune(_) => "tune",
            Self::Ladder { .. } => "ladder",
            Self::Check { .. } => "check",
        }
    }

    /// What it asks, if it is that of a `tune`.
    pub fn tune(&self) -> Option<&Tune> {
        if let Self::Tune(tune) = self { Some(tune) } else { None }
    }

    /// The command, with those of its flags that decide which games are played.
    pub(super) fn terms(&self) -> String {
        match self {
            Self::Tune(tune) => tune.command(),
            _ => self.command().to_owned(),
        }
    }
}

/// What a `tune` asks, and how far it has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tune {
    /// What the choice is to be nearest to.
    #[serde(default, skip_serializing_if = "Target::is_fairness")]
    pub target: Target,
    /// The limits that it must meet.
    pub requirements: Vec<Requirement>,
    /// The keys of the grid over which a candidate is held to its worst cell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub across: Vec<String>,
    /// The most games of a candidate.
    pub budget: u64,
    /// The most candidates that are tried, if the grid is searched and not played whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_candidates: Option<usize>,
    /// Whether it has ended.
    pub is_decided: bool,
    /// Whether exact values ended it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_exact: bool,
    /// For each cell of the choice: the figures of the rules as they stand, by their metrics' names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<BTreeMap<String, f64>>,
}

impl Tune {
    /// The command, with those of its flags that decide which games are played.
    fn command(&self) -> String {
        let target = (!self.target.is_fairness()).then(|| format!(" --target {}", self.target));
        let limits = self.requirements.iter().map(|limit| format!(" --require \"{limit}\""));
        let across = self.across.iter().map(|key| format!(" --across {key}"));
        let most = self.most_candidates.map(|most| format!(" --candidates {most}"));
        chain!(["tune".to_owned()], target, limits, across, most).collect()
    }
}
