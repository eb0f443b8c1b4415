//! The search below a decision: principal variation search, with the mean taken over dice.
//!
//! All other seats are taken to play against the searcher.

use ludometer_rules::{Cpu, Game, Next, Outcome, Seat, Turn};

use super::key::{Key, key_of};
use super::line::Line;
use super::score::{self, Depth, NONE, POINT, PROVEN, Score, Window};
use super::table::{Finding, Table};

/// The most steps in a line, which bounds the recursion.
const MAX_PLY: usize = 200;
/// How many moves of a position are always searched to the full depth.
const FULL_MOVES: u32 = 2;
/// The fewest turns to which a late move is searched.
const KEPT_TURNS: u32 = 3;
/// The higher, the less a late move's depth is reduced.
const REDUCTION_DIVISOR: u32 = 4;

/// A position on the line that is being searched.
pub(super) struct Node<'s, G: Game> {
    pub(super) state: &'s G::State,
    /// The steps since the decision.
    pub(super) ply: usize,
    pub(super) depth: Depth,
    /// 1 if the searcher is to move, and −1 if a rival is.
    pub(super) sign: Score,
}

/// A move that needs a deeper look.
#[derive(Clone, Copy)]
pub(super) struct Child<M> {
    pub(super) choice: M,
    pub(super) index: u32,
    /// Its worth to the mover at first sight. The highest is searched first.
    pub(super) promise: Score,
}

/// The best score so far for the mover, and the index of its move.
#[derive(Clone, Copy)]
struct Best {
    score: Score,
    index: u32,
}

impl Best {
    #[inline(always)]
    fn offer(&mut self, score: Score, index: u32) {
        if score > self.score {
            *self = Self { score, index };
        }
    }
}

/// What is kept for each step of the line.
struct Level<G: Game> {
    moves: G::Moves,
    /// The index of the move that last proved to be enough here. It is likely to do so again.
    killer: u32,
}

pub(super) struct Search<'a, G: Game> {
    game: &'a G,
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
    table: Table,
    pub(super) line: Line,
    levels: Vec<Level<G>>,
    /// A stack of the children of every position on the line.
    children: Vec<Child<G::Move>>,
    scratch: G::Moves,
}

impl<'a, G: Game> Search<'a, G> {
    pub(super) fn new(game: &'a G, nodes: u32) -> Self {
        Self {
            game,
            cpu: Cpu::PORTABLE,
            searcher: Seat::FIRST,
            nodes_left: 0,
            is_spent: false,
            guesses: 0,
            has_met_dice: false,
            largest: 0,
            table: Table::new(nodes),
            line: Line::new(),
            levels: Vec::new(),
            children: Vec::new(),
            scratch: G::Moves::default(),
        }
    }

    /// Forgets everything.
    pub(super) fn begin_game(&mut self) {
        self.table.clear();
        self.line.clear();
        self.levels.iter_mut().for_each(|level| level.killer = 0);
        (self.has_met_dice, self.largest) = (false, 0);
    }

    pub(super) fn begin_decision(&mut self, searcher: Seat, cpu: Cpu, nodes: u32) {
        (self.searcher, self.cpu, self.nodes_left, self.is_spent) = (searcher, cpu, nodes, false);
        self.table.begin_decision();
    }

    /// Takes a node from the budget, if there is one left.
    #[inline(always)]
    pub(super) fn spend_node(&mut self) -> bool {
        self.is_spent = self.nodes_left == 0;
        self.nodes_left = self.nodes_left.saturating_sub(1);
        !self.is_spent
    }

    /// The key of `state` without its draw clock, and the turns that this clock has left.
    #[inline(always)]
    pub(super) fn identify(&self, state: &G::State) -> (Key, Option<u32>) {
        match self.game.draw_clock(state) {
            Some((position, turns_left)) => (key_of(&position), Some(turns_left)),
            None => (key_of(state), None),
        }
    }

    /// The mover's score after a move that is not the first to be searched. It is put to a cheap
    /// test first: with the narrowest window, and less deeply the later its `rank`.
    #[inline(always)]
    pub(super) fn try_to_beat(
        &mut self,
        node: &Node<'_, G>,
        choice: G::Move,
        rank: u32,
        window: Window,
    ) -> Score {
        let narrow = Window { beta: window.alpha + 1, ..window };
        let reduction = self.reduction(node.depth, rank);
        if reduction > 0 {
            let score = self.score_after(
                &Node { depth: node.depth.less(reduction), ..*node },
                choice,
                narrow,
            );
            if score <= window.alpha || self.is_spent {
                return score;
            }
        }
        let score = self.score_after(node, choice, narrow);
        if score <= window.alpha || score >= window.beta || self.is_spent {
            return score;
        }
        self.score_after(node, choice, window)
    }

    /// How many turns less deeply the move of this `rank` is tested.
    #[inline(always)]
    fn reduction(&self, depth: Depth, rank: u32) -> u32 {
        if rank < FULL_MOVES {
            return 0;
        }
        let (turns, round) = (depth.turns(), self.game.seats() as u32);
        let wanted = (1 + turns.ilog2() * rank.ilog2() / REDUCTION_DIVISOR).next_multiple_of(round);
        wanted.min(turns.saturating_sub(KEPT_TURNS) / round * round)
    }

    /// The mover's score after `choice`, with `window` as the mover sees it.
    #[inline(never)]
    pub(super) fn score_after(
        &mut self,
        node: &Node<'_, G>,
        choice: G::Move,
        window: Window,
    ) -> Score {
        let mut state = node.state.clone();
        let turn = self.cpu.run(
            #[inline(always)]
            |_| self.game.play(&mut state, choice),
        );
        node.sign * self.score(&state, node.ply + 1, node.depth, turn, window.signed(node.sign))
    }

    /// The score of `state` if it lies in `window`; otherwise a bound on it, on the same side.
    /// The step that led here had `depth` before it.
    #[inline(never)]
    fn score(
        &mut self,
        state: &G::State,
        ply: usize,
        depth: Depth,
        turn: Turn,
        window: Window,
    ) -> Score {
        while self.levels.len() <= ply {
            self.levels.push(Level { moves: G::Moves::default(), killer: 0 });
        }
        let (game, depth) = (self.game, depth.after(turn));
        let moves = &mut self.levels[ply].moves;
        let (next, is_leaf) = self.cpu.run(
            #[inline(always)]
            |_| (game.next(state, moves), depth == Depth::HORIZON && game.is_quiet(state)),
        );
        if let Some(outcome) = next.outcome() {
            return score::of_outcome(outcome, self.searcher, ply);
        }
        if is_leaf || ply == MAX_PLY {
            return self.guess(state);
        }
        if depth == Depth::HORIZON {
            return match next {
                Next::Choose { seat, count } if self.spend_node() => {
                    let node = Node { state, ply, depth, sign: self.sign(seat) };
                    node.sign * self.quiesce(&node, count, window.signed(node.sign))
                }
                _ => self.guess(state),
            };
        }

        let (position, turns_left) = self.identify(state);
        // The clock tells positions apart only once it could run out within the search.
        let key = match turns_left {
            Some(left) if left <= depth.turns() => key_of(&(position, left)),
            _ => position,
        };
        self.guesses += u64::from(turns_left.is_some());
        let found = self.table.find(key);
        let proof = found.map(|found| found.score).filter(|&score| score::is_proven(score));
        if let Some(score) = proof
            && turns_left.is_none_or(|left| score::distance(score) <= left)
        {
            return score::delayed(score, ply as i32);
        }
        if turn == Turn::Ends && game.seats() == 2 && self.line.holds(position) {
            self.guesses += 1;
            return score::of_outcome(Outcome::Draw, self.searcher, ply);
        }
        if let Some(found) = found
            && proof.is_none()
            && found.answers(depth.turns(), window)
        {
            self.guesses += u64::from(found.turns != Finding::TO_THE_END);
            return found.score;
        }
        if !self.spend_node() {
            return self.guess(state);
        }

        let guesses = self.guesses;
        let hint = found.map(|found| found.hint.into());
        self.line.push(position);
        let (best, window) = match next {
            Next::Choose { seat, count } => {
                let node = Node { state, ply, depth, sign: self.sign(seat) };
                let hint = hint.filter(|&hint| hint < count);
                let best = self.best_move(&node, count, hint, window.signed(node.sign));
                (Best { score: node.sign * best.score, ..best }, window)
            }
            Next::Roll { sides, .. } if G::INPUTS.has_dice() => {
                (Best { score: self.mean(state, ply, depth, sides), index: 0 }, Window::WHOLE)
            }
            _ => unreachable!("a game that asks for a roll must have dice in its `INPUTS`"),
        };
        self.line.pop();
        if !self.is_spent {
            let turns =
                if self.guesses == guesses { Finding::TO_THE_END } else { depth.turns() as u8 };
            let score = score::delayed(best.score, -(ply as i32));
            self.table.store(key, Finding::new(score, window, best.index, turns));
        }
        best.score
    }

    #[inline(always)]
    fn sign(&self, mover: Seat) -> Score {
        if mover == self.searcher { 1 } else { -1 }
    }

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

    #[inline(always)]
    fn nth(&self, node: &Node<'_, G>, index: u32, cpu: Cpu) -> G::Move {
        self.game.nth(node.state, &self.levels[node.ply].moves, index, cpu)
    }

    /// The mover's best move before the horizon. The `hint` is tried before any other is made.
    #[inline(always)]
    fn best_move(
        &mut self,
        node: &Node<'_, G>,
        count: u32,
        hint: Option<u32>,
        window: Window,
    ) -> Best {
        let mut best = Best { score: NONE, index: 0 };
        let searched = hint.filter(|_| node.depth > Depth::of(1));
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
        let first = hint.unwrap_or(self.levels[node.ply].killer.min(count - 1));
        self.search_moves(node, count, first, searched, best, window)
    }

    /// The mover's score beyond the horizon, where only forcing moves are followed. A mover who has
    /// any other may settle for the evaluation.
    #[inline(always)]
    fn quiesce(&mut self, node: &Node<'_, G>, count: u32, window: Window) -> Score {
        let is_forced = self.cpu.run(
            #[inline(always)]
            |cpu| {
                (0..count).all(|index| self.game.is_forcing(node.state, self.nth(node, index, cpu)))
            },
        );
        let score = if is_forced { NONE } else { node.sign * self.guess(node.state) };
        if score >= window.beta {
            return score;
        }
        self.search_moves(node, count, 0, None, Best { score, index: 0 }, window).score
    }

    /// Improves on `best` with each move but the one that has been `searched`.
    #[inline(never)]
    fn search_moves(
        &mut self,
        node: &Node<'_, G>,
        count: u32,
        first: u32,
        searched: Option<u32>,
        mut best: Best,
        window: Window,
    ) -> Best {
        let start = self.children.len();
        self.cpu.run(
            #[inline(always)]
            |cpu| {
                let order = (first..count).chain(0..first).filter(|&index| Some(index) != searched);
                self.expand(node, order, &mut best, window.beta, cpu);
            },
        );
        let end = self.children.len();
        let mut most_promise = NONE;
        for place in start..end {
            if best.score >= window.beta || self.is_spent {
                break;
            }
            let Child { choice, index, promise } = self.bring_forward(place);
            let window = Window { alpha: window.alpha.max(best.score), ..window };
            most_promise = most_promise.max(promise);
            let score = if best.score == NONE || node.depth <= Depth::of(1) {
                self.score_after(node, choice, window)
            } else {
                // Where the evaluation tells no moves apart, coming late says nothing against one.
                let is_late = promise < most_promise && !self.game.is_forcing(node.state, choice);
                let rank = (place - start) as u32 + u32::from(searched.is_some());
                self.try_to_beat(node, choice, if is_late { rank } else { 0 }, window)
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
    /// `best`, until that is `enough`; the others are stacked.
    #[inline(always)]
    fn expand(
        &mut self,
        node: &Node<'_, G>,
        order: impl Iterator<Item = u32>,
        best: &mut Best,
        enough: Score,
        cpu: Cpu,
    ) {
        let game = self.game;
        for index in order {
            let choice = self.nth(node, index, cpu);
            if node.depth == Depth::HORIZON && !game.is_forcing(node.state, choice) {
                continue;
            }
            let mut state = node.state.clone();
            let depth = node.depth.after(game.play(&mut state, choice));
            if let Some(outcome) = game.outcome(&state, &mut self.scratch) {
                best.offer(
                    node.sign * score::of_outcome(outcome, self.searcher, node.ply + 1),
                    index,
                );
            } else {
                let promise = node.sign * self.assess(&state);
                if depth == Depth::HORIZON && game.is_quiet(&state) {
                    self.guesses += 1;
                    best.offer(promise, index);
                } else {
                    self.children.push(Child { choice, index, promise });
                }
            }
            if best.score >= enough {
                return;
            }
        }
    }

    /// Swaps the most promising of the children from `place` on to there. Most searches end after
    /// one or two, so this is quicker than sorting.
    #[inline(always)]
    fn bring_forward(&mut self, place: usize) -> Child<G::Move> {
        let rest = &mut self.children[place..];
        let (mut most, mut promise) = (0, rest[0].promise);
        for (other, child) in rest.iter().enumerate().skip(1) {
            if child.promise > promise {
                (most, promise) = (other, child.promise);
            }
        }
        rest.swap(0, most);
        rest[0]
    }

    /// The mean score over a die's faces. A bound on one face says little of it, so none is pruned.
    #[inline(never)]
    fn mean(&mut self, state: &G::State, ply: usize, depth: Depth, sides: u32) -> Score {
        self.has_met_dice = true;
        let before_roll = self.line.enter_roll();
        let (mut total, mut ends, mut least, mut most) = (0, 0, Score::MAX, Score::MIN);
        for face in 1..=sides {
            let mut rolled = state.clone();
            let turn = self.game.roll(&mut rolled, face);
            let score = self.score(&rolled, ply + 1, depth, turn, Window::WHOLE);
            (least, most) = (least.min(score), most.max(score));
            if score::is_proven(score) {
                ends += i64::from(score.signum());
            } else {
                total += i64::from(score);
            }
        }
        self.line.leave_roll(before_roll);
        match (least, most) {
            (PROVEN.., _) => least,
            _ if most <= -PROVEN => most,
            _ => ((total + ends * i64::from(self.stake())) / i64::from(sides)) as Score,
        }
    }

    /// What a win counts for in a mean. Were it beyond all measure, the faintest chance of one
    /// within the horizon would outweigh any lead.
    fn stake(&self) -> Score {
        if self.largest == 0 { PROVEN / 2 } else { (2 * self.largest).min(PROVEN - 1) }
    }
}
