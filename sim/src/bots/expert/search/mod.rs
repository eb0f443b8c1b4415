//! The search below a decision. All other sides are taken to play against the searcher's.
//!
//! This file answers a position from what is already known, and stores what `choice` and `chance`
//! find out about the rest.

mod chance;
mod choice;

use std::ops::ControlFlow;

use ludometer_rules::{Cpu, Game, Next, Outcome, Seat, Turn};

use super::node::{Best, Child, Node};
use super::repetition::Repetitions;
use super::score::{self, Depth, POINT, Score, Window};
use super::transposition::{Entry, TranspositionTable};
use crate::bots::key::{Key, key_of};
use crate::bots::verdict::{Verdict, is_out_of_time, share_of};

/// The most steps in a line, which bounds the recursion.
const MAX_PLY: usize = 200;
/// Up to this many moves into the horizon are quicker to make again than to fetch from memory, in
/// a game with so many states that few recur.
const FEW_MOVES: u32 = 20;
const MANY_STATES: u64 = 100_000_000;

/// What is kept for each step of the line.
struct Level<G: Game> {
    moves: G::Moves,
    /// The index of the move that last proved to be enough here. It is likely to do so again.
    killer: u32,
}

/// How a position is told from others.
#[derive(Clone, Copy)]
struct Identity {
    /// The key of the position without its draw clock.
    position: Key,
    /// The key in the table. The clock is part of it only if it could run out within the search.
    entry: Key,
    /// What the draw clock has left, if there is one.
    turns_left: Option<u32>,
}

pub(super) struct Search<'a, G: Game> {
    game: &'a G,
    is_steady: bool,
    is_large: bool,
    cpu: Cpu,
    searcher: Seat,
    nodes_left: u32,
    /// Whether it has wanted a node beyond the budget. Scores are then unreliable.
    pub(super) is_spent: bool,
    /// Rises whenever a score rests on anything but ends of the game.
    pub(super) guesses: u64,
    /// Whether any search of this game has come to a roll.
    pub(super) has_met_dice: bool,
    /// The largest evaluation of the game so far, by which a chance of winning is weighed.
    largest: Score,
    table: TranspositionTable,
    repetitions: Repetitions,
    levels: Vec<Level<G>>,
    /// A stack of the children of every position on the line.
    children: Vec<Child<G::Move>>,
    scratch: G::Moves,
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn new(game: &'a G, nodes: u32) -> Self {
        let facts = game.facts();
        Self {
            game,
            is_steady: facts.steady,
            is_large: facts.fewest_states >= MANY_STATES,
            cpu: Cpu::PORTABLE,
            searcher: Seat::FIRST,
            nodes_left: 0,
            is_spent: false,
            guesses: 0,
            has_met_dice: false,
            largest: 0,
            table: TranspositionTable::new(nodes),
            repetitions: Repetitions::new(),
            levels: Vec::new(),
            children: Vec::new(),
            scratch: G::Moves::default(),
        }
    }

    /// Forgets everything.
    pub(super) fn begin_game(&mut self) {
        self.table.clear();
        self.repetitions.clear();
        self.levels.iter_mut().for_each(|level| level.killer = 0);
        (self.has_met_dice, self.largest) = (false, 0);
    }

    pub(super) fn begin_decision(&mut self, state: &G::State, seat: Seat, cpu: Cpu, nodes: u32) {
        (self.searcher, self.cpu, self.nodes_left, self.is_spent) = (seat, cpu, nodes, false);
        self.table.begin_decision();
        self.repetitions.push(self.identify(state, Depth::HORIZON).position);
    }

    /// A seat that is ahead must not come back to where it was. One that is behind cannot count on
    /// its rival to let it.
    pub(super) fn end_decision(&mut self, score: Score) {
        if score > 0 { self.repetitions.keep_last() } else { self.repetitions.pop() }
    }

    /// Takes a node from the budget, if there is one left.
    #[inline(always)]
    pub(super) fn spend_node(&mut self) -> bool {
        self.is_spent = self.nodes_left == 0;
        self.nodes_left = self.nodes_left.saturating_sub(1);
        !self.is_spent
    }

    /// The mover's score after `choice`, with `window` as the mover sees it.
    #[inline(never)]
    pub(super) fn score_after(
        &mut self,
        node: &Node<'_, G::State>,
        choice: G::Move,
        window: Window,
    ) -> Score {
        let mut state = node.state.clone();
        let turn = self.cpu.run(
            #[inline(always)]
            |_| self.game.play(&mut state, choice),
        );
        node.sign * self.score(node, &state, turn, window.signed(node.sign))
    }

    /// The score of `state`, a step after `parent`, if it lies in `window`; otherwise a bound on
    /// it, on the same side.
    #[inline(never)]
    fn score(
        &mut self,
        parent: &Node<'_, G::State>,
        state: &G::State,
        turn: Turn,
        window: Window,
    ) -> Score {
        let (game, ply, depth) = (self.game, parent.ply + 1, parent.depth.after(turn));
        while self.levels.len() <= ply {
            self.levels.push(Level { moves: G::Moves::default(), killer: 0 });
        }
        let moves = &mut self.levels[ply].moves;
        // A leaf's moves are not wanted, and finding them may cost more than all else.
        let (outcome, next) = self.cpu.run(
            #[inline(always)]
            |_| {
                if ply == MAX_PLY || depth == Depth::HORIZON && game.is_quiet(state) {
                    return (game.outcome(state, moves), None);
                }
                let next = game.next(state, moves);
                (next.outcome(), Some(next))
            },
        );
        let next = match (outcome, next) {
            (Some(outcome), _) => return self.score_end(state, outcome, ply),
            (None, None) => return self.guess(state),
            (None, Some(next)) => next,
        };
        let is_rivals = matches!(next, Next::Choose { seat, .. } if !game.sides().are_partners(seat, self.searcher));
        let node = Node { state, ply, depth, sign: if is_rivals { -1 } else { 1 } };
        match next {
            _ if depth > Depth::HORIZON => self.probe_or_search(&node, next, turn, window),
            Next::Choose { count, .. } if self.spend_node() => {
                node.sign * self.quiesce(&node, count, window.signed(node.sign))
            }
            _ => self.guess(state),
        }
    }

    #[inline(always)]
    fn probe_or_search(
        &mut self,
        node: &Node<'_, G::State>,
        next: Next,
        turn: Turn,
        window: Window,
    ) -> Score {
        let identity = self.identify(node.state, node.depth);
        // What holds under one reading of a clock need not hold under another.
        self.guesses += u64::from(identity.turns_left.is_some());
        let is_quick = self.is_large
            && node.depth.turns() == 1
            && matches!(next, Next::Choose { count: ..=FEW_MOVES, .. });
        let found = if is_quick { None } else { self.table.probe(identity.entry) };
        let hash_move = match self.cutoff(node, identity, found, turn, window) {
            ControlFlow::Break(score) => return score,
            ControlFlow::Continue(hash_move) => hash_move,
        };
        if !self.spend_node() {
            return self.guess(node.state);
        }
        let guesses = self.guesses;
        self.repetitions.push(identity.position);
        let (best, window) = match next {
            Next::Choose { count, .. } => {
                let hash_move = hash_move.filter(|&hash_move| hash_move < count);
                (self.best_move(node, count, hash_move, window.signed(node.sign)), window)
            }
            Next::Roll { sides, .. } if G::INPUTS.has_dice() => {
                (Best::without_move(self.expectation(node, sides)), Window::FULL)
            }
            _ => unreachable!("a game that asks for a roll must have dice in its `INPUTS`"),
        };
        self.repetitions.pop();
        let score = node.sign * best.score;
        if !self.is_spent && !is_quick {
            let turns =
                if self.guesses == guesses { Entry::TO_THE_END } else { node.depth.turns() as u8 };
            let from_here = score::delayed(score, -(node.ply as i32));
            self.table.store(identity.entry, Entry::new(from_here, window, best.index, turns));
        }
        score
    }

    #[inline(always)]
    fn identify(&self, state: &G::State, depth: Depth) -> Identity {
        let Some((state, left)) = self.game.draw_clock(state) else {
            let position = key_of(state);
            return Identity { position, entry: position, turns_left: None };
        };
        let position = key_of(&state);
        let entry = if left <= depth.turns() { key_of(&(position, left)) } else { position };
        Identity { position, entry, turns_left: Some(left) }
    }

    /// Breaks with the score, if what was `found` or a repetition gives it. Otherwise it goes on with the
    /// move that was best before.
    #[inline(always)]
    fn cutoff(
        &mut self,
        node: &Node<'_, G::State>,
        identity: Identity,
        found: Option<Entry>,
        turn: Turn,
        window: Window,
    ) -> ControlFlow<Score, Option<u32>> {
        let proof = found.map(|found| found.score).filter(|&score| score::is_proven(score));
        if let Some(score) = proof
            && identity.turns_left.is_none_or(|left| score::distance(score) <= left)
        {
            return ControlFlow::Break(score::delayed(score, node.ply as i32));
        }
        if turn == Turn::Ends
            && self.game.sides().count() == 2
            && self.repetitions.holds(identity.position)
        {
            self.guesses += 1;
            return ControlFlow::Break(score::DRAW);
        }
        match found {
            Some(found) if proof.is_none() && found.answers(node.depth.turns(), window) => {
                self.guesses += u64::from(found.turns != Entry::TO_THE_END);
                ControlFlow::Break(found.score)
            }
            _ => ControlFlow::Continue(found.map(|found| found.hash_move.into())),
        }
    }

    /// The score of a game that ends in `state`.
    #[inline(always)]
    fn score_end(&mut self, state: &G::State, outcome: Outcome, ply: usize) -> Score {
        let game = self.game;
        match Verdict::of(game, state, outcome, self.searcher) {
            Verdict::Won => score::of_win(ply),
            Verdict::Lost => -score::of_win(ply),
            // The least lean keeps a leader from throwing its lead away just to stop the clock.
            Verdict::Shared(sharers) if is_out_of_time(game, state, sharers) => {
                score::DRAW + self.guess(state).signum()
            }
            Verdict::Shared(sharers) => {
                share_of(self.stake().into(), sharers, game.sides().count()) as Score
            }
        }
    }

    /// The score of a position that is not searched.
    #[inline(never)]
    fn guess(&mut self, state: &G::State) -> Score {
        self.guesses += 1;
        self.cpu.run(
            #[inline(always)]
            |_| self.assess(state),
        )
    }

    #[inline(always)]
    fn assess(&mut self, state: &G::State) -> Score {
        let score = self.game.assess(state, self.searcher).unwrap_or(0) * POINT;
        if G::INPUTS.has_dice() {
            self.largest = self.largest.max(score.abs());
        }
        score
    }
}
