//! The dark squares as bits, and the names that players give them.
//!
//! Column `x` of row `y` is bit `(11 y + x) / 2`. The eleventh column is never on the board, so each
//! diagonal is a shift by 5 or 6 that cannot wrap round an edge. The smaller boards use a corner of
//! the same layout. The first seat always plays up from row 0; its colour matters only to the names.

use crate::squares::{Square, SquareSet};
use crate::{Layout, Seat};

const STRIDE: u32 = 11;

/// The square in column `x` of row `y`, which must be dark.
fn square_at(x: u32, y: u32) -> Square {
    Square::new((STRIDE * y + x) / 2)
}

/// The column and the row of `square`.
#[inline(always)]
pub(super) fn coordinates(square: Square) -> (u32, u32) {
    let twice = 2 * square.index();
    (twice % STRIDE, twice / STRIDE)
}

/// A way along a diagonal, as the change that one step makes to a bit's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(i8);

impl Direction {
    /// Up and to the left, up and to the right, and their reverses.
    pub(super) const ALL: [Self; 4] = [Self(5), Self(6), Self(-5), Self(-6)];

    #[inline(always)]
    pub(super) const fn is_up(self) -> bool {
        self.0 > 0
    }

    #[inline(always)]
    pub(super) const fn reverse(self) -> Self {
        Self(-self.0)
    }

    /// `squares` moved one step. Those that leave the board land on bits that are no square: the
    /// top nine are spare, so one rotation serves both ways.
    #[inline(always)]
    pub(super) fn step(self, squares: impl Into<SquareSet>) -> SquareSet {
        SquareSet(squares.into().0.rotate_left(self.0 as u32))
    }

    /// Where pieces on `from` can slide to over `empty` squares.
    #[inline(always)]
    pub(super) fn slide(self, from: impl Into<SquareSet>, empty: SquareSet) -> SquareSet {
        // The longest diagonal takes nine steps: one, then up to one, two, four and one more.
        let (twice, four_times) = (Self(2 * self.0), Self(4 * self.0));
        let two_empty = empty & self.step(empty);
        let four_empty = two_empty & twice.step(two_empty);
        let mut reached = self.step(from) & empty;
        reached |= self.step(reached) & empty;
        reached |= twice.step(reached) & two_empty;
        reached |= four_times.step(reached) & four_empty;
        reached | self.step(reached) & empty
    }
}

/// A side's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    White,
}

impl Colour {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Black => "Black",
            Self::White => "White",
        }
    }
}

/// A board of one size, with the first seat's colour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub(super) size: u32,
    pub(super) squares: SquareSet,
    /// The row on which each seat's men are crowned.
    far_rows: [SquareSet; 2],
    pub(super) first: Colour,
}

impl Board {
    pub(super) fn new(size: u32, first: Colour) -> Self {
        let far_rows = [rows(size, size - 1..size), rows(size, 0..1)];
        Self { size, squares: rows(size, 0..size), far_rows, first }
    }

    #[inline(always)]
    pub(super) fn far_row(&self, seat: Seat) -> SquareSet {
        std::hint::select_unpredictable(seat == Seat::FIRST, self.far_rows[0], self.far_rows[1])
    }

    pub(super) fn colour(&self, seat: Seat) -> Colour {
        match (seat, self.first) {
            (Seat::FIRST, colour) => colour,
            (_, Colour::Black) => Colour::White,
            (_, Colour::White) => Colour::Black,
        }
    }

    /// The number of the last square.
    pub(super) fn last_number(&self) -> u32 {
        self.size * self.size / 2
    }

    /// The number that PDN gives `square`.
    pub(super) fn number(&self, square: Square) -> u32 {
        let (file, rank) = self.turned(coordinates(square));
        ((self.size - 1 - rank) * self.size + file) / 2 + 1
    }

    /// `square` by its file and rank, as `c3`.
    pub(super) fn name(&self, square: Square) -> String {
        let (file, rank) = self.turned(coordinates(square));
        format!("{}{}", char::from(b'a' + file as u8), rank + 1)
    }

    /// The square with this PDN number.
    pub(super) fn numbered(&self, number: u32) -> Option<Square> {
        self.squares.iter().find(|&square| self.number(square) == number)
    }

    /// The dark square at `file` and `rank`, both counted from 0 at White's near left.
    pub(super) fn at(&self, file: u32, rank: u32) -> Option<Square> {
        (file < self.size && rank < self.size && file % 2 == rank % 2).then(|| {
            let (x, y) = self.turned((file, rank));
            square_at(x, y)
        })
    }

    /// The dark squares, with White at the bottom.
    pub(super) fn layout(&self) -> Layout {
        self.squares.iter().fold(Layout::default(), |layout, square| {
            let (file, rank) = self.turned(coordinates(square));
            layout.square(square.index(), file.into(), rank.into())
        })
    }

    /// Changes between the first seat's view and White's, either way.
    fn turned(&self, (x, y): (u32, u32)) -> (u32, u32) {
        match self.first {
            Colour::White => (x, y),
            Colour::Black => (self.size - 1 - x, self.size - 1 - y),
        }
    }
}

/// The dark squares in some rows of a board of `size`.
pub(super) fn rows(size: u32, rows: impl Iterator<Item = u32>) -> SquareSet {
    rows.flat_map(|y| (y % 2..size).step_by(2).map(move |x| square_at(x, y))).collect()
}
