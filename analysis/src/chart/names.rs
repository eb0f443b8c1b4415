//! The words along the edges of a plot.

use super::axis::Steps;
use super::colour;
use super::font::Font;
use super::sheet::{Anchor, Area, Sheet};

/// The name of an upright axis, at the sheet's left edge.
pub(super) struct SideName(Vec<String>);

impl SideName {
    pub(super) fn new(name: &str, height: f64) -> Self {
        Self(Font::LABEL.wrap(name, height, 3))
    }

    /// Where the room beside it starts.
    pub(super) fn right(&self) -> f64 {
        Sheet::MARGIN + self.0.len() as f64 * Font::LABEL.line_height() + 4.0
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, top: f64, bottom: f64) {
        let at = (Sheet::MARGIN.midpoint(self.right() - 4.0), top.midpoint(bottom));
        sheet.lines(&self.0, at, Anchor::UpwardMiddle, Font::LABEL);
    }
}

/// The names of evenly spaced columns: level if they fit, else thinned out or turned upright.
pub(super) struct ColumnNames {
    /// Each name that is shown, with its column, in lines.
    names: Vec<(usize, Vec<String>)>,
    columns: usize,
    anchor: Anchor,
    pub height: f64,
}

impl ColumnNames {
    pub(super) fn new(steps: &Steps, width: f64) -> Self {
        const MAX_UPRIGHT_LENGTH: f64 = 110.0;
        let font = Font::SMALL;
        let columns = steps.values.len();
        let slot = width / columns as f64;
        let every = |needed: f64, room: f64, lines: usize| -> Vec<(usize, Vec<String>)> {
            let shown = steps.thinned(needed / slot);
            shown.map(|column| (column, font.wrap(&steps.values[column], room, lines))).collect()
        };
        let widest = font.widest(&steps.values);
        let longest_word =
            font.widest(steps.values.iter().flat_map(|name| name.split_inclusive([' ', ',', ':'])));
        let (names, anchor) = if steps.numbers().is_some() && widest < 40.0 {
            (every(widest + 4.0, widest, 1), Anchor::Middle)
        } else if longest_word + 4.0 <= slot || slot > MAX_UPRIGHT_LENGTH {
            (every(slot, slot - 4.0, 3), Anchor::Middle)
        } else {
            (every(font.line_height(), MAX_UPRIGHT_LENGTH, 1), Anchor::UpwardEnd)
        };
        let heights = names.iter().map(|(_, lines)| match anchor {
            Anchor::UpwardEnd => font.widest(lines),
            _ => lines.len() as f64 * font.line_height(),
        });
        let height = heights.fold(0.0, f64::max) + 6.0;
        Self { names, columns, anchor, height }
    }

    pub(super) fn draw(&self, sheet: &mut Sheet, plot: Area) {
        let font = Font::SMALL;
        for (column, lines) in &self.names {
            let x = plot.left + (*column as f64 + 0.5) / self.columns as f64 * plot.width();
            for (row, line) in lines.iter().enumerate() {
                let (half, drop) = match self.anchor {
                    Anchor::UpwardEnd => (font.size / 2.0, 0.0),
                    _ => (font.width(line) / 2.0, (row as f64 + 0.5) * font.line_height()),
                };
                if x + half <= plot.right + Sheet::MARGIN {
                    let at = (x, plot.bottom + 4.0 + drop);
                    sheet.label(line, at, self.anchor, font, colour::SOFT_INK);
                }
            }
        }
    }
}
