//! A board as a drawing, and the pieces on it.

use std::ops::RangeInclusive;

use crate::Seat;

/// Where the places of a board lie, and what joins them.
///
/// Places have the numbers that [`Game::place_name`](crate::Game::place_name) names. Each is 1 wide,
/// with `x` running to the right and `y` up.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::Layout;
///
/// let race = Layout::default().point(0, 0.0, -1.0).track(1..=30).jump(4, 14).jump(27, 3);
/// let race = race.mark(19, "Miss a turn");
/// let bridge = Layout::default().point(0, 0.0, 0.0).point(1, 2.0, 0.0).line(0, 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Layout {
    #[doc(hidden)]
    pub spots: Vec<Spot>,
    #[doc(hidden)]
    pub lines: Vec<[u32; 2]>,
    #[doc(hidden)]
    pub jumps: Vec<[u32; 2]>,
    #[doc(hidden)]
    pub marks: Vec<(u32, &'static str)>,
}

/// One place of a [`Layout`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub place: u32,
    pub x: f64,
    pub y: f64,
    pub is_square: bool,
}

impl Layout {
    /// Adds a square, with its centre at `x` and `y`.
    pub fn square(mut self, place: u32, x: f64, y: f64) -> Self {
        self.spots.push(Spot { place, x, y, is_square: true });
        self
    }

    /// Adds a round point.
    pub fn point(mut self, place: u32, x: f64, y: f64) -> Self {
        self.spots.push(Spot { place, x, y, is_square: false });
        self
    }

    /// Adds squares that wind to and fro, up from 0, 0: ten to a row, or more on a long track.
    pub fn track(self, places: RangeInclusive<u32>) -> Self {
        let width = places.clone().count().isqrt().max(10);
        places.enumerate().fold(self, |layout, (index, place)| {
            let (row, along) = (index / width, index % width);
            let column = if row % 2 == 0 { along } else { width - 1 - along };
            layout.square(place, column as f64, row as f64)
        })
    }

    /// Joins two places with a line.
    pub fn line(mut self, from: u32, to: u32) -> Self {
        self.lines.push([from, to]);
        self
    }

    /// Adds a jump that every piece which lands on `from` takes: a ladder if `to` has the higher
    /// number, and otherwise a snake.
    pub fn jump(mut self, from: u32, to: u32) -> Self {
        self.jumps.push([from, to]);
        self
    }

    /// Marks a place with a rule of its own, which `meaning` names in the key, as "Safe square".
    /// Each meaning has a colour, and a board may have six.
    pub fn mark(mut self, place: u32, meaning: &'static str) -> Self {
        self.marks.push((place, meaning));
        self
    }
}

/// A piece on a place of the [`Layout`]. Several may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Piece {
    #[doc(hidden)]
    pub place: u32,
    #[doc(hidden)]
    pub seat: Option<Seat>,
    #[doc(hidden)]
    pub is_crowned: bool,
}

impl Piece {
    /// A piece of `seat`.
    pub fn new(place: u32, seat: Seat) -> Self {
        Self { seat: Some(seat), ..Self::neutral(place) }
    }

    /// A piece that is nobody's, such as a match.
    pub fn neutral(place: u32) -> Self {
        Self { place, seat: None, is_crowned: false }
    }

    /// Marks it with a ring, as a king, if it `is_crowned`.
    pub fn crowned(self, is_crowned: bool) -> Self {
        Self { is_crowned, ..self }
    }
}
