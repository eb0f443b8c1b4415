//! Positions in which a seat picks a move: principal variation search, with late moves reduced.
//!
//! Scores and windows here are as the mover sees them.

use ludometer_rules::{Cpu, Game};

use super::Search;
use crate::bots::expert::node::{Best, Child, Node};
use crate::bots::expert::score::{Depth, NONE, Score, Window};

/// How many moves of a position are always searched to the full depth.
const FULL_MOVES: u32 = 2;
/// The higher, the less a late move's depth is reduced.
const REDUCTION_DIVISOR: u32 = 4;

impl<G: Game> Search<'_, G> {
    /// The best move before the horizon. The `hash_move` is searched before any other is made.
    #[inline(always)]
    pub(super) fn best_move(
        &mut self,
        node: &Node<'_, G::State>,
        count: u32,
        hash_move: Option<u32>,
        window: Window,
    ) -> Best {
        let mut best = Best::NONE;
        let searched = hash_move.filter(|_| node.depth > Depth::of(1));
        if let Some(index) = searched {
            let choice = self.cpu.run(
                #[inline(always)]
                |cpu| self.nth(node, index, cpu),
            );
            best.offer(self.score_after(node, choice, window), index);
            if best.score >= window.beta || count == 1 || self.is_spent {
                return best;
            }
        }
        let first = hash_move.unwrap_or(self.levels[node.ply].killer.min(count - 1));
        self.search_moves(node, MoveOrder { count, first, searched }, best, window)
    }

    /// The score beyond the horizon, where only forcing moves are followed. A mover who has any
    /// other may settle for the evaluation.
    #[inline(always)]
    pub(super) fn quiesce(
        &mut self,
        node: &Node<'_, G::State>,
        count: u32,
        window: Window,
    ) -> Score {
        let is_forced = self.cpu.run(
            #[inline(always)]
            |cpu| (0..count).all(|it| self.game.is_forcing(node.state, self.nth(node, it, cpu))),
        );
        let score = if is_forced { NONE } else { node.sign * self.guess(node.state) };
        if score >= window.beta {
            return score;
        }
        let order = MoveOrder { count, first: 0, searched: None };
        self.search_moves(node, order, Best::without_move(score), window).score
    }

    /// The score after a move that is not the first to be searched. It is put to cheap tests first:
    /// with a null window, and less deeply the later its `rank`.
    #[inline(always)]
    pub(in crate::bots::expert) fn null_window_search(
        &mut self,
        node: &Node<'_, G::State>,
        choice: G::Move,
        rank: u32,
        window: Window,
    ) -> Score {
        let null_window = Window { beta: window.alpha + 1, ..window };
        let reduction = self.reduction(node.depth.turns(), rank);
        if reduction > 0 {
            let reduced = Node { depth: node.depth.less(reduction), ..*node };
            let score = self.score_after(&reduced, choice, null_window);
            if score <= window.alpha || self.is_spent {
                return score;
            }
        }
        let score = self.score_after(node, choice, null_window);
        if score <= window.alpha || score >= window.beta || self.is_spent {
            return score;
        }
        self.score_after(node, choice, window)
    }

    /// How many of the `turns` are left out in testing the move of this `rank`.
    #[inline(always)]
    fn reduction(&self, turns: u32, rank: u32) -> u32 {
        if rank < FULL_MOVES {
            return 0;
        }
        let wanted = 1 + turns.ilog2() * rank.ilog2() / REDUCTION_DIVISOR;
        if self.is_steady {
            return wanted.min(turns.saturating_sub(2));
        }
        // The line must end with the same seat's turn, and hold a second one of the mover's.
        let round = self.game.seats() as u32;
        wanted.div_ceil(round).min(turns.saturating_sub(round + 1) / round) * round
    }

    /// Improves on `best` with the moves in `order`.
    #[inline(never)]
    fn search_moves(
        &mut self,
        node: &Node<'_, G::State>,
        order: MoveOrder,
        mut best: Best,
        window: Window,
    ) -> Best {
        let start = self.children.len();
        self.cpu.run(
            #[inline(always)]
            |cpu| self.expand(node, order, &mut best, window.beta, cpu),
        );
        let mut best_eval = NONE;
        let ranks = u32::from(order.searched.is_some())..;
        for (place, rank) in (start..self.children.len()).zip(ranks) {
            if best.score >= window.beta || self.is_spent {
                break;
            }
            let Child { choice, index, static_eval } = pick_best(&mut self.children[place..]);
            best_eval = best_eval.max(static_eval);
            let window = Window { alpha: window.alpha.max(best.score), ..window };
            let score = if best.score == NONE || node.depth <= Depth::of(1) {
                self.score_after(node, choice, window)
            } else {
                // Where the evaluation tells no moves apart, coming late says nothing against one.
                let is_late = static_eval < best_eval && !self.game.is_forcing(node.state, choice);
                self.null_window_search(node, choice, if is_late { rank } else { 0 }, window)
            };
            best.offer(score, index);
        }
        self.children.truncate(start);
        if best.score >= window.beta {
            self.levels[node.ply].killer = best.index;
        }
        best
    }

    /// Makes each move. Those that end the game or come to rest at the horizon are offered to
    /// `best`, until that reaches `beta`; the others are stacked.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node<'_, G::State>,
        order: MoveOrder,
        best: &mut Best,
        beta: Score,
        cpu: Cpu,
    ) {
        let (game, MoveOrder { count, first, searched }) = (self.game, order);
        for place in first..first + count {
            let index = if place < count { place } else { place - count };
            let choice = self.nth(node, index, cpu);
            let is_beyond = node.depth == Depth::HORIZON && !game.is_forcing(node.state, choice);
            if is_beyond || searched == Some(index) {
                continue;
            }
            let mut state = node.state.clone();
            let depth = node.depth.after(game.play(&mut state, choice));
            if let Some(outcome) = game.outcome(&state, &mut self.scratch) {
                let score = self.score_end(&state, outcome, node.ply + 1);
                best.offer(node.sign * score, index);
            } else {
                let static_eval = node.sign * self.assess(&state);
                if depth == Depth::HORIZON && game.is_quiet(&state) {
                    self.guesses += 1;
                    best.offer(static_eval, index);
                } else {
                    self.children.push(Child { choice, index, static_eval });
                }
            }
            if best.score >= beta {
                return;
            }
        }
    }

    #[inline(always)]
    fn nth(&self, node: &Node<'_, G::State>, index: u32, cpu: Cpu) -> G::Move {
        self.game.nth(node.state, &self.levels[node.ply].moves, index, cpu)
    }
}

/// The moves to make: all `count`, round from the `first`, but for one that has been `searched`.
#[derive(Clone, Copy)]
struct MoveOrder {
    count: u32,
    first: u32,
    searched: Option<u32>,
}

/// Swaps the most promising of `children` to the front. Most searches end after one or two, so this
/// is quicker than sorting.
#[inline(always)]
fn pick_best<Move: Copy>(children: &mut [Child<Move>]) -> Child<Move> {
    let (mut most, mut static_eval) = (0, children[0].static_eval);
    for (place, child) in children.iter().enumerate().skip(1) {
        if child.static_eval > static_eval {
            (most, static_eval) = (place, child.static_eval);
        }
    }
    children.swap(0, most);
    children[0]
}
