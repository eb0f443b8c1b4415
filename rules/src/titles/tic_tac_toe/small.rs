//! Grids with so few cells that a table says which sets hold a line.

use super::shape::{Shape, Worths, along};
use super::{Cell, Grid};
use crate::Cpu;

const TABLE_WORDS: usize = (1 << Small::MAX_CELLS) / 64;

/// A bit a cell, with no gap between the rows.
pub(super) struct Small {
    cols: u32,
    lines: Vec<u16>,
    worths: Worths,
    /// A bit for each set of cells, on if the set holds a line.
    lined: [u64; TABLE_WORDS],
}

impl Small {
    pub(super) const MAX_CELLS: u32 = u16::BITS;
}

fn bit(cell: Cell, cols: u32) -> u16 {
    1 << (cell.row * cols + cell.col)
}

impl Grid for Small {
    type Set = u16;
    type Place = u16;

    fn new(shape: Shape) -> Self {
        let line_from = |(start, direction)| {
            (0..shape.line).map(|step| bit(along(start, direction, step), shape.cols)).sum()
        };
        let lines: Vec<u16> = shape.line_starts().map(line_from).collect();
        let mut lined = [0; TABLE_WORDS];
        let words_used = (1_usize << shape.cells()).div_ceil(64);
        for &line in &lines {
            // A set's high bits pick its word of the table, and its low bits its place there.
            let (high, low) = (usize::from(line / 64), line % 64);
            let places: u64 = (0..64).filter(|set| set & low == low).map(|set| 1 << set).sum();
            for word in (0..words_used).filter(|word| word & high == high) {
                lined[word] |= places;
            }
        }
        Self { cols: shape.cols, lines, worths: shape.worths(), lined }
    }

    fn cell(&self, place: u16) -> Cell {
        Cell::at(place.trailing_zeros(), self.cols)
    }

    fn holds(&self, set: u16, cell: Cell) -> bool {
        set & bit(cell, self.cols) != 0
    }

    #[inline(always)]
    fn with(set: u16, place: u16) -> u16 {
        set | place
    }

    #[inline(always)]
    fn nth_empty(&self, [a, b]: [u16; 2], index: u32, cpu: Cpu) -> u16 {
        // The bits beyond the grid look empty, but come after every cell that is.
        cpu.nth_one(u64::from(!(a | b)), index) as u16
    }

    #[inline(always)]
    fn has_line(&self, set: u16, _: u16) -> bool {
        self.lined[usize::from(set / 64)] >> (set % 64) & 1 != 0
    }

    #[inline(always)]
    fn prospects(&self, mover: u16, waiter: u16) -> i32 {
        let mut sum = 0;
        for line in &self.lines {
            // No line has 16 cells; saying so spares the bounds checks.
            let marks = |set: u16| (set & line).count_ones() as usize % 16;
            let (own, other) = (marks(mover), marks(waiter));
            sum += self.worths.mover[own] * i32::from(other == 0);
            sum += self.worths.waiter[other] * i32::from(own == 0);
        }
        sum
    }
}
