//! A grid of two settings, as coloured cells.

use itertools::Itertools;

use super::font::Font;
use super::legend::{self, Symbol};
use super::names::{ColumnNames, SideName};
use super::panels::{Columns, MAX_PANELS};
use super::shading::Shading;
use super::sheet::{Anchor, Area, Sheet};
use super::{Cell, Grid, Panel, Steps, colour};
use crate::text::visible;

/// Panels beyond this many cells are left to the CSV file.
const MAX_CELLS: usize = 12_000;

pub(super) fn draw(grid: &Grid, y: &Steps, sheet: &mut Sheet) {
    let (across, down) = (grid.x.values.len().max(1), y.values.len().max(1));
    let most = (MAX_CELLS / (across * down)).clamp(1, MAX_PANELS);
    let panels = &grid.panels[..grid.panels.len().min(most)];
    let figures = grid.cells().filter_map(|cell| cell.point.sampled).collect_vec();
    let shading = Shading::new(grid.reference, grid.value.unit, &figures);
    shading.draw_bar(sheet, &grid.value);
    let marked =
        grid.cells().any(|it| it.is_marked).then_some((Symbol::Frame(colour::INK), grid.marks));
    let missing = grid
        .cells()
        .any(|it| it.point.sampled.is_none())
        .then_some((Symbol::Swatch(colour::NEUTRAL), "No result"));
    legend::draw(sheet, &marked.into_iter().chain(missing).collect_vec());

    let font = Font::SMALL;
    let rows = y.values.iter().map(|it| font.clip(it, sheet.room() * 0.3)).collect_vec();
    let name = SideName::new(&y.label, 100.0);
    let left = name.right() + font.widest(&rows) + 6.0;
    let least_width = (across as f64 * 15.0).clamp(110.0, 240.0);
    let mut columns = Columns::new(sheet, left, panels.len(), least_width);
    columns.width = columns.width.min(across as f64 * 120.0);
    let tallest = if panels.len() > 1 { 260.0 } else { 520.0 };
    let row_height = (columns.width / across as f64).clamp(14.0, 30.0);
    let height = (row_height * down as f64).clamp(90.0, tallest);
    let (names, top) = (ColumnNames::new(&grid.x, columns.width), sheet.cursor);
    let plots = columns.place(sheet, panels, height, names.height);
    name.draw(sheet, top + 8.0, sheet.cursor - names.height);

    let size = (columns.width / across as f64, height / down as f64);
    let mut texts = cell_texts(grid, panels, size).into_iter();
    for (index, (panel, &plot)) in panels.iter().zip(&plots).enumerate() {
        names.draw(sheet, plot);
        for row in y.thinned(font.line_height() / size.1).filter(|_| columns.starts_row(index)) {
            let at = (plot.left - 5.0, plot.top + (row as f64 + 0.5) * size.1);
            sheet.label(&rows[row], at, Anchor::End, font, colour::SOFT_INK);
        }
        for (place, cell) in panel.cells.iter().enumerate() {
            let (column, row) = ((place % across) as f64, (place / across) as f64);
            let area =
                Area::new(plot.left + column * size.0, plot.top + row * size.1, size.0, size.1);
            let side = size.0.min(size.1);
            let fill = cell.point.sampled.map_or(colour::NEUTRAL, |it| shading.colour(it.estimate));
            let mut edge = if side >= 9.0 { 0.4 } else { 0.0 };
            if cell.is_marked {
                sheet.block(area, colour::INK);
                edge = (side / 4.0).min(1.6);
            }
            sheet.block(area.inset(edge), fill);
            let text = texts.next().unwrap_or_default();
            sheet.label(&text, area.centre(), Anchor::Middle, font, colour::legible_on(fill));
        }
    }
    sheet.axis_name(&grid.x.label, left, columns.right());
    sheet.note_omitted(panels.len(), grid.panels.len());
}

/// What is written in the cells of `panels`: nothing, unless all of it fits.
fn cell_texts(grid: &Grid, panels: &[Panel], (width, height): (f64, f64)) -> Vec<String> {
    let unit = grid.value.unit;
    let spread = grid.cells().filter_map(|cell| cell.point.sampled).filter(|it| it.low < it.high);
    let supported = spread.map(|it| unit.decimals(it.low, it.high)).min().unwrap_or(1);
    let with_decimals = |decimals| {
        let text = |cell: &Cell| match (&cell.text, cell.point.sampled) {
            (Some(text), _) => visible(text).into_owned(),
            (None, sampled) => {
                sampled.map(|it| unit.fixed(it.estimate, decimals)).unwrap_or_default()
            }
        };
        panels.iter().flat_map(|panel| &panel.cells).map(text).collect_vec()
    };
    let mut texts = (0..=supported.min(2)).rev().filter(|_| height >= 13.0).map(with_decimals);
    texts.find(|texts| Font::SMALL.widest(texts) + 4.0 <= width).unwrap_or_default()
}
