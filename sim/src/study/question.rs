//! What a study asks of its games.

use serde::{Deserialize, Serialize};

use super::check::CheckResult;
use super::{Tolerances, Tune};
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
