//! The stacked bars of any histogram.

use super::colour::Colour;
use super::names::SideName;
use super::range::{self, Range, TICK_ROW};
use super::sheet::{Area, Sheet};
use crate::text::Unit;

/// Bars of equal width, side by side, whose heights are shares.
pub(super) struct Bars<'b> {
    /// Where the first starts on the axis.
    pub start: f64,
    pub width: f64,
    pub count: usize,
    /// The least distance between ticks.
    pub least_step: f64,
    /// From the bottom up, each with a share for every bar.
    pub layers: Vec<(Colour, Vec<f64>)>,
    /// The exact share of each bar; 0 or missing where it is unknown.
    pub exact: Vec<f64>,
    pub across: &'b str,
    pub up: &'b str,
}

impl Bars<'_> {
    fn edge(&self, bar: usize) -> f64 {
        self.start + self.width * bar as f64
    }

    pub(super) fn draw(&self, sheet: &mut Sheet) {
        let height = if sheet.is_narrow() { 160.0 } else { 190.0 };
        let tops = (0..self.count).map(|bar| self.layers.iter().map(|it| it.1[bar]).sum());
        let tallest = tops.chain(self.exact.iter().copied()).fold(1e-6, f64::max);
        let up = Range { low: 0.0, high: tallest * 1.06 };
        let ticks = up.upright_ticks(Unit::Percent, height);
        let name = SideName::new(self.up, height);
        let (left, top) = (name.right() + range::width_beside(&ticks), sheet.cursor + 4.0);
        let plot = Area { left, top, right: sheet.right(), bottom: top + height };
        name.draw(sheet, plot.top, plot.bottom);
        up.draw_grid(sheet, plot, &ticks);
        up.draw_beside(sheet, plot, &ticks);

        let spare = 6usize.saturating_sub(self.count) as f64 / 2.0 * self.width;
        let across = Range { low: self.edge(0) - spare, high: self.edge(self.count) + spare };
        let slot = across.x(self.edge(1), plot) - across.x(self.edge(0), plot);
        let left_of = |bar| across.x(self.edge(bar), plot) + slot * 0.07;
        for bar in 0..self.count {
            let (left, mut reached) = (left_of(bar), 0.0);
            for (colour, layer) in self.layers.iter().filter(|it| it.1[bar] > 0.0) {
                let (bottom, top) = (up.y(reached, plot), up.y(reached + layer[bar], plot));
                sheet.block(Area { left, top, right: left + slot * 0.86, bottom }, *colour);
                reached += layer[bar];
            }
        }
        let mut ticks = across.level_ticks(Unit::Plain, plot.width(), self.least_step);
        // The spare room beside a few bars must not suggest negative values.
        ticks.retain(|tick| tick.value >= self.start.min(0.0));
        across.draw_below(sheet, plot, &ticks);
        for (bar, &share) in self.exact.iter().enumerate().filter(|it| *it.1 > 0.0) {
            let mark = (left_of(bar) + slot * 0.43, up.y(share, plot));
            sheet.diamond(mark, (slot * 0.4).clamp(1.8, 5.0));
        }
        sheet.cursor = plot.bottom + TICK_ROW;
        sheet.axis_name(self.across, plot.left, plot.right);
    }
}
