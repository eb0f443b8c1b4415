//! The built-in typeface: how wide text is, how it wraps, and its pixels.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, PxScale, ScaleFont as _, point};

use crate::text::visible;

/// What an SVG asks its viewer for. The stand-ins are narrower, so text still fits.
pub(super) const FAMILY: &str = "DejaVu Sans,Helvetica,Arial,sans-serif";

static REGULAR: LazyLock<FontRef> = LazyLock::new(|| load(dejavu::sans::regular()));
static BOLD: LazyLock<FontRef> = LazyLock::new(|| load(dejavu::sans::bold()));

fn load(bytes: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(bytes).expect("the built-in font is valid")
}

/// A size and weight of the typeface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Font {
    /// The height of an em.
    pub size: f64,
    pub is_bold: bool,
}

impl Font {
    pub(super) const TITLE: Self = Self { size: 13.0, is_bold: true };
    pub(super) const LABEL: Self = Self { size: 11.5, is_bold: false };
    pub(super) const SMALL: Self = Self { size: 10.5, is_bold: false };

    pub(super) fn line_height(self) -> f64 {
        self.size * 1.3
    }

    pub(super) fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    /// The width of the widest of `texts`.
    pub(super) fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// `text` in at most `most` lines of `width`. If it is too long, the last line gives its end,
    /// since that is where long names tend to differ.
    pub(super) fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let text = visible(text);
        let mut rest = text.trim();
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let fits = self.fitting(rest.chars(), width);
            if fits < rest.len() && lines.len() + 1 >= most {
                lines.push(self.abridged(rest, width));
                break;
            }
            let gap = rest[..fits].rfind([' ', ',', ':', '+', '-', '/']).map(|at| at + 1);
            let ends_word = fits == rest.len() || rest[fits..].starts_with(' ');
            let first_letter = rest.ceil_char_boundary(1);
            let end = if ends_word { fits } else { gap.unwrap_or(fits) }.max(first_letter);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// `text` on one line of `width`.
    pub(super) fn clip(self, text: &str, width: f64) -> String {
        self.wrap(text, width, 1).concat()
    }

    fn abridged(self, text: &str, width: f64) -> String {
        let room = width - self.advance('…');
        let head = &text[..self.fitting(text.chars(), room * 0.4)];
        let tail = self.fitting(text.chars().rev(), room - self.width(head));
        format!("{head}…{}", &text[text.len() - tail..])
    }

    /// How many bytes of `letters` fit in `width`.
    fn fitting(self, letters: impl Iterator<Item = char>, width: f64) -> usize {
        let mut used = 0.0;
        let fits = |&letter: &char| {
            used += self.advance(letter);
            used <= width + 1e-6
        };
        letters.take_while(fits).map(char::len_utf8).sum()
    }

    fn advance(self, letter: char) -> f64 {
        let face = self.face();
        match face.glyph_id(letter) {
            // A viewer takes a missing letter from another font, where it may fill the em.
            ab_glyph::GlyphId(0) => self.size,
            glyph => f64::from(face.as_scaled(self.scale()).h_advance(glyph)),
        }
    }

    /// Calls `plot` with each pixel of `text` and its coverage, from the left end of the baseline.
    ///
    /// Plotters' own routine drops each letter's side bearing, which spaces words unevenly.
    pub(super) fn rasterise(self, text: &str, mut plot: impl FnMut(i32, i32, f64)) {
        let mut pen = 0.0;
        for letter in text.chars() {
            let glyph = self.face().glyph_id(letter);
            let glyph = glyph.with_scale_and_position(self.scale(), point(pen as f32, 0.0));
            if let Some(outline) = self.face().outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    if cover > 0.004 {
                        let (x, y) = (corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                        plot(x, y, f64::from(cover.min(1.0)));
                    }
                });
            }
            pen += self.advance(letter);
        }
    }

    fn face(self) -> &'static FontRef<'static> {
        if self.is_bold { &BOLD } else { &REGULAR }
    }

    fn scale(self) -> PxScale {
        const UNITS_PER_EM: f32 = 2048.0;
        PxScale::from(self.size as f32 * self.face().height_unscaled() / UNITS_PER_EM)
    }
}
