//! Figures as colours, and the bar that explains them.

use super::axis::Axis;
use super::colour::{self, Colour};
use super::font::Font;
use super::range::{Range, TICK_ROW};
use super::sheet::{Area, Sheet};
use crate::stats::Estimate;
use crate::text::Unit;

/// How values become colours.
pub(super) struct Shading {
    ramp: &'static [Colour],
    range: Range,
}

impl Shading {
    /// White at a `centre`, with orange below it and blue above; or, without one, darker for more.
    ///
    /// The range is several intervals wide, so that noise stays pale.
    pub(super) fn new(centre: Option<f64>, unit: Unit, figures: &[Estimate]) -> Self {
        let widths: f64 = figures.iter().map(|it| it.high - it.low).sum();
        let noise = widths / figures.len().max(1) as f64;
        let Range { low, high } = Range::of(figures.iter().map(|it| it.estimate));
        let middle = centre.unwrap_or(low.midpoint(high));
        let reach = (high - middle).max(middle - low);
        let widest = if unit == Unit::Percent { middle.max(1.0 - middle) } else { f64::MAX };
        let reach = reach.max(2.0 * noise).min(widest);
        // A scale of sizes has no part below zero.
        let middle = if centre.is_none() && low >= 0.0 { middle.max(reach) } else { middle };
        let ramp = if centre.is_some() { colour::DIVERGING } else { colour::SEQUENTIAL };
        Self { ramp, range: Range::of([middle - reach, middle + reach]) }
    }

    pub(super) fn colour(&self, value: f64) -> Colour {
        let place = self.range.share(value) * (self.ramp.len() - 1) as f64;
        let index = (place as usize).min(self.ramp.len() - 2);
        let (from, to, share) = (self.ramp[index], self.ramp[index + 1], place - index as f64);
        let mix =
            |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
        Colour(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
    }

    pub(super) fn draw_bar(&self, sheet: &mut Sheet, axis: &Axis) {
        const SLICES: u32 = 60;
        sheet.paragraph(&axis.label, Font::LABEL, colour::INK);
        // A share cannot leave 0 to 1, even where the colours on one side of the centre would.
        let shown = match axis.unit {
            Unit::Percent => Range::of([self.range.low.max(0.0), self.range.high.min(1.0)]),
            _ => self.range,
        };
        let bar = Area::new(Sheet::MARGIN, sheet.cursor + 3.0, 300.0, 10.0);
        for slice in 0..SLICES {
            let share = f64::from(slice) / f64::from(SLICES);
            let value = shown.low + (share + 0.5 / f64::from(SLICES)) * (shown.high - shown.low);
            // Each slice runs to the end, under the later ones, so that no seam shows.
            let area = Area { left: bar.left + share * bar.width(), ..bar };
            sheet.block(area, self.colour(value));
        }
        shown.draw_below(sheet, bar, &shown.level_ticks(axis.unit, bar.width(), 0.0));
        sheet.cursor = bar.bottom + TICK_ROW;
    }
}
