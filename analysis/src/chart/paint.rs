//! Paints a sheet with plotters, as SVG or as PNG.

use plotters::prelude::{BitMapBackend, Color, DrawingBackend, IntoFont, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontStyle, FontTransform, ShapeStyle};

use super::colour::{self, Colour};
use super::font::{FAMILY, Font};
use super::sheet::{Anchor, Label, Shape, Sheet, Spot};

/// Plotters takes whole coordinates, so this many go to a CSS pixel. In a PNG they are its pixels,
/// which makes 300 to the inch at a width of six inches.
const SCALE: f64 = 3.0;

const IN_MEMORY: &str = "drawing into memory cannot fail";

pub(super) fn scaled((x, y): Spot) -> (i32, i32) {
    ((x * SCALE).round() as i32, (y * SCALE).round() as i32)
}

fn scaled_size(sheet: &Sheet) -> (u32, u32) {
    let (width, height) = scaled(sheet.size());
    (width as u32, height as u32)
}

pub(super) fn svg(sheet: &Sheet) -> String {
    let (across, down) = scaled_size(sheet);
    let mut drawn = String::new();
    let mut backend = SVGBackend::with_string(&mut drawn, (across, down));
    for (shape, colour) in &sheet.shapes {
        paint(&mut backend, shape, *colour, write_label);
    }
    backend.present().expect(IN_MEMORY);
    drop(backend);

    // Plotters repeats the defaults on every shape. Quotes in text are escaped, so none can match.
    let body = drawn.split_once('\n').map_or("", |(_, body)| body);
    let defaults = [r#" opacity="1""#, r#" stroke="none""#, r#" font-family="sans-serif""#];
    let body = defaults.iter().fold(body.to_owned(), |body, default| body.replace(default, ""));
    let (width, height) = sheet.size();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {across} {down}\" font-family=\"{FAMILY}\" stroke-linejoin=\"round\">\n\
         <style>svg rect{{shape-rendering:crispEdges}}</style>\n\
         <rect width=\"{across}\" height=\"{down}\" fill=\"#FFFFFF\"/>\n{body}"
    )
}

pub(super) fn png(sheet: &Sheet) -> Vec<u8> {
    const DOTS_PER_METRE: u32 = 11_811;
    let (across, down) = scaled_size(sheet);
    let mut pixels = vec![colour::PAPER.0; across as usize * down as usize * 3];
    let mut backend = BitMapBackend::with_buffer(&mut pixels, (across, down));
    for (shape, colour) in &sheet.shapes {
        match shape {
            // Plotters mitres a thick line's corners, into long spikes where they are sharp.
            &Shape::Line { ref through, width } => {
                for pair in through.windows(2) {
                    let joint = Shape::Dot { at: pair[1], radius: width / 2.0 };
                    for part in [Shape::Line { through: pair.to_vec(), width }, joint] {
                        paint(&mut backend, &part, *colour, rasterise_label);
                    }
                }
            }
            _ => paint(&mut backend, shape, *colour, rasterise_label),
        }
    }
    drop(backend);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, across, down);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let (xppu, yppu) = (DOTS_PER_METRE, DOTS_PER_METRE);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).expect(IN_MEMORY);
    bytes
}

fn paint<B: DrawingBackend>(
    backend: &mut B,
    shape: &Shape,
    colour: Colour,
    letter: fn(&mut B, &Label, Colour),
) {
    let all = |spots: &[Spot]| spots.iter().copied().map(scaled).collect::<Vec<_>>();
    let painted = match shape {
        Shape::Block(area) => {
            let (from, to) = (scaled((area.left, area.top)), scaled((area.right, area.bottom)));
            if from.0 >= to.0 || from.1 >= to.1 {
                return;
            }
            backend.draw_rect(from, to, &colour.filled(), true)
        }
        Shape::Line { through, width } => backend.draw_path(all(through), &pen(*width, colour)),
        Shape::Polygon { corners, opacity } => {
            backend.fill_polygon(all(corners), &colour.mix(*opacity).filled())
        }
        Shape::Dot { at, radius } => {
            backend.draw_circle(scaled(*at), (radius * SCALE) as u32, &colour.filled(), true)
        }
        Shape::Label(label) => return letter(backend, label, colour),
    };
    painted.expect(IN_MEMORY);
}

fn pen(width: f64, colour: Colour) -> ShapeStyle {
    colour.stroke_width((width * SCALE).round() as u32)
}

fn write_label(backend: &mut SVGBackend, label: &Label, ink: Colour) {
    /// Plotters divides a font's size by this.
    const LINE_TO_EM: f64 = 1.24;
    let weight = if label.font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn =
        if label.anchor.is_upward() { FontTransform::Rotate270 } else { FontTransform::None };
    let side = match label.anchor {
        Anchor::Start => HPos::Left,
        Anchor::Middle | Anchor::UpwardMiddle => HPos::Center,
        Anchor::End | Anchor::UpwardEnd => HPos::Right,
    };
    let font = ("sans-serif", label.font.size * SCALE * LINE_TO_EM, weight).into_font();
    let style = font.transform(turn).color(&ink).pos(Pos::new(side, VPos::Center));
    backend.draw_text(&label.text, &style, scaled(label.at)).expect(IN_MEMORY);
}

fn rasterise_label(backend: &mut BitMapBackend, label: &Label, ink: Colour) {
    let font = Font { size: label.font.size * SCALE, ..label.font };
    let (x, y) = scaled(label.at);
    let start = -(font.width(&label.text) * label.anchor.lead()).round() as i32;
    let baseline = (font.size * 0.35).round() as i32;
    font.rasterise(&label.text, |along, down, cover| {
        let (along, down) = (start + along, baseline + down);
        let at =
            if label.anchor.is_upward() { (x + down, y - along) } else { (x + along, y + down) };
        backend.draw_pixel(at, ink.mix(cover).to_backend_color()).expect(IN_MEMORY);
    });
}
