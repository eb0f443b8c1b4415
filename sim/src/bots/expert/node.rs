//! A position on the line that is being searched, and the best move found in it.

use super::score::{Depth, NONE, Score};

pub(super) struct Node<'s, State> {
    pub(super) state: &'s State,
    /// The steps since the decision.
    pub(super) ply: usize,
    pub(super) depth: Depth,
    /// 1 if the searcher's side is to move, and −1 if a rival is.
    pub(super) sign: Score,
}

/// A move that needs a deeper look.
#[derive(Clone, Copy)]
pub(super) struct Child<Move> {
    pub(super) choice: Move,
    pub(super) index: u32,
    /// The static evaluation for the mover, by which moves are ordered.
    pub(super) static_eval: Score,
}

/// The best score so far for the mover, and the index of its move.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: Score,
    pub(super) index: u32,
}

impl Best {
    pub(super) const NONE: Self = Self::without_move(NONE);

    #[inline(always)]
    pub(super) const fn without_move(score: Score) -> Self {
        Self { score, index: 0 }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, score: Score, index: u32) {
        if score > self.score {
            *self = Self { score, index };
        }
    }
}
