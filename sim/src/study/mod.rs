//! Studies: from what users write, a [`Plan`], to a [`Study`] that is spelled out in full.

mod changes;
pub mod check;
mod consistency;
mod estimate;
mod file;
mod grid;
mod group;
pub mod input;
mod label;
mod matchup;
mod metric;
mod model;
mod named;
mod paths;
mod plan;
mod question;
mod request;
mod requirement;
mod resolve;
mod search;
mod seating;
mod settings;
mod vary;

pub use changes::{option_changes, shortened};
pub use estimate::{Estimate, ROUNDING};
pub use group::{Axis, BoardFile, Group, Skipped};
pub use matchup::Matchup;
pub use metric::{LengthUnit, Metric, Quantile};
pub use model::Study;
pub use paths::ShortPaths;
pub use plan::{Entry, Plan};
pub use question::Question;
pub use requirement::{
    Requirement, Tolerances, parse_requirements, parse_tolerance, tolerances_by_side,
};
pub use settings::{
    MAX_GAMES, MAX_TURNS, Settings, margin_of, parse_games, parse_max_turns, parse_seed,
};
