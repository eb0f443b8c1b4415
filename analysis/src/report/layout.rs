//! A grid's cells, arranged as a curve or as heat maps.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_sim::study::{Axis, ShortPaths};

use crate::chart::{Cell, Panel, Point, Steps};
use crate::document::{Text, code, text};
use crate::report::case::{Case, GroupFigures};
use crate::report::words;

fn steps(axis: &Axis) -> Steps {
    let paths = ShortPaths::of(&axis.values);
    Steps::new(&axis.label, axis.values.iter().map(|value| paths.apply(value)))
}

/// The steps of a grid that has one axis, and a point for each. `point` is given a case's place.
pub(super) fn curve(entry: &GroupFigures, point: impl Fn(usize) -> Point) -> (Steps, Vec<Point>) {
    let (place, axis) = entry.axes()[0];
    let mut points = vec![Point::default(); axis.values.len()];
    for (index, case) in entry.cases.iter().enumerate() {
        points[case.matchup.cell[place]] = point(index);
    }
    (steps(axis), points)
}

/// A grid of two axes or more.
pub(super) struct Maps {
    pub x: Steps,
    pub y: Steps,
    /// One for each mix of values of the other axes.
    pub panels: Vec<Panel<Cell>>,
}

/// The two longest axes span each map, so that the panels are few. `cell` is given a case's place.
pub(super) fn maps(entry: &GroupFigures, cell: impl Fn(usize) -> Cell) -> Maps {
    let mut others = entry.axes();
    others.sort_by_key(|(_, axis)| axis.values.len());
    let mut spanning = others.split_off(others.len() - 2);
    others.sort_by_key(|&(place, _)| place);
    // Numbers are short, so they go across; names are easier to read down the side.
    spanning.sort_by_key(|&(place, axis)| (steps(axis).numbers().is_some(), place));
    let ((down, y), (across, x)) = (spanning[0], spanning[1]);

    let mut panels: BTreeMap<Vec<usize>, Panel<Cell>> = BTreeMap::new();
    for (index, case) in entry.cases.iter().enumerate() {
        let at = &case.matchup.cell;
        let key = others.iter().map(|&(place, _)| at[place]).collect();
        let panel = panels.entry(key).or_insert_with(|| Panel {
            title: others
                .iter()
                .map(|&(place, it)| format!("{}={}", it.label, it.values[at[place]]))
                .map(|setting| case.matchup.short_paths.apply(&setting))
                .join(", "),
            content: vec![Cell::default(); x.values.len() * y.values.len()],
        });
        panel.content[at[down] * x.values.len() + at[across]] = cell(index);
    }
    Maps { x: steps(x), y: steps(y), panels: panels.into_values().collect() }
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
