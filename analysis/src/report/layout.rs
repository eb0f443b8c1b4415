//! A grid's cells, arranged as a curve or as heat maps.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_sim::study::{Axis, ShortPaths};

use crate::chart::{self, Cell, Grid, Panel, Steps};
use crate::document::{Text, code, text};
use crate::report::case::{Case, GroupFigures};
use crate::report::words;

fn steps(axis: &Axis) -> Steps {
    let paths = ShortPaths::of(&axis.values);
    Steps::new(&axis.label, axis.values.iter().map(|value| paths.apply(value)))
}

/// The two longest axes span each map, so that the panels are few. `cell` is given a case's place.
pub(super) fn grid(
    entry: &GroupFigures,
    value: chart::Axis,
    reference: Option<f64>,
    cell: impl Fn(usize) -> Cell,
) -> Grid {
    let mut others = entry.axes();
    others.sort_by_key(|(_, axis)| axis.values.len());
    let mut spanning = others.split_off(others.len().saturating_sub(2));
    others.sort_by_key(|&(place, _)| place);
    // Numbers are short, so they go across; names are easier to read down the side.
    spanning.sort_by_key(|&(place, axis)| (steps(axis).numbers().is_some(), place));
    let ((across, x), down) = (spanning.pop().expect("a grid has an axis"), spanning.pop());

    let mut panels: BTreeMap<Vec<usize>, Panel> = BTreeMap::new();
    for (index, case) in entry.cases.iter().enumerate() {
        let at = &case.matchup.cell;
        let key = others.iter().map(|&(place, _)| at[place]).collect();
        let panel = panels.entry(key).or_insert_with(|| Panel {
            title: others
                .iter()
                .map(|&(place, it)| format!("{}={}", it.label, it.values[at[place]]))
                .map(|setting| case.matchup.short_paths.apply(&setting))
                .join(", "),
            cells: vec![Cell::default(); x.values.len() * down.map_or(1, |it| it.1.values.len())],
        });
        panel.cells[down.map_or(0, |it| at[it.0]) * x.values.len() + at[across]] = cell(index);
    }
    let (y, panels) = (down.map(|it| steps(it.1)), panels.into_values().collect());
    Grid { x: steps(x), y, value, reference, marks: "Exact", panels }
}

/// The settings that make a cell, as users would write them.
pub(super) fn settings(case: &Case) -> String {
    words::short(&case.matchup.short_paths.apply(&case.group.cell_of(case.matchup)))
}

/// A subheading, which names the cell if `case` is one.
pub(super) fn heading(topic: &str, case: &Case) -> Text {
    if case.matchup.cell.is_empty() {
        topic.into()
    } else {
        text![topic, " with ", code(settings(case))]
    }
}
