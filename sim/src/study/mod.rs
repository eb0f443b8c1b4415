//! Studies: from what users write, a [`Plan`], to a [`Study`] that is spelled out in full.

mod changes;
pub mod check;
mod consistency;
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
mod metric_support;
mod model;
mod paths;
mod plan;
mod question;
mod request;
mod requirement;
mod resolve;
mod seating;
mod settings;
mod target;
mod tolerance;
mod tuning;
mod vary;

pub use changes::{option_changes, shortened};
pub use estimate::{Estimate, ROUNDING};
pub(crate) use grid::Cells;
pub use group::{Axis, BoardFile, Group, Skipped};
pub(crate) use limits::MAX_MATCHUPS;
pub use limits::{MAX_GAMES, MAX_TURNS};
pub use matchup::Matchup;
pub use metric::{LengthUnit, Metric, Quantile, item_word};
pub use model::Study;
pub use paths::ShortPaths;
pub use plan::{Entry, Plan};
pub use question::{Question, Tune};
pub use requirement::{Requirement, parse_requirements};
pub(crate) use resolve::Resolver;
pub use settings::{
    Settings, margin_of, parse_candidates, parse_games, parse_max_turns, parse_seed,
};
pub use target::Target;
pub use tolerance::{Tolerances, parse_tolerance, tolerances_by_side};
