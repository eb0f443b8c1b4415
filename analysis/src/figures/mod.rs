//! The figures of each matchup, from which the answers and the summary are made.

pub(crate) mod feel;
mod matchup;
mod moves;
mod pooled;

pub use matchup::Figures;
pub(crate) use pooled::Pooled;
