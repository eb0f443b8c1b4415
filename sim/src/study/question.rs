//! What a study asks of its games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a study asks of its games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum Question {
    /// Who wins, and how long does it take?
    Run,
    /// How do the figures move with the options or the bots?
    Sweep,
    /// How does each matchup differ from the first?
    Compare {
        /// The largest difference in each metric that does not matter, where the user gave one.
        tolerances: BTreeMap<String, f64>,
    },
    /// Which cell of the grid is fairest?
    Tune {
        /// The limits that it must meet, in their canonical spelling.
        requirements: Vec<String>,
        /// The most games of a candidate.
        budget: u64,
        /// Whether the race has ended.
        is_decided: bool,
    },
    /// How do the bots rank?
    Ladder {
        /// The bots, of which the first is rated 0.
        bots: Vec<String>,
    },
    /// Are the games those of the baseline?
    Check {
        /// The document of its verdict, once there is one. The games do not depend on it.
        ruling: Option<serde_json::Value>,
    },
}

impl Question {
    /// The command that asks it.
    pub fn command(&self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Sweep => "sweep",
            Self::Compare { .. } => "compare",
            Self::Tune { .. } => "tune",
            Self::Ladder { .. } => "ladder",
            Self::Check { .. } => "check",
        }
    }

    /// The command, with those of its flags that decide which games are played.
    pub(super) fn terms(&self) -> String {
        match self {
            Self::Tune { requirements, .. } => {
                let limits = requirements.iter().map(|limit| format!(" --require \"{limit}\""));
                format!("tune{}", limits.collect::<String>())
            }
            _ => self.command().to_owned(),
        }
    }
}
