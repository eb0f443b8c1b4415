//! Estimates with their intervals, one to a row.

use super::axis::Axis;
use super::data::Csv;
use super::font::Font;
use super::legend::{self, Symbol};
use super::range::{Range, TICK_ROW};
use super::sheet::{Anchor, Area, Sheet};
use super::{Point, colour};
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
}

impl Forest {
    /// Of more rows, the middle ones are left out, so sort them to keep the extremes.
    const MAX_ROWS: usize = 40;

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let (half, all) = (Self::MAX_ROWS / 2, self.rows.len());
        let is_cut = all > Self::MAX_ROWS;
        let cut = |gap| [&self.rows[..half], &[gap], &self.rows[all - half..]].concat();
        let rows =
            if is_cut { cut(("⋮".to_owned(), Point::default())) } else { self.rows.clone() };
        let mut entries = vec![(Symbol::Interval(colour::SERIES[0]), "Estimate and interval")];
        entries
            .extend(self.rows.iter().find_map(|it| it.1.exact).map(|_| (Symbol::Diamond, "Exact")));
        entries.extend(self.tolerance.map(|_| (Symbol::Swatch(colour::BAND), "Within tolerance")));
        legend::draw(sheet, &entries);

        let font = Font::LABEL;
        let label_room = sheet.room() * if sheet.is_narrow() { 0.38 } else { 0.33 };
        let labels: Vec<_> = rows.iter().map(|(name, _)| font.wrap(name, label_room, 3)).collect();
        let figures: Vec<_> = rows.iter().map(|(_, point)| self.figure(point, sheet)).collect();
        let height = |lines: &Vec<String>| lines.len().max(1) as f64 * font.line_height() + 7.0;
        let plot = Area {
            left: Sheet::MARGIN + font.widest(labels.iter().flatten()) + 10.0,
            top: sheet.cursor,
            right: sheet.right() - Font::SMALL.widest(&figures) - 10.0,
            bottom: sheet.cursor + labels.iter().map(height).sum::<f64>() + 2.0,
        };
        let values = rows.iter().flat_map(|(_, point)| point.extent());
        let band_ends = self.band().into_iter().flatten();
        let range = Range::of(values.chain(self.reference).chain(band_ends)).padded();
        self.draw_ground(sheet, plot, range);

        let mut top = plot.top;
        for (((_, point), label), figure) in rows.iter().zip(&labels).zip(&figures) {
            let y = top + height(label) / 2.0;
            top += height(label);
            sheet.lines(label, (plot.left - 10.0, y), Anchor::End, font);
            sheet.label(figure, (sheet.right(), y), Anchor::End, Font::SMALL, colour::SOFT_INK);
            let at = |value| (range.x(value, plot), y);
            if let Some(sampled) = point.sampled {
                sheet.rule(at(sampled.low), at(sampled.high), 2.0, colour::SERIES[0]);
                sheet.dot(at(sampled.estimate), 3.3, colour::SERIES[0]);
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
        let mut csv = Csv::new(["label"].into_iter().chain(Csv::POINT));
        self.rows.iter().for_each(|(label, point)| csv.texts([label]).point(point).end_row());
        csv
    }
}
