//! Estimates and their intervals, from counts. Nothing here reads a table.

mod accumulator;
mod confidence;
mod needed;
mod paired;
mod ratings;
mod ratio;
mod sample;
mod share;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use accumulator::Accumulator;
pub use accumulator::LengthCount;
pub use confidence::Confidence;
pub use ludometer_sim::study::Estimate;
pub(crate) use needed::{games_needed, margin_wanted};
pub(crate) use paired::{PairedDifference, Pairs, holm};
pub(crate) use ratings::{Meeting, Ratings};
pub(crate) use ratio::{Ratio, Term};
pub(crate) use sample::Sample;
pub(crate) use share::rate;
pub use totals::{Bounds, Totals};
