//! Small multiples: panels of one size, in rows.

use super::Panel;
use super::font::Font;
use super::sheet::{Anchor, Area, Sheet};

/// The most panels that one picture holds.
pub(super) const MAX_PANELS: usize = 24;

/// How panels share the width between `left` and the sheet's margin.
pub(super) struct Columns {
    left: f64,
    count: usize,
    /// Of each panel.
    pub width: f64,
}

impl Columns {
    const GAP: f64 = 14.0;

    /// As many columns as leave each panel `least_width`, and no more than fill the rows evenly.
    pub(super) fn new(sheet: &Sheet, left: f64, panels: usize, least_width: f64) -> Self {
        let room = sheet.right() - left + Self::GAP;
        let most = ((room / (least_width + Self::GAP)) as usize).max(1);
        let count = panels.div_ceil(panels.div_ceil(most).max(1)).max(1);
        Self { left, count, width: room / count as f64 - Self::GAP }
    }

    /// Titles the panels, moves the cursor past them, and gives each one's plot, which is `height`
    /// tall with `below` to spare under it.
    pub(super) fn place(
        &self,
        sheet: &mut Sheet,
        panels: &[Panel],
        height: f64,
        below: f64,
    ) -> Vec<Area> {
        let font = Font::LABEL;
        let mut plots = Vec::new();
        for row in panels.chunks(self.count) {
            let titles: Vec<_> = row.iter().map(|it| font.wrap(&it.title, self.width, 3)).collect();
            let lines = titles.iter().map(Vec::len).max().unwrap_or(0);
            let top = sheet.cursor + lines as f64 * font.line_height() + 8.0;
            for (column, title) in titles.iter().enumerate() {
                let left = self.left + column as f64 * (self.width + Self::GAP);
                let plot = Area::new(left, top, self.width, height);
                let y = top - 3.0 - title.len() as f64 * font.line_height() / 2.0;
                sheet.lines(title, (plot.centre().0, y), Anchor::Middle, font);
                plots.push(plot);
            }
            sheet.cursor = top + height + below;
        }
        plots
    }

    pub(super) fn starts_row(&self, panel: usize) -> bool {
        panel.is_multiple_of(self.count)
    }

    /// Where the last column ends.
    pub(super) fn right(&self) -> f64 {
        self.left + self.count as f64 * (self.width + Self::GAP) - Self::GAP
    }
}
