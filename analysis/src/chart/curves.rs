//! A grid of one setting: curves with bands over numbers, or points with bars over names.

use itertools::Itertools;

use super::colour::{self, Colour};
use super::legend::{self, Symbol};
use super::names::{ColumnNames, SideName};
use super::panels::{Columns, MAX_PANELS};
use super::range::{self, Range, TICK_ROW};
use super::sheet::{Area, Sheet};
use super::{Grid, Point};
use crate::text::Unit;

const COLOUR: Colour = colour::SERIES[0];
/// With more points than this, their marks would run together.
const MAX_MARKS: usize = 64;

pub(super) fn draw(grid: &Grid, sheet: &mut Sheet) {
    let (panels, steps) = (&grid.panels[..grid.panels.len().min(MAX_PANELS)], grid.x.values.len());
    let exact = if steps > MAX_MARKS { Symbol::Stroke(colour::INK) } else { Symbol::Diamond };
    let mut entries = vec![(Symbol::Interval(COLOUR), "Estimate and interval")];
    entries.extend(grid.cells().any(|it| it.point.exact.is_some()).then_some((exact, grid.marks)));
    legend::draw(sheet, &entries);

    let height = if panels.len() > 1 { 150.0 } else { 210.0 };
    let up =
        Range::of(grid.cells().flat_map(|it| it.point.extent()).chain(grid.reference)).padded();
    let ticks = up.upright_ticks(grid.value.unit, height);
    let name = SideName::new(&grid.value.label, height + 20.0);
    let left = name.right() + range::width_beside(&ticks);
    let columns = Columns::new(sheet, left, panels.len(), 160.0);

    // Names stand evenly, each in the middle of its column.
    let numbers = grid.x.numbers().filter(|numbers| numbers.len() > 1);
    let names = numbers.is_none().then(|| ColumnNames::new(&grid.x, columns.width));
    let (across, places) = match numbers {
        Some(numbers) => (Range::of(numbers.iter().copied()).padded(), numbers),
        None => (
            Range { low: -0.5, high: steps as f64 - 0.5 },
            (0..steps).map(|it| it as f64).collect(),
        ),
    };
    let least_step = if places.iter().all(|it| it.fract() == 0.0) { 1.0 } else { 0.0 };
    let mut level_ticks = across.level_ticks(Unit::Plain, columns.width, least_step);
    level_ticks.retain(|_| names.is_none());

    let (top, below) = (sheet.cursor, names.as_ref().map_or(0.0, |it| it.height).max(TICK_ROW));
    let plots = columns.place(sheet, panels, height, below);
    name.draw(sheet, top, sheet.cursor - below + 12.0);
    for (index, (panel, &plot)) in panels.iter().zip(&plots).enumerate() {
        up.draw_upright(sheet, plot, &ticks, columns.starts_row(index));
        if let Some(y) = grid.reference.map(|value| up.y(value, plot)) {
            sheet.rule((plot.left, y), (plot.right, y), 1.0, colour::NEUTRAL);
        }
        across.draw_below(sheet, plot, &level_ticks);
        names.iter().for_each(|names| names.draw(sheet, plot));
        let points =
            places.iter().zip(&panel.cells).map(|(&at, it)| (across.x(at, plot), it.point));
        let points = points.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
        draw_points(sheet, &points, plot, up, names.is_none());
    }
    sheet.axis_name(&grid.x.label, left, columns.right());
    sheet.note_omitted(panels.len(), grid.panels.len());
}

/// `points` come from left to right, each with its distance across.
fn draw_points(
    sheet: &mut Sheet,
    points: &[(f64, Point)],
    plot: Area,
    up: Range,
    are_joined: bool,
) {
    let (is_dense, y) = (points.len() > MAX_MARKS, |value| up.y(value, plot));
    let radius = (plot.width() / points.len() as f64 * 0.22).clamp(1.2, 3.0);
    for stretch in points.split(|(_, point)| point.sampled.is_none()) {
        let stretch = stretch.iter().filter_map(|&(x, it)| Some((x, it.sampled?))).collect_vec();
        if (are_joined || is_dense) && stretch.len() > 1 {
            let upper = stretch.iter().map(|&(x, it)| (x, y(it.high)));
            let lower = stretch.iter().rev().map(|&(x, it)| (x, y(it.low)));
            sheet.polygon(upper.chain(lower).collect(), 0.2, COLOUR);
            sheet.line(stretch.iter().map(|&(x, it)| (x, y(it.estimate))).collect(), 1.4, COLOUR);
        }
        for &(x, it) in stretch.iter().filter(|_| !is_dense || stretch.len() == 1) {
            sheet.rule((x, y(it.low)), (x, y(it.high)), 1.0, COLOUR);
            sheet.dot((x, y(it.estimate)), radius, COLOUR);
        }
    }
    for stretch in points.split(|(_, point)| point.exact.is_none()) {
        let spots = stretch.iter().filter_map(|&(x, point)| Some((x, y(point.exact?))));
        if is_dense && stretch.len() > 1 {
            sheet.line(spots.collect(), 0.7, colour::INK);
        } else {
            spots.for_each(|spot| sheet.diamond(spot, radius * 2.0));
        }
    }
}
