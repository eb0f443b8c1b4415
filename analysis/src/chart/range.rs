//! Where a value lies on an axis, and which ticks have room for their labels.

use itertools::Itertools;

use super::colour;
use super::font::Font;
use super::sheet::{Anchor, Area, Sheet};
use crate::text::Unit;

/// The values that an axis covers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub low: f64,
    pub high: f64,
}

/// A labelled value on an axis.
pub(super) struct Tick {
    pub value: f64,
    pub text: String,
}

impl Range {
    /// The least range that holds `values` and is not a single point.
    pub(super) fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let (low, high) = finite.minmax().into_option().unwrap_or((0.0, 1.0));
        let size = low.abs().max(high.abs());
        let spare = if high - low > size.max(1.0) * 1e-9 { 0.0 } else { (size * 0.1).max(0.01) };
        Self { low: low - spare, high: high + spare }
    }

    /// With room for a mark at either end.
    pub(super) fn padded(self) -> Self {
        let spare = (self.high - self.low) * 0.05;
        Self { low: self.low - spare, high: self.high + spare }
    }

    /// How far along the range `value` is, from 0 to 1.
    pub(super) fn share(self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub(super) fn x(self, value: f64, plot: Area) -> f64 {
        plot.left + self.share(value) * plot.width()
    }

    pub(super) fn y(self, value: f64, plot: Area) -> f64 {
        plot.bottom - self.share(value) * plot.height()
    }

    /// Ticks for a level axis of this `width`, no closer than `least_step`.
    pub(super) fn level_ticks(self, unit: Unit, width: f64, least_step: f64) -> Vec<Tick> {
        let needs = |ticks: &[Tick]| Font::SMALL.widest(ticks.iter().map(|it| &it.text)) + 14.0;
        self.ticks(unit, width, least_step, needs)
    }

    pub(super) fn upright_ticks(self, unit: Unit, height: f64) -> Vec<Tick> {
        self.ticks(unit, height, 0.0, |_| 24.0)
    }

    /// The finest round ticks that leave each label the length that it `needs`.
    fn ticks(
        self,
        unit: Unit,
        length: f64,
        least_step: f64,
        needs: impl Fn(&[Tick]) -> f64,
    ) -> Vec<Tick> {
        const MAX_TICKS: f64 = 11.0;
        let span = self.high - self.low;
        let steps = (-12..20).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10f64.powi(power)));
        let mut steps = steps.filter(|&step| step >= least_step.max(span / MAX_TICKS));
        let with_step = |step: f64| {
            let decimals = unit.decimals_needed(step, 9);
            let multiples =
                (self.low / step).ceil() as i64..=(self.high / step + 1e-9).floor() as i64;
            let values = multiples.map(|multiple| multiple as f64 * step);
            let ticks: Vec<Tick> = values
                .filter(|value| unit != Unit::Percent || (-1e-9..1.0 + 1e-9).contains(value))
                .map(|value| Tick { value, text: unit.fixed(value, decimals) })
                .collect();
            (step / span * length >= needs(&ticks)).then_some(ticks)
        };
        steps.find_map(with_step).unwrap_or_default()
    }

    /// Draws `ticks` under `plot`, which takes [`TICK_ROW`] of height.
    pub(super) fn draw_below(self, sheet: &mut Sheet, plot: Area, ticks: &[Tick]) {
        sheet.rule((plot.left, plot.bottom), (plot.right, plot.bottom), 1.0, colour::NEUTRAL);
        for tick in ticks {
            let x = self.x(tick.value, plot);
            sheet.rule((x, plot.bottom), (x, plot.bottom + 4.0), 1.0, colour::NEUTRAL);
            // A label at the very end moves in, lest it be cut or meet the next panel's.
            let half = Font::SMALL.width(&tick.text) / 2.0 - 4.0;
            let at = (x.max(plot.left + half).min(plot.right - half), plot.bottom + 12.0);
            sheet.label(&tick.text, at, Anchor::Middle, Font::SMALL, colour::SOFT_INK);
        }
    }

    /// Draws a line across `plot` for each tick, and writes the ticks to its left if it `is_labelled`.
    pub(super) fn draw_upright(
        self,
        sheet: &mut Sheet,
        plot: Area,
        ticks: &[Tick],
        is_labelled: bool,
    ) {
        for tick in ticks {
            let (y, text) = (self.y(tick.value, plot), if is_labelled { &*tick.text } else { "" });
            sheet.rule((plot.left, y), (plot.right, y), 0.7, colour::GRID);
            sheet.label(text, (plot.left - 6.0, y), Anchor::End, Font::SMALL, colour::SOFT_INK);
        }
    }
}

/// The height of a row of tick labels.
pub(super) const TICK_ROW: f64 = 20.0;

/// The width that [`Range::draw_upright`] takes.
pub(super) fn width_beside(ticks: &[Tick]) -> f64 {
    Font::SMALL.widest(ticks.iter().map(|tick| &tick.text)) + 8.0
}
