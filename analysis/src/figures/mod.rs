//! The figures of each matchup, from which the answers and the summary are made.

mod exact;
pub(crate) mod feel;
mod matchup;
mod pooled;

pub use matchup::{Figures, Quantiles};
pub use pooled::{BotScore, Pooled};
