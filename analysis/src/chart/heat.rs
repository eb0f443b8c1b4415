//! A figure over two settings, as coloured cells, in one panel or several.

use super::Point;
use super::axis::{Axis, Steps};
use super::colour;
use super::data::Csv;
use super::font::Font;
use super::legend::{self, Symbol};
use super::names::{ColumnNames, SideName};
use super::panels::{Columns, MAX_PANELS, Panel};
use super::range::Range;
use super::shading::Shading;
use super::sheet::{Anchor, Area, Sheet};
use crate::text::visible;

/// Heat maps that share their axes and one colour bar.
#[derive(Clone, Debug)]
pub(crate) struct HeatMaps {
    pub x: Steps,
    /// From the top down.
    pub y: Steps,
    /// What the colour shows.
    pub value: Axis,
    pub shading: Shading,
    /// What a frame round a cell means, if any cell is marked.
    pub mark_label: String,
    /// Each holds its cells row by row.
    pub panels: Vec<Panel<Cell>>,
}

/// One cell of a heat map. The default is a missing one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub point: Point,
    pub is_marked: bool,
    /// Written in the cell in place of its value, if there is room.
    pub text: Option<String>,
}

impl HeatMaps {
    /// Panels beyond this many cells are left to the CSV file.
    const MAX_CELLS: usize = 12_000;

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let (across, down) = (self.x.values.len().max(1), self.y.values.len().max(1));
        let most = (Self::MAX_CELLS / (across * down)).clamp(1, MAX_PANELS);
        let panels = &self.panels[..self.panels.len().min(most)];
        let range = self.shading.range(
            self.value.unit,
            &self.cells().filter_map(|cell| cell.point.sampled).collect::<Vec<_>>(),
        );
        self.shading.draw_bar(sheet, &self.value, range);
        self.draw_legend(sheet);

        let font = Font::SMALL;
        let rows: Vec<_> =
            self.y.values.iter().map(|it| font.clip(it, sheet.room() * 0.3)).collect();
        let name = SideName::new(&self.y.label, 100.0);
        let left = name.right() + font.widest(&rows) + 6.0;
        let least_width = (across as f64 * 15.0).clamp(110.0, 240.0);
        let mut columns = Columns::new(sheet, left, panels.len(), least_width);
        columns.width = columns.width.min(across as f64 * 120.0);
        let tallest = if panels.len() > 1 { 260.0 } else { 520.0 };
        let row_height = (columns.width / across as f64).clamp(14.0, 30.0);
        let height =
            (row_height * down as f64).clamp(if panels.len() > 1 { 84.0 } else { 90.0 }, tallest);
        let names = ColumnNames::new(&self.x, columns.width);
        let top = sheet.cursor;
        let plots = columns.place(sheet, panels, height, names.height);
        name.draw(sheet, top + 8.0, sheet.cursor - names.height);

        let size = (columns.width / across as f64, height / down as f64);
        let texts = self.cell_texts(panels, size);
        for (index, (panel, &plot)) in panels.iter().zip(&plots).enumerate() {
            names.draw(sheet, plot);
            if columns.starts_row(index) {
                for row in self.y.thinned(font.line_height() / size.1) {
                    let at = (plot.left - 5.0, plot.top + (row as f64 + 0.5) * size.1);
                    sheet.label(&rows[row], at, Anchor::End, font, colour::SOFT_INK);
                }
            }
            for (place, cell) in panel.content.iter().enumerate() {
                let (column, row) = ((place % across) as f64, (place / across) as f64);
                let area =
                    Area::new(plot.left + column * size.0, plot.top + row * size.1, size.0, size.1);
                let text = texts.get(index).map_or("", |texts| &texts[place]);
                self.draw_cell(sheet, cell, area, range, text);
            }
        }
        sheet.axis_name(&self.x.label, left, columns.right());
        sheet.note_omitted(panels.len(), self.panels.len(), "panels");
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.panels.iter().flat_map(|panel| &panel.content)
    }

    /// What is written in each panel's cells: nothing, unless all of it fits.
    fn cell_texts(&self, panels: &[Panel<Cell>], (width, height): (f64, f64)) -> Vec<Vec<String>> {
        if height < 13.0 {
            return Vec::new();
        }
        let unit = self.value.unit;
        let sampled = self.cells().filter_map(|cell| cell.point.sampled);
        let spread = sampled.filter(|it| it.low < it.high);
        let supported = spread.map(|it| unit.decimals(it.low, it.high)).min().unwrap_or(1);
        let with_decimals = |decimals| -> Vec<Vec<String>> {
            let text = |cell: &Cell| match (&cell.text, cell.point.sampled) {
                (Some(text), _) => visible(text).into_owned(),
                (None, Some(sampled)) => unit.fixed(sampled.estimate, decimals),
                (None, None) => String::new(),
            };
            panels.iter().map(|panel| panel.content.iter().map(text).collect()).collect()
        };
        let fit =
            |texts: &Vec<Vec<String>>| Font::SMALL.widest(texts.iter().flatten()) + 4.0 <= width;
        (0..=supported.min(2)).rev().map(with_decimals).find(fit).unwrap_or_default()
    }

    fn draw_cell(&self, sheet: &mut Sheet, cell: &Cell, area: Area, range: Range, text: &str) {
        let side = area.width().min(area.height());
        let shade = |value| self.shading.colour(range.share(value));
        let fill = cell.point.sampled.map_or(colour::NEUTRAL, |it| shade(it.estimate));
        let mut edge = if side >= 9.0 { 0.4 } else { 0.0 };
        if cell.is_marked {
            sheet.block(area, colour::INK);
            edge = (side / 4.0).min(1.6);
        }
        sheet.block(area.inset(edge), fill);
        sheet.label(text, area.centre(), Anchor::Middle, Font::SMALL, colour::legible_on(fill));
    }

    fn draw_legend(&self, sheet: &mut Sheet) {
        let mut entries = Vec::new();
        if self.cells().any(|cell| cell.is_marked) {
            entries.push((Symbol::Frame(colour::INK), &*self.mark_label));
        }
        if self.cells().any(|cell| cell.point.sampled.is_none()) {
            entries.push((Symbol::Swatch(colour::NEUTRAL), "No result"));
        }
        legend::draw(sheet, &entries);
    }

    pub(super) fn csv(&self) -> Csv {
        let keys = ["panel", &self.y.label, &self.x.label];
        let mut csv = Csv::new(keys.into_iter().chain(Csv::POINT).chain(["marked", "text"]));
        for panel in &self.panels {
            let places = itertools::iproduct!(&self.y.values, &self.x.values);
            for ((row, column), cell) in places.zip(&panel.content) {
                let notes = [&cell.is_marked.to_string(), cell.text.as_deref().unwrap_or_default()];
                csv.texts([&panel.title, row, column]).point(&cell.point).texts(notes).end_row();
            }
        }
        csv
    }
}
