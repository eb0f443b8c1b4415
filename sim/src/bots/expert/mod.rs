//! `expert`: iterative deepening under a budget of nodes, as game engines search.
//!
//! A node is a position whose moves or faces are made. One that the table answers, or that is only
//! evaluated, is free.

mod key;
mod line;
mod score;
mod search;
mod table;

use std::cmp::Reverse;

use ludometer_rules::Game;

use self::score::{Depth, NONE, PROVEN, Score, Window};
use self::search::{Node, Search};
use super::mcts::Mcts;
use super::strategy::Strategy;
use crate::play::playout::{Decision, RandomPlayout};
use crate::play::streams::Stream;

/// The deepest iteration, in turns.
const MAX_TURNS: u32 = 100;
/// The nodes that a playout is charged as.
const PLAYOUT_NODES: u32 = 4;

pub(super) struct Expert<'a, G: Game> {
    nodes: u32,
    search: Search<'a, G>,
    /// The decision's moves, with the best first.
    candidates: Vec<Candidate<G::Move>>,
    /// Decides where the search has nothing to go by.
    mcts: Mcts<G>,
}

#[derive(Clone, Copy)]
struct Candidate<M> {
    choice: M,
    index: u32,
    /// From its latest search. For any but the best, it may be too high.
    score: Score,
    /// Its score one turn deep.
    first_score: Score,
    /// A random number, of which the higher wins a tie.
    lot: u32,
}

impl<M> Candidate<M> {
    fn standing(&self) -> (Score, u32) {
        (self.score, self.lot)
    }
}

impl<G: Game> Strategy<G> for Expert<'_, G> {
    fn begin_game(&mut self) {
        self.search.begin_game();
    }

    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        let Decision { game, state, seat, count, cpu, .. } = *decision;
        self.candidates.clear();
        self.candidates.extend((0..count).map(|index| Candidate {
            choice: decision.nth(index),
            index,
            score: NONE,
            first_score: NONE,
            lot: stream.bits(),
        }));
        let is_blind = game.assess(state, seat).is_none();
        self.search.begin_decision(seat, cpu, if is_blind { self.nodes / 2 } else { self.nodes });
        let (position, _) = self.search.identify(state);
        self.search.line.push(position);
        let is_decided = self.deepen(state, is_blind);
        self.search.line.pop();

        let best = self.candidates[0];
        if best.score > 0 {
            self.search.line.remember(position);
        }
        // Several rivals can nearly always beat one seat together, but each plays for itself.
        let is_outnumbered = game.seats() > 2 && best.score <= -PROVEN;
        if is_outnumbered || is_blind && !is_decided {
            let favourite = self.mcts.choose(decision, stream);
            let is_duel = game.seats() == 2 && !self.search.has_met_dice;
            let is_as_good = |it: &Candidate<_>| it.index == favourite && it.score >= best.score;
            if !is_duel || self.candidates.iter().any(is_as_good) {
                return favourite;
            }
        }
        best.index
    }
}

impl<'a, G: Game> Expert<'a, G> {
    pub(super) fn new(game: &'a G, nodes: u32, playout: Option<RandomPlayout<G>>) -> Self {
        let mcts = Mcts::new(game, nodes.div_ceil(2 * PLAYOUT_NODES), playout);
        Self { nodes, search: Search::new(game, nodes), candidates: Vec::new(), mcts }
    }

    /// Searches ever deeper, and says whether it stopped because more depth would change nothing.
    fn deepen(&mut self, state: &G::State, finds_ties: bool) -> bool {
        for turns in 1..=MAX_TURNS {
            let guesses = self.search.guesses;
            let node = Node { state, ply: 0, depth: Depth::of(turns), sign: 1 };
            if turns == 1 {
                self.rank(&node);
            } else if self.search.spend_node() {
                self.improve(&node, finds_ties);
            }
            let best = self.candidates[0].score;
            if best >= PROVEN {
                return true;
            }
            if self.search.is_spent {
                break;
            }
            if best <= -PROVEN {
                return true;
            }
            self.candidates.retain(|candidate| candidate.score > -PROVEN);
            if self.candidates.len() == 1 || self.search.guesses == guesses {
                return true;
            }
        }
        false
    }

    /// Scores every move and sorts them, however small the budget.
    fn rank(&mut self, node: &Node<'_, G>) {
        self.search.spend_node();
        for candidate in &mut self.candidates {
            candidate.score = self.search.score_after(node, candidate.choice, Window::WHOLE);
            candidate.first_score = candidate.score;
        }
        self.candidates.sort_by_key(|candidate| Reverse(candidate.standing()));
    }

    /// Searches the moves in turn, for as long as the budget lasts, and keeps the best one first.
    fn improve(&mut self, node: &Node<'_, G>, finds_ties: bool) {
        let top = self.candidates.iter().map(|it| it.first_score).fold(NONE, Score::max);
        for place in 0..self.candidates.len() {
            let (best, Candidate { choice, lot, first_score, .. }) =
                (self.candidates[0], self.candidates[place]);
            let score = if place == 0 {
                self.search.score_after(node, choice, Window::WHOLE)
            } else {
                let to_beat = best.score - Score::from(finds_ties || lot > best.lot);
                let window = Window { alpha: to_beat.clamp(-PROVEN, PROVEN - 1), beta: PROVEN };
                let rank = if first_score < top { place as u32 } else { 0 };
                self.search.try_to_beat(node, choice, rank, window)
            };
            if self.search.is_spent {
                return;
            }
            self.candidates[place].score = score;
            if self.candidates[place].standing() > best.standing() {
                self.candidates[..=place].rotate_right(1);
            }
        }
    }
}
