//! The size of the grid and of a line, and what follows from them alone.

use itertools::iproduct;

use super::{COLS, Cell, LINE, MAX_SIDE, ROWS};
use crate::options::Options;
use crate::{Error, ensure};

/// The rows and columns that a line gains with each cell.
pub(super) const DIRECTIONS: [(u32, i32); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

/// What a line is worth to the player to move, by the number of marks in it.
pub(super) struct Worths {
    /// When they are all that player's own.
    pub(super) mover: [i32; MAX_SIDE as usize + 1],
    /// When they are all the other's.
    pub(super) waiter: [i32; MAX_SIDE as usize + 1],
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) rows: u32,
    pub(super) cols: u32,
    pub(super) line: u32,
}

impl Shape {
    pub(super) fn new(options: &Options) -> Result<Self, Error> {
        let (rows, cols, line) = (options.get(&ROWS), options.get(&COLS), options.get(&LINE));
        let longest = rows.max(cols);
        ensure!(
            line <= longest,
            at = LINE,
            "no line of {line} fits on a grid of {rows} by {cols}; set `line` to at most \
                 {longest}, or `rows` or `cols` to at least {line}"
        );
        Ok(Self { rows, cols, line })
    }

    #[inline(always)]
    pub(super) fn cells(self) -> u32 {
        self.rows * self.cols
    }

    /// The first cell of each line that fits on the grid, with the index of its direction.
    pub(super) fn line_starts(self) -> impl Iterator<Item = (Cell, usize)> {
        iproduct!(0..self.rows, 0..self.cols, 0..DIRECTIONS.len())
            .map(|(row, col, direction)| (Cell { row, col }, direction))
            .filter(move |&(start, direction)| {
                let end = along(start, direction, self.line - 1);
                end.row < self.rows && end.col < self.cols
            })
    }

    /// The nearer a line is to whole the more it is worth, and more still to the player with the
    /// move, for whom one gap is as good as none. No grid's lines add up to 2²⁴.
    pub(super) fn worths(self) -> Worths {
        let mut worths = Worths { mover: Default::default(), waiter: Default::default() };
        for marks in 1..=self.line as usize {
            let gaps = self.line as usize - marks;
            let worth = marks as i32 + [4096, 512, 64, 8, 1].get(gaps).unwrap_or(&0);
            worths.mover[marks] = worth * if gaps == 1 { 16 } else { 2 };
            worths.waiter[marks] = -worth;
        }
        worths
    }

    /// A number of positions that play is sure to reach.
    ///
    /// Play reaches every way to place the marks of some turn that holds no line. The share that
    /// hold one is at most the mean number of lines held, which is easy to count.
    pub(super) fn fewest_positions(self) -> u64 {
        let (cells, lines) = (self.cells(), self.line_starts().count() as f64);
        let mean_lines = |marks: u32| -> f64 {
            let is_marked = |i| f64::from(marks.saturating_sub(i)) / f64::from(cells - i);
            lines * (0..self.line).map(is_marked).product::<f64>()
        };
        let (mut placings, mut positions) = (1.0, 1.0);
        for turn in 1..=cells {
            let (crosses, noughts) = (turn.div_ceil(2), turn / 2);
            placings *= f64::from(cells - turn + 1) / f64::from(crosses);
            positions += placings * (1.0 - mean_lines(crosses) - mean_lines(noughts)).max(0.0);
        }
        positions as u64
    }
}

/// The cell `steps` from `start` in a direction. Left of the grid, its column wraps round.
pub(super) fn along(start: Cell, direction: usize, steps: u32) -> Cell {
    let (up, right) = DIRECTIONS[direction];
    Cell { row: start.row + up * steps, col: start.col.wrapping_add_signed(right * steps as i32) }
}
