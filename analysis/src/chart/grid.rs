//! A figure over one setting or two, in one panel or several.

use itertools::iproduct;

use super::Point;
use super::axis::{Axis, Steps};
use super::data::Csv;

/// Curves over one setting, or heat maps over two. The panels share their axes.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub x: Steps,
    /// The rows of a heat map, from the top down.
    pub y: Option<Steps>,
    pub value: Axis,
    /// The value of fairness, or of no change: a line among curves, and white on a map.
    pub reference: Option<f64>,
    /// What the exact marks of a curve, or the frames on a map, stand for.
    pub marks: &'static str,
    pub panels: Vec<Panel>,
}

/// One of a chart's small multiples. A chart's only panel needs no title.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub title: String,
    /// Row by row.
    pub cells: Vec<Cell>,
}

/// One step of a curve, or one cell of a heat map. The default is a missing one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub point: Point,
    pub is_marked: bool,
    /// Written in the cell in place of its value, if there is room.
    pub text: Option<String>,
}

impl From<Point> for Cell {
    fn from(point: Point) -> Self {
        Self { point, ..Self::default() }
    }
}

impl Grid {
    pub(super) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.panels.iter().flat_map(|panel| &panel.cells)
    }

    pub(super) fn csv(&self) -> Csv {
        let keys = self.y.iter().chain([&self.x]).map(|it| &*it.label);
        let notes = self.y.iter().flat_map(|_| ["marked", "text"]);
        let mut csv = Csv::new(["panel"].into_iter().chain(keys).chain(Csv::POINT).chain(notes));
        for panel in &self.panels {
            for (cell, (row, column)) in panel.cells.iter().zip(iproduct!(0.., &self.x.values)) {
                let row = self.y.as_ref().map(|it| &it.values[row]);
                let notes = [cell.is_marked.to_string(), cell.text.clone().unwrap_or_default()];
                csv.texts([&panel.title]).texts(row).texts([column]).point(&cell.point);
                csv.texts(notes.iter().filter(|_| row.is_some())).end_row();
            }
        }
        csv
    }
}
