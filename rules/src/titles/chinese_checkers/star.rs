//! The board's geometry.

use std::cmp::Ordering;

use itertools::{Itertools, iproduct};

use crate::Layout;
use crate::titles::wide::Wide;

pub(super) const TRIANGLES: usize = 6;

/// The three lines through a point, each as one step along it.
pub(super) const AXES: [Point; 3] =
    [Point { col: 1, row: 0 }, Point { col: 0, row: 1 }, Point { col: -1, row: 1 }];

/// A point, measured from the centre. Rows run down the page, and columns down and to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) col: i32,
    pub(super) row: i32,
}

impl Point {
    /// The point's place in a [`Wide`].
    ///
    /// A hop keeps the parity of both row and column, so the points fall into four classes that no
    /// hop leaves. Each class has a word, with 8 bits to a row. That is enough for no two points, on
    /// the largest star or next to it, to be mistaken for one another.
    #[inline(always)]
    pub(super) const fn place(self) -> u8 {
        let class = (self.row & 1) * 2 + (self.col & 1);
        (class * 64 + 32 + (self.row >> 1) * 8 + (self.col >> 1)) as u8
    }

    #[inline(always)]
    pub(super) const fn moved(self, axis: Self, steps: i32) -> Self {
        Self { col: self.col + axis.col * steps, row: self.row + axis.row * steps }
    }

    /// How many rows the point lies from the centre towards a triangle, numbered clockwise.
    fn height(self, triangle: usize) -> i32 {
        let Self { col, row } = self;
        [-row, col, col + row, row, -col, -col - row][triangle % TRIANGLES]
    }

    /// How many half steps the point lies clockwise of the line from the centre to a triangle's tip.
    fn offset(self, triangle: usize) -> i32 {
        self.height(triangle + 1) - self.height(triangle + TRIANGLES - 1)
    }
}

pub(super) struct Star {
    side: i32,
    /// In reading order.
    pub(super) points: Vec<Point>,
    pub(super) places: Wide,
}

impl Star {
    pub(super) fn new(side: u32) -> Self {
        let side = side as i32;
        let span = -2 * side..=2 * side;
        // The star is two great triangles, each cut off by every other small one's base.
        let within =
            |point: Point, bases: [usize; 3]| bases.iter().all(|&t| point.height(t) <= side);
        let points: Vec<Point> = iproduct!(span.clone(), span)
            .map(|(row, col)| Point { col, row })
            .filter(|&point| within(point, [0, 2, 4]) || within(point, [1, 3, 5]))
            .collect();
        let places = points.iter().map(|point| point.place()).collect();
        Self { side, points, places }
    }

    pub(super) fn triangle(&self, triangle: usize) -> impl Iterator<Item = Point> {
        self.points.iter().copied().filter(move |point| point.height(triangle) > self.side)
    }

    /// The number by which players know the point at `place`.
    pub(super) fn number(&self, place: u8) -> usize {
        1 + self.points.iter().take_while(|point| point.place() != place).count()
    }

    /// How badly a piece on `point` is placed for reaching the triangle `target`.
    ///
    /// Each term keeps greedy players out of one kind of deadlock:
    ///
    /// - A row counts for more the further back it is, so no straggler is walled in at home.
    /// - The four triangles at the sides are shunned, so no piece is walled in there either.
    /// - The way across is a broad lane, so the players do not all jam at the centre.
    /// - Pieces are drawn to the middle at the target's door, but inside to its edges. The last gap
    ///   is then next to the point at which the last piece arrives.
    pub(super) fn lag(&self, point: Point, target: usize) -> i16 {
        let height = point.height(target);
        let (rows_to_go, offset) = (2 * self.side - height, point.offset(target).abs());
        let into_a_side = (offset + height.abs() - 2 * self.side).max(0);
        let astray = match height.cmp(&self.side) {
            Ordering::Less => (offset - self.side).max(0),
            Ordering::Equal => offset,
            Ordering::Greater => -offset,
        };
        (rows_to_go * (rows_to_go + 12) + 30 * into_a_side + 3 * astray) as i16
    }

    pub(super) fn layout(&self) -> Layout {
        let row_height = 0.75_f64.sqrt();
        self.points.iter().fold(Layout::default(), |layout, point| {
            let (x, y) = (f64::from(point.offset(0)) / 2.0, f64::from(-point.row) * row_height);
            layout.point(point.place().into(), x, y)
        })
    }

    /// The star with each place's `symbol`, and the number of each row's first point at its left.
    pub(super) fn draw(&self, symbol: impl Fn(u8) -> char) -> String {
        let draw_row = |row: &[Point]| {
            let indent = (3 * self.side + row[0].offset(0)) as usize;
            let symbols = row.iter().map(|point| symbol(point.place())).join(" ");
            format!("{:>3}  {:indent$}{symbols}", self.number(row[0].place()), "")
        };
        self.points.chunk_by(|a, b| a.row == b.row).map(draw_row).join("\n")
    }
}
