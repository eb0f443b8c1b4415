//! `mcts`: Monte Carlo tree search by UCT, in which each seat plays for its side.

mod ledger;
mod reward;
mod tree;

use ludometer_rules::{Cpu, End, Game, Next};

use self::ledger::Ledger;
use self::reward::CutoffEvaluator;
use self::tree::{MostVisited, Tree};
use super::horizon::MAX_LINES;
use super::strategy::Strategy;
use crate::play::playout::{Decision, RandomPlayout, TurnCounter, play_out};
use crate::play::streams::Stream;
use crate::solver::mean_points;

/// The most turns from the decision to the end of a playout.
const MAX_PLAYOUT_TURNS: u32 = 1000;

pub(super) struct Mcts<G: Game> {
    playouts: u32,
    is_endless: bool,
    playout: Option<RandomPlayout<G>>,
    tree: Tree,
    /// For a single side.
    ledger: Ledger,
    moves: G::Moves,
}

impl<G: Game> Strategy<G> for Mcts<G> {
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        self.most_visited(decision, self.playouts, stream).0
    }
}

impl<G: Game> Mcts<G> {
    pub(super) fn new(game: &G, playouts: u32, playout: Option<RandomPlayout<G>>) -> Self {
        let is_endless = game.facts().endless_at_random;
        Self {
            playouts,
            is_endless,
            playout,
            tree: Tree::new(playouts),
            ledger: Ledger::default(),
            moves: G::Moves::default(),
        }
    }

    /// The index of the best move after so many `playouts` and, for a single side, the share of
    /// its playouts that were won.
    #[inline(never)]
    pub(super) fn most_visited(
        &mut self,
        decision: &Decision<'_, G>,
        playouts: u32,
        stream: &mut Stream,
    ) -> (u32, f64) {
        self.tree.restart(decision.count);
        self.ledger.clear();
        decision.cpu.run(
            #[inline(always)]
            |cpu| self.grow(decision, playouts, stream, cpu),
        );
        let MostVisited { place, index, visits } = self.tree.most_visited();
        (index, self.ledger.wins(place) / f64::from(visits))
    }

    #[inline(always)]
    fn grow(&mut self, decision: &Decision<'_, G>, playouts: u32, stream: &mut Stream, cpu: Cpu) {
        let (game, sides) = (decision.game, decision.game.sides());
        // Most games never leave a playout unfinished, and so never pay for an evaluator.
        let mut evaluator = None;
        for _ in 0..playouts {
            let mut state = decision.state.clone();
            let turns = self.descend(game, &mut state, stream, cpu);
            let turns_left = self.turns_left(turns, sides.seats() as u32);
            let stop;
            if let Some(playout) = self.playout {
                (state, stop) = playout(game, state, turns_left, stream.seed());
            } else {
                // A copy that the tree never sees can stay in a register.
                let (mut chance, moves) = (*stream, &mut self.moves);
                stop = play_out(game, &mut state, moves, turns_left, &mut chance, &mut (), cpu);
                *stream = chance;
            }
            let ending = stop.ending(game, &state);
            let points =
                stop.outcome.filter(|_| sides.is_single()).and_then(|_| mean_points(game, &state));
            let rewards = match stop.outcome {
                // No haste is worth any points.
                Some(_) if points.is_some() => reward::of_ending(sides, ending, 0),
                Some(_) => reward::of_ending(sides, ending, turns + stop.turns),
                None => (evaluator.get_or_insert_with(|| CutoffEvaluator::new(decision)).as_ref())
                    .and_then(|evaluator| evaluator.rewards(game, &state))
                    .unwrap_or_else(|| reward::even(sides)),
            };
            if sides.is_single() {
                let (is_won, result) = (ending.end() == End::Win, rewards[decision.seat.index()]);
                self.ledger.back_up(&mut self.tree, is_won, result, points);
            } else {
                self.tree.back_up(&rewards);
            }
        }
    }

    /// Follows the tree from its root until it adds a node, and gives the turns that this took.
    #[inline(always)]
    fn descend(&mut self, game: &G, state: &mut G::State, stream: &mut Stream, cpu: Cpu) -> u32 {
        let mut counter = TurnCounter::default();
        while counter.turns < MAX_PLAYOUT_TURNS && !self.tree.is_at_new_node() {
            let turn = match game.next(state, &mut self.moves) {
                Next::Choose { seat, count } => {
                    // A forced move needs no node.
                    let index =
                        if count == 1 { Some(0) } else { self.tree.choose(seat, count, stream) };
                    let Some(index) = index else { break };
                    let choice = game.nth(state, &self.moves, index, cpu);
                    game.play(state, choice)
                }
                // The tree would never come back to a face of so large a die.
                Next::Roll { sides, .. } if sides > MAX_LINES => break,
                Next::Roll { seat, sides } => {
                    let Some(face) = self.tree.roll(seat, sides, stream) else { break };
                    game.roll(state, face)
                }
                Next::Win(_) | Next::Draw => break,
            };
            counter.count(turn);
        }
        counter.turns
    }

    /// How long a playout may go on, when the descent has taken `turns`.
    ///
    /// Where random play leads nowhere, more of it is only noise. It then stops at the end of the
    /// round, so that every seat is evaluated after as many turns.
    #[inline(always)]
    fn turns_left(&self, turns: u32, seats: u32) -> u32 {
        if self.is_endless {
            turns.max(1).next_multiple_of(seats) - turns
        } else {
            MAX_PLAYOUT_TURNS - turns
        }
    }
}
