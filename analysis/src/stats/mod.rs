//! Estimates and their intervals, from counts. Nothing here reads a table.

mod accumulator;
mod bounds;
mod confidence;
mod distribution;
mod exact;
mod finish;
mod histogram;
mod items;
mod moments;
mod moves;
mod needed;
mod paired;
mod points;
mod power_sums;
mod ratings;
mod ratio;
mod reading;
mod real_sums;
mod refutation;
mod sample;
mod share;
mod shift;
mod standout;
mod tally;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use accumulator::{Accumulator, LengthCount};
pub(crate) use bounds::Bounds;
pub(crate) use confidence::Confidence;
pub(crate) use exact::Exact;
pub(crate) use finish::{Finish, Scorer};
pub(crate) use histogram::Histogram;
pub(crate) use items::{
    Holding, ItemFigures, ItemScore, ItemScores, ItemSums, ItemTable, Outcomes,
};
pub(crate) use ludometer_sim::study::{Estimate, ROUNDING};
pub(crate) use moments::Moments;
pub(crate) use moves::MoveFigures;
pub(crate) use needed::{games_needed, margin_wanted};
pub(crate) use paired::{PairedDifference, Pairs, holm};
pub(crate) use points::{PointColumns, PointFigures, PointScale, PointSums, mean_points};
pub(crate) use ratings::{Elo, Ratings, Seating};
pub(crate) use ratio::{Ratio, Term, ratio_of_totals, share_of_totals};
pub(crate) use reading::{MAX_UNFINISHED, Reading, largest};
pub(crate) use refutation::refutation;
pub(crate) use sample::Sample;
pub(crate) use share::rate;
pub(crate) use shift::Shift;
pub(crate) use standout::{Standout, median};
pub(crate) use tally::{TallyFigures, TallySums, TallyTotals};
pub(crate) use totals::Totals;
