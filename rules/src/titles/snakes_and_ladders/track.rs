//! A board laid out for play, so that a roll is one look-up and one test.

use itertools::iproduct;

use super::board::Board;

/// A square, as the start of its row of [`Step`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place(u32);

/// Where a roll leads, with flags for what else comes of it.
#[derive(Clone, Copy)]
pub(super) struct Step(u32);

impl Step {
    const WINS: u32 = 1 << 31;
    const KEEPS_DIE: u32 = 1 << 30;

    /// The place reached, if the die simply passes on.
    #[inline(always)]
    pub(super) fn plain(self) -> Option<Place> {
        (self.0 < Self::KEEPS_DIE).then_some(Place(self.0))
    }

    #[inline(always)]
    pub(super) fn place(self) -> Place {
        Place(self.0 % Self::KEEPS_DIE)
    }

    #[inline(always)]
    pub(super) fn wins(self) -> bool {
        self.0 >= Self::WINS
    }
}

/// Where a roll takes a counter before any jump, for the tallies.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub(super) square: u16,
    pub(super) has_moved: bool,
    /// 1 for a ladder, −1 for a snake, and otherwise 0.
    pub(super) jump: i8,
}

pub(super) struct Track {
    steps: Box<[Step]>,
    landings: Box<[Landing]>,
    sides: u32,
}

impl Track {
    /// The track of `board`, on which the mover keeps the die after the faces for which `keeps_die`.
    pub(super) fn new(board: &Board, keeps_die: impl Fn(u32) -> bool) -> Self {
        let step = |(square, face)| {
            let rest = board.after(square, face);
            let wins = if rest == board.last { Step::WINS } else { 0 };
            let keeps = if keeps_die(face) { Step::KEEPS_DIE } else { 0 };
            Step((u32::from(rest) * board.sides) | wins | keeps)
        };
        let landing = |(from, face)| {
            let reached = board.landing(from, face);
            let square = reached.unwrap_or(from);
            let jump = board.after(from, face).cmp(&square) as i8;
            Landing { square, has_moved: reached.is_some(), jump }
        };
        let rolls = || iproduct!(0..board.last, 1..=board.sides);
        let (steps, landings) = (rolls().map(step).collect(), rolls().map(landing).collect());
        Self { steps, landings, sides: board.sides }
    }

    pub(super) fn place_of(&self, square: u16) -> Place {
        Place(u32::from(square) * self.sides)
    }

    #[inline(always)]
    pub(super) fn square_at(&self, place: Place) -> u16 {
        (place.0 / self.sides) as u16
    }

    /// What a roll of `face` does from `place`, which is not the last square.
    #[inline(always)]
    pub(super) fn step(&self, place: Place, face: u32) -> Step {
        self.steps[(place.0 + face - 1) as usize]
    }

    #[inline(always)]
    pub(super) fn landing(&self, place: Place, face: u32) -> Landing {
        self.landings[(place.0 + face - 1) as usize]
    }
}
