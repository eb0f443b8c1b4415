//! Cells of a rectangular grid, named as on a chessboard and drawn as text.

use std::fmt;

use itertools::{Itertools, iproduct};

use crate::Layout;

/// A cell, counted from 0 at the bottom left of a grid of up to 26 columns. `Display` gives `b2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) row: u32,
    pub(super) col: u32,
}

impl Cell {
    /// The cell at `place`, counting along rows that are `width` places apart.
    pub(super) fn at(place: u32, width: u32) -> Self {
        Self { row: place / width, col: place % width }
    }

    /// The reverse of [`Self::at`].
    #[inline(always)]
    pub(super) fn place(self, width: u32) -> u32 {
        self.row * width + self.col
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.col), self.row + 1)
    }
}

/// The cells of a grid, row by row.
pub(super) fn all(rows: u32, cols: u32) -> impl Iterator<Item = Cell> {
    iproduct!(0..rows, 0..cols).map(|(row, col)| Cell { row, col })
}

/// A grid of squares, whose rows are `width` places apart.
pub(super) fn layout(rows: u32, cols: u32, width: u32) -> Layout {
    all(rows, cols).fold(Layout::default(), |layout, cell| {
        layout.square(cell.place(width), cell.col.into(), cell.row.into())
    })
}

fn letter(col: u32) -> char {
    debug_assert!(col < 26);
    char::from(b'a' + col as u8)
}

/// A grid with each cell's `symbol`, the rows' numbers at its left and the columns' letters below.
pub(super) fn draw(rows: u32, cols: u32, symbol: impl Fn(Cell) -> char) -> String {
    let margin = rows.to_string().len();
    let ranks = (0..rows).rev().map(|row| {
        let symbols = (0..cols).map(|col| symbol(Cell { row, col })).join(" ");
        format!("{:>margin$} {symbols}", row + 1)
    });
    let letters = format!("{:margin$} {}", "", (0..cols).map(letter).join(" "));
    ranks.chain([letters]).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_named_from_the_bottom_left() {
        assert_eq!(Cell::at(0, 3).to_string(), "a1");
        assert_eq!(Cell::at(14 * 16 + 2, 16).to_string(), "c15");
    }

    #[test]
    fn two_digit_rows_keep_the_columns_straight() {
        let picture = draw(10, 2, |cell| if cell == Cell::at(1, 2) { 'X' } else { '.' });
        assert!(picture.starts_with("10 . .\n 9 . .\n"), "{picture}");
        assert!(picture.ends_with("\n 1 . X\n   a b"), "{picture}");
    }
}
