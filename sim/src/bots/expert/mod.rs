//! `expert`: iterative deepening under a budget of nodes, as game engines search.
//!
//! A node is a position whose moves or faces are made. One that the table answers, or that is only
//! evaluated, is free.

mod node;
mod repetition;
mod score;
mod search;
mod transposition;

use std::cmp::Reverse;

use ludometer_rules::Game;

use self::node::Node;
use self::score::{Depth, NONE, POINT, PROVEN, Score, Window};
use self::search::Search;
use super::mcts::Mcts;
use super::strategy::Strategy;
use crate::play::playout::{Decision, RandomPlayout};
use crate::play::streams::Stream;

/// The deepest iteration, in turns.
const MAX_TURNS: u32 = 100;
/// How many of its first decisions in a game it varies, as far as the game gives it leeway.
const VARIED_DECISIONS: u32 = 10;
/// The nodes that a playout is charged as.
const PLAYOUT_NODES: u32 = 4;
const MIN_PLAYOUTS_A_MOVE: u32 = 16;

/// The playouts that half of a budget of `nodes` pays for.
pub(super) fn playouts(nodes: u32) -> u32 {
    nodes.div_ceil(2 * PLAYOUT_NODES)
}

pub(super) struct Expert<'a, G: Game> {
    nodes: u32,
    leeway: Score,
    /// The decisions that it has made in this game.
    decisions: u32,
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
    tiebreak: u32,
    /// A random part of the leeway, which counts towards an unproven score.
    bonus: Score,
}

impl<M> Candidate<M> {
    fn standing(&self) -> (Score, u32) {
        let bonus = if score::is_proven(self.score) { 0 } else { self.bonus };
        (self.score + bonus, self.tiebreak)
    }
}

impl<G: Game> Strategy<G> for Expert<'_, G> {
    fn begin_game(&mut self) {
        self.decisions = 0;
        self.search.begin_game();
    }

    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        let Decision { game, state, seat, cpu, .. } = *decision;
        self.list_candidates(decision, stream);
        let is_blind = game.assess(state, seat).is_none();
        let is_duel = |search: &Search<'_, G>| game.sides().count() == 2 && !search.has_met_dice;
        // In a duel, a few playouts tell less than the search that they would cut short.
        let are_few = playouts(self.nodes) < decision.count.saturating_mul(MIN_PLAYOUTS_A_MOVE);
        let wants_playouts = |search: &Search<'_, G>| is_blind && !(are_few && is_duel(search));
        let nodes = if wants_playouts(&self.search) { self.nodes / 2 } else { self.nodes };
        self.search.begin_decision(state, seat, cpu, nodes);
        let is_decided = self.deepen(state, is_blind);
        // The budget may have run out just as the best move was refuted.
        let unrefuted = self.candidates.iter().find(|candidate| candidate.score > -PROVEN);
        let best = *unrefuted.unwrap_or(&self.candidates[0]);
        self.search.end_decision(best.score);

        // Several rivals can nearly always beat one side together, but each plays for itself.
        let is_outnumbered = game.sides().count() > 2 && best.score <= -PROVEN;
        if is_outnumbered || wants_playouts(&self.search) && !is_decided {
            let most_visited = self.mcts.choose(decision, stream);
            let is_as_good = |it: &Candidate<_>| it.index == most_visited && it.score >= best.score;
            if !is_duel(&self.search) || self.candidates.iter().any(is_as_good) {
                return most_visited;
            }
        }
        best.index
    }
}

impl<'a, G: Game> Expert<'a, G> {
    pub(super) fn new(game: &'a G, nodes: u32, playout: Option<RandomPlayout<G>>) -> Self {
        let mcts = Mcts::new(game, playouts(nodes), playout);
        let leeway = Score::from(game.facts().leeway) * POINT;
        Self {
            nodes,
            leeway,
            decisions: 0,
            search: Search::new(game, nodes),
            candidates: Vec::new(),
            mcts,
        }
    }

    fn list_candidates(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) {
        let leeway = if self.decisions < VARIED_DECISIONS { self.leeway } else { 0 };
        self.decisions = self.decisions.saturating_add(1);
        self.candidates.clear();
        self.candidates.extend((0..decision.count).map(|index| {
            let (choice, tiebreak) = (decision.nth(index), stream.bits());
            let bonus = ((i64::from(tiebreak) * i64::from(leeway)) >> u32::BITS) as Score;
            Candidate { choice, index, score: NONE, first_score: NONE, tiebreak, bonus }
        }));
    }

    /// Searches ever deeper, and says whether it stopped because more depth would change nothing.
    fn deepen(&mut self, state: &G::State, finds_ties: bool) -> bool {
        for turns in 1..=MAX_TURNS {
            let guesses = self.search.guesses;
            let mut node = Node { state, ply: 0, depth: Depth::of(turns), sign: 1 };
            if self.search.has_met_dice {
                node.depth = node.depth.within_turn(1);
            }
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
    fn rank(&mut self, node: &Node<'_, G::State>) {
        self.search.spend_node();
        for candidate in &mut self.candidates {
            candidate.score = self.search.score_after(node, candidate.choice, Window::FULL);
            candidate.first_score = candidate.score;
        }
        self.candidates.sort_by_key(|candidate| Reverse(candidate.standing()));
    }

    /// Searches the moves in turn, for as long as the budget lasts, and keeps the best one first.
    fn improve(&mut self, node: &Node<'_, G::State>, finds_ties: bool) {
        let top = self.candidates.iter().map(|it| it.first_score).fold(NONE, Score::max);
        for place in 0..self.candidates.len() {
            let (best, Candidate { choice, tiebreak, bonus, first_score, .. }) =
                (self.candidates[0], self.candidates[place]);
            let score = if place == 0 {
                self.search.score_after(node, choice, Window::FULL)
            } else {
                let to_beat =
                    best.standing().0 - bonus - Score::from(finds_ties || tiebreak > best.tiebreak);
                let window = Window { alpha: to_beat.clamp(-PROVEN, PROVEN - 1), beta: PROVEN };
                let rank = if first_score < top { place as u32 } else { 0 };
                self.search.null_window_search(node, choice, rank, window)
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
