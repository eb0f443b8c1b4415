//! Colours that stay apart under the common kinds of colour blindness.

use ludometer_rules::Seat;
pub(crate) use plotters::style::RGBColor as Colour;

pub(super) const PAPER: Colour = Colour(255, 255, 255);
pub(super) const INK: Colour = Colour(26, 29, 33);
pub(crate) const SOFT_INK: Colour = Colour(84, 91, 100);
pub(crate) const NEUTRAL: Colour = Colour(166, 171, 178);
pub(super) const GRID: Colour = Colour(228, 231, 235);
pub(super) const BAND: Colour = Colour(214, 238, 229);

/// Six of Okabe and Ito's colours, the most distinct first.
pub(crate) const SERIES: [Colour; 6] = [
    Colour(0, 114, 178),
    Colour(230, 159, 0),
    Colour(0, 158, 115),
    Colour(204, 121, 167),
    Colour(86, 180, 233),
    Colour(213, 94, 0),
];

/// Each seat's pieces and wins.
pub(crate) const SEATS: [Colour; Seat::LIMIT] =
    [SERIES[0], SERIES[1], SERIES[2], SERIES[3], SERIES[4], SERIES[5], Colour(240, 228, 66), INK];

/// Wins that several sides share.
pub(crate) const SHARED: Colour = Colour(106, 61, 154);

/// From orange through white to blue, which are the colours of the second and first seats.
pub(super) const DIVERGING: &[Colour] = &[
    Colour(176, 84, 0),
    Colour(243, 178, 88),
    Colour(247, 247, 245),
    Colour(125, 184, 220),
    Colour(0, 88, 150),
];

/// From light to dark, so that it also reads in grey.
pub(super) const SEQUENTIAL: &[Colour] = &[
    Colour(252, 250, 214),
    Colour(166, 218, 184),
    Colour(66, 176, 192),
    Colour(36, 102, 170),
    Colour(22, 40, 104),
];

/// Ink or paper, whichever shows better on `ground`.
pub(super) fn legible_on(ground: Colour) -> Colour {
    let Colour(red, green, blue) = ground;
    let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if brightness > 130.0 { INK } else { PAPER }
}
