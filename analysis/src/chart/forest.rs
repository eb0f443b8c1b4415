//! Estimates with their intervals, one to a row.

use itertools::Itertools;

use super::axis::Axis;
use super::colour::Colour;
use super::data::Csv;
use super::font::Font;
use super::legend::{self, Symbol};
use super::range::{Range, TICK_ROW};
use super::sheet::{Anchor, Area, Sheet};
use super::{Point, colour};
use crate::stats::Standout;
use crate::text::count;

#[derive(Clone, Debug)]
pub(crate) struct Forest {
    pub axis: Axis,
    /// Each with its label.
    pub rows: Vec<(String, Point)>,
    /// Where a line marks fairness, or no change.
    pub reference: Option<f64>,
    /// How far a shaded band reaches on each side of the reference.
    pub tolerance: Option<f64>,
    pub verdicts: Option<Verdicts>,
}

/// Which rows of a ranking stand out.
#[derive(Clone, Debug)]
pub(crate) struct Verdicts {
    pub(super) of_rows: Vec<Option<Standout>>,
    /// What one that is above is called, and one that is below.
    pub(super) words: [&'static str; 2],
}

impl Verdicts {
    fn colour(verdict: Option<Standout>) -> Colour {
        match verdict {
            Some(Standout::Above) => colour::SERIES[0],
            Some(Standout::Below) => colour::SERIES[5],
            None => colour::NEUTRAL,
        }
    }

    fn word(&self, verdict: Standout) -> &'static str {
        self.words[usize::from(verdict == Standout::Below)]
    }
}

impl Forest {
    /// Of more rows, the middle ones are left out, so sort them to keep the extremes.
    const MAX_ROWS: usize = 40;
    /// The same for a ranking, in which readers look rows up.
    pub(crate) const MAX_RANKED: usize = 200;

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let most = if self.verdicts.is_some() { Self::MAX_RANKED } else { Self::MAX_ROWS };
        let (half, all) = (most / 2, self.rows.len());
        let rows = self.rows.iter().enumerate();
        let mut rows = rows.map(|(row, (name, it))| (&**name, *it, self.ink(row))).collect_vec();
        let is_cut = all > most;
        if is_cut {
            rows.splice(half..all - half, [("⋮", Point::default(), colour::NEUTRAL)]);
        }
        legend::draw(sheet, &self.key());

        let font = Font::LABEL;
        let label_room = sheet.room() * if sheet.is_narrow() { 0.38 } else { 0.33 };
        let (lines, gap) = if rows.len() > Self::MAX_ROWS + 1 { (1, 0.0) } else { (3, 7.0) };
        let labels = rows.iter().map(|(name, ..)| font.wrap(name, label_room, lines)).collect_vec();
        let figures = rows.iter().map(|(_, point, _)| self.figure(point, sheet)).collect_vec();
        let height = |lines: &Vec<String>| lines.len().max(1) as f64 * font.line_height() + gap;
        let plot = Area {
            left: Sheet::MARGIN + font.widest(labels.iter().flatten()) + 10.0,
            top: sheet.cursor,
            right: sheet.right() - Font::SMALL.widest(&figures) - 10.0,
            bottom: sheet.cursor + labels.iter().map(height).sum::<f64>() + 2.0,
        };
        let values = rows.iter().flat_map(|(_, point, _)| point.extent());
        let band_ends = self.band().into_iter().flatten();
        let range = Range::of(values.chain(self.reference).chain(band_ends)).padded();
        self.draw_ground(sheet, plot, range);

        let mut top = plot.top;
        for ((&(_, point, ink), label), figure) in rows.iter().zip(&labels).zip(&figures) {
            let y = top + height(label) / 2.0;
            top += height(label);
            sheet.lines(label, (plot.left - 10.0, y), Anchor::End, font);
            sheet.label(figure, (sheet.right(), y), Anchor::End, Font::SMALL, colour::SOFT_INK);
            let at = |value| (range.x(value, plot), y);
            if let Some(sampled) = point.sampled {
                sheet.rule(at(sampled.low), at(sampled.high), 2.0, ink);
                sheet.dot(at(sampled.estimate), 3.3, ink);
            }
            if let Some(exact) = point.exact {
                sheet.diamond(at(exact), 6.5);
            }
        }
        sheet.cursor = plot.bottom + TICK_ROW;
        sheet.axis_name(&self.axis.label, plot.left, plot.right);
        if is_cut {
            let all = count(all as u64);
            sheet.note(&format!(
                "The first and last {half} of {all} rows; the CSV file has them all."
            ));
        }
    }

    fn ink(&self, row: usize) -> Colour {
        self.verdicts.as_ref().map_or(colour::SERIES[0], |it| Verdicts::colour(it.of_rows[row]))
    }

    fn key(&self) -> Vec<(Symbol, &'static str)> {
        let plain = self.verdicts.as_ref().map_or(colour::SERIES[0], |_| Verdicts::colour(None));
        let mut key = vec![(Symbol::Interval(plain), "Estimate and interval")];
        if let Some(verdicts) = &self.verdicts {
            let given = [Standout::Above, Standout::Below].into_iter();
            let given = given.filter(|&it| verdicts.of_rows.contains(&Some(it)));
            let symbol = |it| Symbol::Interval(Verdicts::colour(Some(it)));
            key.extend(given.map(|it| (symbol(it), verdicts.word(it))));
        }
        key.extend(self.rows.iter().find_map(|it| it.1.exact).map(|_| (Symbol::Diamond, "Exact")));
        key.extend(self.tolerance.map(|_| (Symbol::Swatch(colour::BAND), "Within tolerance")));
        key
    }

    fn band(&self) -> Option<[f64; 2]> {
        let middle = self.reference.unwrap_or(0.0);
        self.tolerance.map(|tolerance| [middle - tolerance, middle + tolerance])
    }

    fn draw_ground(&self, sheet: &mut Sheet, plot: Area, range: Range) {
        if let Some([left, right]) = self.band().map(|ends| ends.map(|end| range.x(end, plot))) {
            sheet.block(Area { left, right, ..plot }, colour::BAND);
        }
        let ticks = range.level_ticks(self.axis.unit, plot.width(), 0.0);
        let grid = ticks.iter().map(|tick| (tick.value, 0.7, colour::GRID));
        for (value, width, ink) in grid.chain(self.reference.map(|at| (at, 1.0, colour::SOFT_INK)))
        {
            let x = range.x(value, plot);
            sheet.rule((x, plot.top), (x, plot.bottom), width, ink);
        }
        range.draw_below(sheet, plot, &ticks);
    }

    /// The number that ends a row.
    fn figure(&self, point: &Point, sheet: &Sheet) -> String {
        let unit = self.axis.unit;
        let Some(it) = point.sampled else { return String::new() };
        let full = unit.with_interval(it);
        if sheet.is_narrow() || Font::SMALL.width(&full) > sheet.room() / 3.0 {
            unit.value(it.estimate, it.low, it.high)
        } else {
            full
        }
    }

    pub(super) fn csv(&self) -> Csv {
        let verdicts = self.verdicts.as_ref();
        let columns = ["label"].into_iter().chain(Csv::POINT).chain(verdicts.map(|_| "verdict"));
        let mut csv = Csv::new(columns);
        for (row, (label, point)) in self.rows.iter().enumerate() {
            let verdict = verdicts.map(|all| all.of_rows[row].map_or("", |it| all.word(it)));
            csv.texts([label]).point(point).texts(verdict).end_row();
        }
        csv
    }
}
