//! The key to a chart's colours and marks.

use super::colour::{self, Colour};
use super::font::Font;
use super::sheet::{Anchor, Area, Sheet};

/// What stands before an entry's words.
#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Swatch(Colour),
    Stroke(Colour),
    Interval(Colour),
    Diamond,
    Frame(Colour),
}

/// Draws `entries` in as many rows as they need.
pub(super) fn draw(sheet: &mut Sheet, entries: &[(Symbol, &str)]) {
    const SYMBOL: f64 = 14.0;
    const INDENT: f64 = SYMBOL + 5.0;
    let font = Font::SMALL;
    let mut left = f64::INFINITY;
    let mut y = 0.0;
    for &(symbol, words) in entries {
        let words = font.clip(words, sheet.room() - INDENT);
        let width = INDENT + font.width(&words);
        if left + width > sheet.right() {
            (left, y) = (Sheet::MARGIN, sheet.cursor + 8.0);
            sheet.cursor += 16.0;
        }
        let (start, middle, end) = ((left, y), (left + SYMBOL / 2.0, y), (left + SYMBOL, y));
        let square = Area::new(left + 2.0, y - 5.0, 10.0, 10.0);
        match symbol {
            Symbol::Swatch(colour) => sheet.block(square, colour),
            Symbol::Stroke(colour) => sheet.rule(start, end, 1.5, colour),
            Symbol::Interval(colour) => {
                sheet.rule(start, end, 1.5, colour);
                sheet.dot(middle, 3.0, colour);
            }
            Symbol::Diamond => sheet.diamond(middle, 5.0),
            Symbol::Frame(colour) => {
                sheet.block(square, colour);
                sheet.block(Area::new(left + 3.5, y - 3.5, 7.0, 7.0), colour::PAPER);
            }
        }
        sheet.label(&words, (left + INDENT, y), Anchor::Start, font, colour::INK);
        left += width + 14.0;
    }
    sheet.cursor += 6.0;
}
