//! Iterative deepening under a budget of nodes, as game engines search.
//!
//! A node is a position whose moves or faces are made. One that the table answers, or that is only
//! evaluated, is free.

use std::cmp::Reverse;
use std::iter::successors;

use ludometer_rules::Game;

use super::node::Node;
use super::score::{self, Depth, NONE, POINT, PROVEN, Score, Window};
use super::search::Search;
use crate::bots::strategy::Sieve;
use crate::play::playout::Decision;
use crate::play::streams::Stream;

/// The deepest iteration, in turns.
const MAX_TURNS: u32 = 100;
/// How many of its first decisions in a game it varies, as far as the game gives it leeway.
const VARIED_DECISIONS: u32 = 10;

pub(super) struct Deepening<'a, G: Game> {
    nodes: u32,
    /// Whether it goes straight to the end once it has looked at the replies. In a small game each
    /// depth between would cost as much as that.
    solves: bool,
    leeway: Score,
    /// The decisions that it has made in this game.
    decisions: u32,
    search: Search<'a, G>,
    /// The decision's moves, with the best first.
    candidates: Vec<Candidate<G::Move>>,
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

impl<G: Game> Sieve<G> for Deepening<'_, G> {
    fn begin_game(&mut self) {
        self.decisions = 0;
        self.search.begin_game();
    }

    fn sift(
        &mut self,
        decision: &Decision<'_, G>,
        trusts_evaluation: bool,
        stream: &mut Stream,
        left: &mut Vec<u32>,
    ) {
        let Decision { game, state, seat, cpu, .. } = *decision;
        self.list_candidates(decision, stream);
        self.search.begin_decision(state, seat, cpu, self.nodes);
        let is_decided = self.deepen(state, !trusts_evaluation);
        // The budget may have run out just as the best move was refuted.
        let mut unrefuted = self.candidates.iter().filter(|candidate| candidate.score > -PROVEN);
        let best = unrefuted.next().unwrap_or(&self.candidates[0]);
        self.search.end_decision(best.score);

        // Several rivals can nearly always beat one side together, but each plays for itself.
        let is_crowded = game.sides().count() > 2 && best.score < PROVEN;
        if is_crowded && (best.score <= -PROVEN || !trusts_evaluation) {
            return left.extend(0..decision.count);
        }
        left.push(best.index);
        left.extend(unrefuted.filter(|_| !trusts_evaluation && !is_decided).map(|it| it.index));
    }
}

impl<'a, G: Game> Deepening<'a, G> {
    pub(super) fn new(game: &'a G, nodes: u32, solves: bool) -> Self {
        let leeway = Score::from(game.facts().leeway) * POINT;
        let search = Search::new(game, nodes);
        Self { nodes, solves, leeway, decisions: 0, search, candidates: Vec::new() }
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
    fn deepen(&mut self, state: &G::State, is_blind: bool) -> bool {
        let solves = self.solves;
        let deeper = |&turns: &u32| match turns {
            2 if solves => Some(MAX_TURNS),
            // Without an evaluation, a shallow search tells the next little of what to try first.
            _ => Some(turns + if is_blind { turns } else { 1 }),
        };
        for turns in successors(Some(1), deeper).take_while(|&turns| turns <= MAX_TURNS) {
            let guesses = self.search.guesses;
            let mut node = Node { state, ply: 0, depth: Depth::of(turns), sign: 1 };
            if self.search.has_met_dice {
                node.depth = node.depth.within_turn(1);
            }
            if turns == 1 {
                self.rank(&node);
            } else if self.search.spend_node() {
                self.improve(&node, is_blind);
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
