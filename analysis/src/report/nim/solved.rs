//! A grid beside its theory.

use ludometer_sim::solver::Value;

use crate::chart::{Axis, Cell, Grid};
use crate::report::case::{Case, GroupFigures};
use crate::report::layout;
use crate::text::Unit;

/// A grid, with the result of perfect play from each of its cells.
pub(super) struct Solved<'s> {
    pub entry: &'s GroupFigures<'s>,
    pub values: Vec<Option<Value>>,
}

/// Seat 1's win rate in `grids`, which have the same axes, with the panels of each under its `title`.
pub(super) fn side_by_side(
    grids: &[&Solved],
    title: impl Fn(&Solved) -> String,
    cell: impl Fn(&Case, Option<Value>) -> Cell,
) -> Grid {
    let mut each = grids.iter().map(|it| {
        let value = Axis::new("Win rate of seat 1", Unit::Percent);
        let cell = |index| cell(&it.entry.cases[index], it.values[index]);
        let mut grid = layout::grid(it.entry, value, Some(0.5), cell);
        grid.panels.iter_mut().for_each(|panel| panel.title += &title(it));
        grid
    });
    let mut first = each.next().expect("a chart has a grid");
    first.panels.extend(each.flat_map(|it| it.panels));
    first
}
