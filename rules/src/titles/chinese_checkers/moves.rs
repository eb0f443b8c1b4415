//! Finding the moves, a class of points at a time. See [`Point::place`] for the classes.

use super::ChineseCheckers;
use super::star::{AXES, Point};
use crate::bits::ones;
use crate::titles::wide::Wide;

/// Room for ten pieces with 6 steps each, and hops to the 36 other points of the largest class.
const CAPACITY: usize = 512;

/// The place that a piece leaves, in the low byte, and the place that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::titles) struct Move(u16);

impl Move {
    /// A move from a place to itself changes nothing.
    pub(super) const PASS: Self = Self::new(0, 0);

    #[inline(always)]
    const fn new(from: u32, to: u32) -> Self {
        Self((from + (to << 8)) as u16)
    }

    #[inline(always)]
    pub(super) fn from(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(super) fn to(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// A hop stays in its class of points, and a step never does.
    #[inline(always)]
    pub(super) fn is_hop(self) -> bool {
        self.from() / 64 == self.to() / 64
    }
}

/// A list that may be written past its end, so that a move can be kept or dropped with no branch.
pub(in crate::titles) struct MoveList([Move; CAPACITY]);

impl Default for MoveList {
    fn default() -> Self {
        Self([Move::PASS; CAPACITY])
    }
}

impl MoveList {
    #[inline(always)]
    pub(super) fn get(&self, index: u32) -> Move {
        self.0[index as usize % CAPACITY]
    }

    #[inline(always)]
    fn set(&mut self, index: u32, choice: Move) {
        self.0[index as usize % CAPACITY] = choice;
    }

    /// Lists the moves of `pieces`, or a pass if they have none, and gives the length of the list.
    #[inline(always)]
    pub(super) fn fill(&mut self, game: &ChineseCheckers, pieces: Wide, occupied: Wide) -> u32 {
        let board = Board { pieces, occupied, empty: game.star.places() & !occupied };
        let mut count = self.add_class::<0>(game, &board, 0);
        count = self.add_class::<1>(game, &board, count);
        count = self.add_class::<2>(game, &board, count);
        count = self.add_class::<3>(game, &board, count);
        self.set(count, Move::PASS);
        count.max(1)
    }

    /// Adds the moves of one class's pieces to a list of `count`, and gives its new length.
    #[inline(always)]
    fn add_class<const CLASS: u32>(
        &mut self,
        game: &ChineseCheckers,
        board: &Board,
        mut count: u32,
    ) -> u32 {
        let Class { steps, strides } = const { Class::new(CLASS) };
        let first_place = CLASS * 64;
        let empty = board.empty.0[CLASS as usize];
        let hop = |from: u64| {
            let mut to = 0;
            for axis in 0..AXES.len() {
                let (hurdles, stride) = (steps[axis].leading_to(board.occupied), strides[axis]);
                to |= (from & hurdles) << stride | from >> stride & hurdles;
            }
            to & empty
        };
        for bit in ones(board.pieces.0[CLASS as usize]) {
            let from = first_place + bit;
            for step in steps {
                self.set(count, Move::new(from, step.reached_from(bit)));
                count += (step.leading_to(board.empty) >> bit & 1) as u32;
            }
            let mut reached = hop(1 << bit);
            let mut newest = if game.chains { reached } else { 0 };
            while newest != 0 {
                newest = hop(newest) & !reached;
                reached |= newest;
            }
            for landing in ones(reached) {
                self.set(count, Move::new(from, first_place + landing));
                count += 1;
            }
        }
        count
    }
}

struct Board {
    pieces: Wide,
    occupied: Wide,
    empty: Wide,
}

/// Where steps and hops lead from the points of one class.
struct Class {
    /// Forwards along each axis, and then backwards.
    steps: [Step; 2 * AXES.len()],
    /// The bits that a hop forwards along each axis gains.
    strides: [u32; AXES.len()],
}

impl Class {
    const fn new(class: u32) -> Self {
        let point = Point { col: class as i32 % 2, row: class as i32 / 2 };
        let mut steps = [Step { class: 0, shift: 0 }; _];
        let mut strides = [0; _];
        let mut axis = 0;
        while axis < AXES.len() {
            steps[axis] = Step::between(point, point.moved(AXES[axis], 1));
            steps[axis + AXES.len()] = Step::between(point, point.moved(AXES[axis], -1));
            strides[axis] = Step::between(point, point.moved(AXES[axis], 2)).shift as u32;
            axis += 1;
        }
        Self { steps, strides }
    }
}

/// A step in one direction from the points of one class: the class reached, and the bits gained.
#[derive(Clone, Copy)]
struct Step {
    class: u32,
    shift: i32,
}

impl Step {
    const fn between(from: Point, to: Point) -> Self {
        let (from, to) = (from.place() as i32, to.place() as i32);
        Self { class: to as u32 / 64, shift: to % 64 - from % 64 }
    }

    /// The points from which this step ends in `set`.
    #[inline(always)]
    fn leading_to(self, set: Wide) -> u64 {
        let word = set.0[self.class as usize];
        if self.shift < 0 { word << -self.shift } else { word >> self.shift }
    }

    #[inline(always)]
    fn reached_from(self, bit: u32) -> u32 {
        (self.class * 64 + bit).wrapping_add_signed(self.shift)
    }
}
