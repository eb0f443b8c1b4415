//! The moves that a search has made once and has yet to look behind.

use std::ops::Range;

use ludometer_rules::{Game, Seat};

use super::value::{self, Best, Value};
use crate::bots::horizon::Horizon;
use crate::play::playout::Decision;

/// A move that needs a deeper look, and the horizon after it.
///
/// Its position is not kept: most are never wanted again, and the compiler can then leave out
/// whatever part of a move the evaluation does not read.
#[derive(Clone, Copy)]
pub(super) struct Child<M> {
    pub(super) choice: M,
    pub(super) index: u32,
    pub(super) horizon: Horizon,
}

/// A stack that holds the children of every decision on the line being searched.
pub(super) struct Frontier<G: Game> {
    children: Vec<Child<G::Move>>,
    /// Each child's static evaluation and its place in `children`. Sorting these and not the
    /// children moves less, and needs one copy of the sort for all games.
    order: Vec<(Value, usize)>,
    /// For the mover, the best of the moves that the latest expansion valued outright.
    pub(super) settled: Best,
    /// For each number of turns left, the index of the move that last proved to be enough. It is
    /// likely to do so again, so it goes first. That changes the work, but never a value.
    killers: Vec<u32>,
    scratch: G::Moves,
}

impl<G: Game> Frontier<G> {
    pub(super) fn new(depth: u32) -> Self {
        let killers = vec![0; depth as usize + 1];
        let (settled, scratch) = Default::default();
        Self { children: Vec::new(), order: Vec::new(), settled, killers, scratch }
    }

    /// Makes each move. Those that end the game or reach the horizon are settled; the others are
    /// stacked, and their ranks returned, most promising first.
    ///
    /// It stops as soon as a settled move is worth `beta` to the mover.
    #[inline(never)]
    pub(super) fn expand(
        &mut self,
        decision: &Decision<'_, G>,
        searcher: Seat,
        horizon: Horizon,
        beta: Value,
    ) -> Range<usize> {
        let Decision { game, state, moves, seat, count, cpu } = *decision;
        let sign = value::sign(game, seat, searcher);
        let first = self.children.len();
        let level = horizon.turns() as usize;
        let killer = self.killers[level].min(count - 1);
        self.settled.clear();
        cpu.run(
            #[inline(always)]
            |cpu| {
                let mut index = killer;
                for _ in 0..count {
                    let choice = game.nth(state, moves, index, cpu);
                    let mut state = state.clone();
                    let horizon = horizon.after_move(count, game.play(&mut state, choice));
                    let outcome = game.outcome(&state, &mut self.scratch);
                    let worth = sign
                        * match outcome {
                            Some(outcome) => {
                                value::of_end(game, &state, outcome, searcher, horizon)
                            }
                            None => value::of_position(game, &state, searcher),
                        };
                    if outcome.is_none() && !horizon.is_reached() {
                        self.order.push((-worth, self.children.len()));
                        self.children.push(Child { choice, index, horizon });
                    } else if self.settled.offer(index, worth) && worth >= beta {
                        self.killers[level] = index;
                        return self.truncate(first);
                    }
                    index = if index + 1 == count { 0 } else { index + 1 };
                }
            },
        );
        sort(&mut self.order[first..]);
        first..self.children.len()
    }

    pub(super) fn child(&self, rank: usize) -> Child<G::Move> {
        self.children[self.order[rank].1]
    }

    /// Drops the children from rank `first` on.
    pub(super) fn truncate(&mut self, first: usize) {
        self.children.truncate(first);
        self.order.truncate(first);
    }
}

fn sort(order: &mut [(Value, usize)]) {
    order.sort_unstable();
}
