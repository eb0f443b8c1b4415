//! A sheet of shapes that is filled from the top down, in CSS pixels.

use super::colour::{self, Colour};
use super::font::Font;
use crate::text::count;

/// A place on the sheet: across, then down.
pub(super) type Spot = (f64, f64);

/// A rectangle on the sheet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub(super) fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(super) fn height(self) -> f64 {
        self.bottom - self.top
    }

    /// With each edge moved in `by` so much.
    pub(super) fn inset(self, by: f64) -> Self {
        Self::new(self.left + by, self.top + by, self.width() - 2.0 * by, self.height() - 2.0 * by)
    }

    pub(super) fn centre(self) -> Spot {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }
}

/// Which part of a line of text lies at its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of text that reads upwards.
    UpwardMiddle,
    /// The end of text that reads upwards.
    UpwardEnd,
}

impl Anchor {
    /// The share of the text that comes before its spot.
    pub(super) fn lead(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle | Self::UpwardMiddle => 0.5,
            Self::End | Self::UpwardEnd => 1.0,
        }
    }

    pub(super) fn is_upward(self) -> bool {
        matches!(self, Self::UpwardMiddle | Self::UpwardEnd)
    }
}

/// One line of text, whose spot is half-way up its letters.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub text: String,
    pub at: Spot,
    pub anchor: Anchor,
    pub font: Font,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Block(Area),
    Line { through: Vec<Spot>, width: f64 },
    Polygon { corners: Vec<Spot>, opacity: f64 },
    Dot { at: Spot, radius: f64 },
    Label(Label),
}

pub(super) struct Sheet {
    width: f64,
    /// How far down the sheet is used.
    pub cursor: f64,
    /// In the order of painting.
    pub shapes: Vec<(Shape, Colour)>,
}

impl Sheet {
    /// The blank edge on every side.
    pub(super) const MARGIN: f64 = 6.0;

    pub(super) fn new(width: f64, title: &str) -> Self {
        let mut sheet = Self { width, cursor: Self::MARGIN, shapes: Vec::new() };
        sheet.paragraph(title, Font::TITLE, colour::INK);
        sheet.cursor += 6.0;
        sheet
    }

    pub(super) fn size(&self) -> (f64, f64) {
        (self.width, (self.cursor + Self::MARGIN).ceil())
    }

    pub(super) fn right(&self) -> f64 {
        self.width - Self::MARGIN
    }

    /// The width between the margins.
    pub(super) fn room(&self) -> f64 {
        self.right() - Self::MARGIN
    }

    pub(super) fn is_narrow(&self) -> bool {
        self.width < 450.0
    }

    pub(super) fn block(&mut self, area: Area, colour: Colour) {
        self.shapes.push((Shape::Block(area), colour));
    }

    /// A level or upright line.
    pub(super) fn rule(&mut self, from: Spot, to: Spot, width: f64, colour: Colour) {
        let half = width / 2.0;
        let (wider, taller) = if from.1 == to.1 { (0.0, half) } else { (half, 0.0) };
        let (left, right) = (from.0.min(to.0) - wider, from.0.max(to.0) + wider);
        let (top, bottom) = (from.1.min(to.1) - taller, from.1.max(to.1) + taller);
        self.block(Area { left, top, right, bottom }, colour);
    }

    pub(super) fn line(&mut self, through: Vec<Spot>, width: f64, colour: Colour) {
        self.shapes.push((Shape::Line { through, width }, colour));
    }

    pub(super) fn polygon(&mut self, corners: Vec<Spot>, opacity: f64, colour: Colour) {
        self.shapes.push((Shape::Polygon { corners, opacity }, colour));
    }

    pub(super) fn dot(&mut self, at: Spot, radius: f64, colour: Colour) {
        self.shapes.push((Shape::Dot { at, radius }, colour));
    }

    /// The mark of an exact value: hollow, so that an estimate shows through it.
    pub(super) fn diamond(&mut self, (x, y): Spot, radius: f64) {
        let half = radius / 2.0;
        // It starts and ends half-way along a side, so that all four corners are joined.
        let side = (x + half, y - half);
        let corners = [(x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)];
        self.line([&[side][..], &corners, &[side]].concat(), 1.0, colour::INK);
    }

    /// One line of text, which the caller has made to fit.
    pub(super) fn label(&mut self, text: &str, at: Spot, anchor: Anchor, font: Font, ink: Colour) {
        if !text.is_empty() {
            let label = Label { text: text.to_owned(), at, anchor, font };
            self.shapes.push((Shape::Label(label), ink));
        }
    }

    /// Lines of text whose middle is at `at`.
    pub(super) fn lines(&mut self, lines: &[String], at: Spot, anchor: Anchor, font: Font) {
        for (index, line) in lines.iter().enumerate() {
            let shift = (index as f64 - (lines.len() - 1) as f64 / 2.0) * font.line_height();
            let at = if anchor.is_upward() { (at.0 + shift, at.1) } else { (at.0, at.1 + shift) };
            self.label(line, at, anchor, font, colour::INK);
        }
    }

    /// The name of a level axis that runs from `left` to `right`, at the cursor.
    pub(super) fn axis_name(&mut self, name: &str, left: f64, right: f64) {
        let lines = Font::LABEL.wrap(name, self.room(), 3);
        let half = Font::LABEL.widest(&lines) / 2.0;
        let middle = left.midpoint(right).min(self.right() - half).max(Self::MARGIN + half);
        let height = lines.len() as f64 * Font::LABEL.line_height();
        self.lines(&lines, (middle, self.cursor + 3.0 + height / 2.0), Anchor::Middle, Font::LABEL);
        self.cursor += height + 3.0;
    }

    /// Says that only the first `drawn` of `all` panels are in the picture, if that is so.
    pub(super) fn note_omitted(&mut self, drawn: usize, all: usize) {
        if drawn < all {
            let all = count(all as u64);
            self.note(&format!("The first {drawn} of {all} panels; the CSV file has them all."));
        }
    }

    pub(super) fn note(&mut self, text: &str) {
        self.cursor += 4.0;
        self.paragraph(text, Font::SMALL, colour::SOFT_INK);
    }

    pub(super) fn paragraph(&mut self, text: &str, font: Font, ink: Colour) {
        for line in font.wrap(text, self.room(), 4) {
            let at = (Self::MARGIN, self.cursor + font.line_height() / 2.0);
            self.label(&line, at, Anchor::Start, font, ink);
            self.cursor += font.line_height();
        }
    }
}
