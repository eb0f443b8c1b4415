//! `search`: alpha-beta with the mean taken over dice. `greedy` is the same, one turn deep.
//!
//! Every value is the searching side's, and all other sides are taken to play against it. That is
//! plain minimax for two sides, and the "paranoid" method for more.

mod frontier;
#[cfg(test)]
mod tests;
mod value;

use std::mem;

use ludometer_rules::{Cpu, Game, Next, Outcome, Seat};

use self::frontier::{Child, Frontier};
use self::value::{Best, UNBOUNDED, Value};
use super::horizon::Horizon;
use super::strategy::{Strategy, pick_among};
use crate::play::playout::Decision;
use crate::play::streams::Stream;

pub(super) struct Search<'a, G: Game> {
    game: &'a G,
    has_small_throws: bool,
    /// Of the throws that it samples. It differs between games, or their errors would never cancel.
    seed: u64,
    has_sampled: bool,
    depth: u32,
    searcher: Seat,
    cpu: Cpu,
    frontier: Frontier<G>,
    /// One scratch serves every level, as a decision's moves are all made before any is followed.
    moves: G::Moves,
    best: Best,
}

/// The values that can still sway the choice: those strictly between the two bounds.
#[derive(Clone, Copy)]
struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    const FULL: Self = Self { alpha: -UNBOUNDED, beta: UNBOUNDED };

    /// The window as the searcher's side (1) or a rival (−1) sees it.
    #[inline(always)]
    fn signed(self, sign: Value) -> Self {
        if sign > 0 { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}

impl<G: Game> Strategy<G> for Search<'_, G> {
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        self.seed = stream.state();
        self.find_best(decision);
        pick_among(&self.best.moves, decision.count, stream)
    }

    fn shortlist(&mut self, decision: &Decision<'_, G>) -> Option<&[u32]> {
        self.has_sampled = false;
        self.find_best(decision);
        (!self.has_sampled).then_some(&self.best.moves)
    }
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn new(game: &'a G, depth: u32) -> Self {
        Self {
            game,
            has_small_throws: game.facts().vetted,
            seed: 0,
            has_sampled: false,
            depth,
            searcher: Seat::FIRST,
            cpu: Cpu::PORTABLE,
            frontier: Frontier::new(depth),
            moves: G::Moves::default(),
            best: Best::default(),
        }
    }

    #[inline(always)]
    fn find_best(&mut self, decision: &Decision<'_, G>) {
        let Decision { game, state, moves, cpu, .. } = *decision;
        let best = &mut self.best.moves;
        best.clear();
        let is_known = self.depth == 1
            && cpu.run(
                #[inline(always)]
                |_| game.greedy_moves(state, moves, best),
            );
        if !is_known {
            self.best_of(decision);
        }
    }

    /// The decision's value and all its best moves, in the game's order, so that the order in which
    /// they were searched has no say in the choice.
    fn best_of(&mut self, decision: &Decision<'_, G>) -> &Best {
        (self.searcher, self.cpu) = (decision.seat, decision.cpu);
        let horizon = Horizon::new(self.depth);
        let ranks = self.frontier.expand(decision, self.searcher, horizon, UNBOUNDED);
        mem::swap(&mut self.best, &mut self.frontier.settled);
        for rank in ranks {
            let child = self.frontier.child(rank);
            // One below the best, so that an equal move gets its true value and not a bound.
            let window = Window { alpha: self.best.value - 1, beta: UNBOUNDED };
            let value = self.value_after(decision.state, child, window);
            self.best.offer(child.index, value);
        }
        self.frontier.truncate(0);
        self.best.moves.sort_unstable();
        &self.best
    }

    #[inline(never)]
    fn value_after(&mut self, state: &G::State, child: Child<G::Move>, window: Window) -> Value {
        let mut state = state.clone();
        self.cpu.run(
            #[inline(always)]
            |_| self.game.play(&mut state, child.choice),
        );
        self.value(&state, child.horizon, window)
    }

    /// The value of `state` if it lies in `window`; otherwise a bound on it, on the same side.
    #[inline(never)]
    fn value(&mut self, state: &G::State, horizon: Horizon, window: Window) -> Value {
        let (game, moves) = (self.game, &mut self.moves);
        let next = self.cpu.run(
            #[inline(always)]
            |_| game.next(state, moves),
        );
        match next {
            Next::Win(seat) => {
                value::of_end(game, state, Outcome::Win(seat), self.searcher, horizon)
            }
            Next::Draw => value::of_end(game, state, Outcome::Draw, self.searcher, horizon),
            Next::Choose { seat, count } if !horizon.is_reached() => {
                let sign = value::sign(game, seat, self.searcher);
                sign * self.value_to_mover(state, seat, count, horizon, window.signed(sign))
            }
            Next::Roll { sides, .. }
                if G::INPUTS.has_dice() && !horizon.before_roll().is_reached() =>
            {
                self.mean(state, sides, horizon.before_roll())
            }
            Next::Choose { .. } | Next::Roll { .. } => self.cpu.run(
                #[inline(always)]
                |_| value::of_position(game, state, self.searcher),
            ),
        }
    }

    /// As [`value`](Self::value), but with the window and the answer as `seat` sees them.
    #[inline(always)]
    fn value_to_mover(
        &mut self,
        state: &G::State,
        seat: Seat,
        count: u32,
        horizon: Horizon,
        window: Window,
    ) -> Value {
        // Nothing beats a win on this very turn.
        let most = value::of_win(horizon.turns() - 1);
        if most <= window.alpha {
            return most;
        }
        let (game, cpu, beta) = (self.game, self.cpu, window.beta.min(most));
        let decision = Decision { game, state, moves: &self.moves, seat, count, cpu };
        let ranks = self.frontier.expand(&decision, self.searcher, horizon, beta);
        let sign = value::sign(game, seat, self.searcher);
        let mut best = self.frontier.settled.value;
        for rank in ranks.clone() {
            let child = self.frontier.child(rank);
            let window = Window { alpha: window.alpha.max(best), beta }.signed(sign);
            best = best.max(sign * self.value_after(state, child, window));
            if best >= beta {
                break;
            }
        }
        self.frontier.truncate(ranks.start);
        best
    }

    /// The mean value over a die's faces. A bound on one face says little of it, so none is pruned.
    #[inline(always)]
    fn mean(&mut self, state: &G::State, sides: u32, horizon: Horizon) -> Value {
        if !self.has_small_throws
            && let Some(throws) = horizon.sample_throw(self.game, state, &mut self.moves, self.seed)
        {
            self.has_sampled = true;
            let values = throws.iter().map(|(it, _, rest)| self.value(it, *rest, Window::FULL));
            return values.sum::<Value>() / throws.len() as Value;
        }
        let mut total = 0;
        let mut previous = None;
        for face in 1..=sides {
            let mut rolled = state.clone();
            let horizon = horizon.after_roll(sides, self.game.roll(&mut rolled, face));
            let child = (rolled, horizon);
            // Faces that allow no move all lead to one position, which is searched once.
            let value = match previous {
                Some((earlier, value)) if earlier == child => value,
                _ => self.value(&child.0, horizon, Window::FULL),
            };
            total += i128::from(value);
            previous = Some((child, value));
        }
        (total / i128::from(sides)) as Value
    }
}
