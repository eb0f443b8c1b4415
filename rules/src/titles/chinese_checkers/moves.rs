//! The legal moves, held for each piece as sets, and so counted without being listed.

use std::hint::select_unpredictable as select;

use super::board::{ABREAST, Board, DIRECTIONS, Rank, neighbour};
use crate::Cpu;
use crate::bits::ones;
use crate::titles::wide::Wide;

/// The most pieces that a player has.
pub(super) const MAX_PIECES: usize = 10;
/// More than a piece has moves: its steps, and hops to the 36 other points of the largest class.
const MAX_PIECE_MOVES: usize = (DIRECTIONS + 36).next_multiple_of(16);
const CAPACITY: usize = (MAX_PIECES * MAX_PIECE_MOVES).next_power_of_two();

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

/// One piece's moves: its steps by direction, and then its hops by landing.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// Within the piece's class of points.
    pub(super) landings: u64,
    /// The index of its first move.
    pub(super) first: u16,
    pub(super) from: u8,
    /// The directions in which it can step, a bit each.
    pub(super) steps: u8,
}

impl Reach {
    /// The moves of the piece of one `class` in `rank`. With no such piece, there are none.
    #[inline(always)]
    pub(super) fn of(rank: &Rank, class: usize, first: usize) -> Self {
        let from = (class as u32 * 64 + rank.pieces.0[class].trailing_zeros()) as u8;
        let (steps, landings) = (rank.steps.0[class] as u8, rank.landings.0[class]);
        Self { landings, first: first as u16, from, steps }
    }

    /// The place that is this `bit` of the piece's class.
    #[inline(always)]
    pub(super) fn landing(&self, bit: u32) -> u8 {
        self.from & !63 | bit as u8
    }

    #[inline(always)]
    fn nth(&self, index: u32, cpu: Cpu) -> Move {
        let (is_step, steps) = (index < self.steps.count_ones(), u64::from(self.steps));
        let index = select(is_step, index, index.wrapping_sub(steps.count_ones()));
        let bit = cpu.nth_one(select(is_step, steps, self.landings), index).trailing_zeros();
        let to = select(is_step, neighbour(self.from, bit), self.landing(bit));
        Move::new(self.from.into(), to.into())
    }
}

/// The moves of all the mover's pieces, in the order of their places.
pub(in crate::titles) struct Moves {
    reaches: [Reach; MAX_PIECES.next_power_of_two()],
    pieces: usize,
    /// For each move, the number of its piece.
    owners: [u8; CAPACITY + MAX_PIECE_MOVES],
    count: usize,
    /// For the first piece of each class, the second of each, and so on.
    ranks: [Rank; MAX_PIECES.next_power_of_two()],
}

impl Default for Moves {
    fn default() -> Self {
        let (reaches, ranks) = Default::default();
        Self { reaches, pieces: 0, owners: [0; _], count: 0, ranks }
    }
}

impl Moves {
    /// Finds the moves of `pieces`, and gives their number. With none, there is a pass.
    #[inline(always)]
    pub(super) fn find(&mut self, board: &Board, pieces: Wide, chains: bool) -> u32 {
        let mut rest = pieces;
        for ranks in self.ranks.as_chunks_mut::<ABREAST>().0 {
            board.follow(&mut rest, ranks, chains);
            if rest.is_empty() {
                break;
            }
        }
        // One loop over all the pieces always has the same length, so its end is foreseen.
        let ranks = |class: usize| ((1 << pieces.0[class].count_ones()) - 1) << (16 * class);
        let (slots, mut count) = (ranks(0) | ranks(1) | ranks(2) | ranks(3), 0);
        for ((number, reach), slot) in (0..).zip(&mut self.reaches).zip(ones(slots)) {
            *reach = Reach::of(&self.ranks[slot as usize % 16], slot as usize / 16 % 4, count);
            self.owners[count % CAPACITY..][..MAX_PIECE_MOVES].fill(number);
            count += (reach.steps.count_ones() + reach.landings.count_ones()) as usize;
        }
        (self.pieces, self.count) = (slots.count_ones() as usize, count);
        count.max(1) as u32
    }

    #[inline(always)]
    pub(super) fn reaches(&self) -> &[Reach] {
        &self.reaches[..self.pieces]
    }

    #[inline(always)]
    pub(super) fn nth(&self, index: u32, cpu: Cpu) -> Move {
        if self.count == 0 {
            return Move::PASS;
        }
        let owner = usize::from(self.owners[index as usize % CAPACITY]);
        let reach = &self.reaches[owner % self.reaches.len()];
        reach.nth(index - u32::from(reach.first), cpu)
    }
}
