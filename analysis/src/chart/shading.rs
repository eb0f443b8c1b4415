//! Figures as colours, and the bar that explains them.

use super::axis::Axis;
use super::colour::{self, Colour};
use super::font::Font;
use super::range::{Range, TICK_ROW};
use super::sheet::{Anchor, Area, Sheet};
use crate::stats::Estimate;
use crate::text::Unit;

/// How values become colours.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shading {
    /// White at this value, orange below it and blue above.
    Diverging(f64),
    /// Darker for more.
    Sequential,
}

impl Shading {
    /// The range of the colours. It is several intervals wide, so that noise stays pale.
    pub(super) fn range(self, unit: Unit, figures: &[Estimate]) -> Range {
        let widths: f64 = figures.iter().map(|it| it.high - it.low).sum();
        let noise = widths / figures.len().max(1) as f64;
        let Range { low, high } = Range::of(figures.iter().map(|it| it.estimate));
        let (middle, reach) = match self {
            Self::Diverging(centre) => (centre, (high - centre).max(centre - low)),
            Self::Sequential => (low.midpoint(high), (high - low) / 2.0),
        };
        let widest = if unit == Unit::Percent { middle.max(1.0 - middle) } else { f64::MAX };
        let reach = reach.max(2.0 * noise).min(widest);
        // A scale of sizes has no part below zero.
        let is_size = matches!(self, Self::Sequential) && low >= 0.0;
        let middle = if is_size { middle.max(reach) } else { middle };
        Range::of([middle - reach, middle + reach])
    }

    pub(super) fn colour(self, share: f64) -> Colour {
        match self {
            Self::Diverging(_) => colour::along(colour::DIVERGING, share),
            Self::Sequential => colour::along(colour::SEQUENTIAL, share),
        }
    }

    pub(super) fn draw_bar(self, sheet: &mut Sheet, axis: &Axis, range: Range) {
        const SLICES: u32 = 60;
        for line in Font::LABEL.wrap(&axis.label, sheet.room(), 2) {
            sheet.lines(&[line], (Sheet::MARGIN, sheet.cursor + 7.0), Anchor::Start, Font::LABEL);
            sheet.cursor += Font::LABEL.line_height();
        }
        // A share cannot leave 0 to 1, even where the colours on one side of the centre would.
        let shown = match axis.unit {
            Unit::Percent => Range::of([range.low.max(0.0), range.high.min(1.0)]),
            _ => range,
        };
        let bar = Area::new(Sheet::MARGIN, sheet.cursor + 3.0, 300.0, 10.0);
        for slice in 0..SLICES {
            let share = f64::from(slice) / f64::from(SLICES);
            let value = shown.low + (share + 0.5 / f64::from(SLICES)) * (shown.high - shown.low);
            // Each slice runs to the end, under the later ones, so that no seam shows.
            let area = Area { left: bar.left + share * bar.width(), ..bar };
            sheet.block(area, self.colour(range.share(value)));
        }
        shown.draw_below(sheet, bar, &shown.level_ticks(axis.unit, bar.width(), 0.0));
        sheet.cursor = bar.bottom + TICK_ROW;
    }
}
