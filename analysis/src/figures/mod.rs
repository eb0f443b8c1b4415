//! The figures of each matchup, from which the answers and the summary are made.

mod exact;
pub(crate) mod feel;
mod matchup;
mod pooled;
mod quantiles;

pub use matchup::Figures;
pub(crate) use pooled::Pooled;
