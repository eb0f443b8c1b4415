//! A grid beside its theory.

use ludometer_sim::solver::Value;

use crate::chart::Axis;
use crate::report::case::GroupFigures;
use crate::text::Unit;

/// A grid, with the result of perfect play from each of its cells.
pub(super) struct Solved<'s> {
    pub entry: &'s GroupFigures<'s>,
    pub values: Vec<Option<Value>>,
}

pub(super) fn win_rate_axis() -> Axis {
    Axis::new("Win rate of seat 1", Unit::Percent)
}
