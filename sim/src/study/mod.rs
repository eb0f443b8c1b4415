//! Studies: from what users write, a [`Plan`], to a [`Study`] that is spelled out in full.

pub mod check;
mod consistency;
mod decimal;
mod default_games;
mod estimate;
mod file;
mod grid;
mod group;
pub mod input;
mod label;
mod limits;
mod matchup;
mod metric;
mod model;
mod plan;
mod question;

mod requirement;
mod resolve;
mod search;
mod seating;
mod settings;
mod vary;

pub use estimate::Estimate;
pub use group::{Axis, Group, Skipped};
pub use limits::{DEFAULT_MAX_TURNS, MAX_GAMES, MAX_MATCHUPS, MAX_TURNS};
pub use matchup::Matchup;
pub use metric::{Metric, Quantile, Tolerances};
pub use model::Study;
pub use plan::{Entry, Plan};
pub use question::Question;
pub use requirement::Requirement;
pub use settings::{Settings, margin_of, parse_games, parse_max_turns, parse_seed};
