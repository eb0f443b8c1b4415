//! Estimates and their intervals, from counts. Nothing here reads a table.

mod accumulator;
mod bounds;
mod confidence;
mod exact;
mod histogram;
mod moments;
mod needed;
mod paired;
mod per_game;
mod power_sums;
mod ratings;
mod ratio;
mod reading;
mod sample;
mod share;
mod shift;
mod tally;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use accumulator::{Accumulator, LengthCount};
pub(crate) use bounds::Bounds;
pub(crate) use confidence::Confidence;
pub(crate) use exact::{Exact, ROUNDING};
pub(crate) use histogram::Histogram;
pub use ludometer_sim::study::Estimate;
pub(crate) use moments::Moments;
pub(crate) use needed::{games_needed, margin_wanted};
pub(crate) use paired::{PairedDifference, Pairs, holm};
pub(crate) use per_game::{ratio_of_totals, share_of_totals};
pub(crate) use ratings::{Elo, Ratings, Seating};
pub(crate) use ratio::{Ratio, Term};
pub use reading::MAX_UNFINISHED;
pub(crate) use reading::{Reading, largest, largest_distance};
pub(crate) use sample::Sample;
pub(crate) use share::rate;
pub(crate) use shift::Shift;
pub use tally::TallyFigures;
pub(crate) use tally::{TallySums, TallyTotals};
pub use totals::Totals;
