//! A rule file as a [`Game`], so that the bots, the solver and `perft` need not know of Python.
//!
//! The positions are in a worker, and each step is a request. A failure unwinds to the guard.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use ludometer_rules::{
    Cpu, DrawLimit, End, Ending, Facts, Game, Inputs, Mover, Next, Outcome, Points, Seat, Sides,
    Turn, TurnsLeft,
};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::pool::Lease;
use super::protocol::{Call, EndingIndex, Reached, Request};
use crate::Error;
use crate::play::guard::{fail, lock};
use crate::play::playout::Stop;

/// The most steps that are remembered. Searches make each several times.
const MAX_REMEMBERED: usize = 20_000;

/// The game that a worker is looking ahead in.
pub(crate) struct Remote {
    sides: Sides,
    inputs: Inputs,
    /// The limit is kept here, so that the worker's positions merge whatever their turn.
    draw_after: u32,
    /// What a roll fails with, if none may come.
    no_dice: Option<Error>,
    lease: Mutex<Lease>,
    tree: Mutex<Tree>,
}

#[derive(Default)]
struct Tree {
    root: Option<Position>,
    last_number: u64,
    steps: FxHashMap<(u64, u32), (Position, Turn)>,
    released: Released,
}

/// The numbers of the positions that the worker may forget.
type Released = Arc<Mutex<Vec<u64>>>;

/// A position in the worker. Equal keys make equal positions, in any worker.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    key: u128,
    turns_left: TurnsLeft,
    next: Next,
    mover: Mover,
    /// If the file's own rules have ended the game.
    result: Option<Arc<(Ending, Option<Points>)>>,
    evaluations: Option<[i32; Seat::LIMIT]>,
    handle: Arc<Handle>,
    /// If it is a [pass](Position::behind_pass), the position that this leads to.
    passes_to: Option<Arc<Position>>,
}

#[derive(Debug)]
struct Handle {
    number: u64,
    moves: OnceLock<Vec<String>>,
    released: Released,
}

impl Drop for Handle {
    fn drop(&mut self) {
        lock(&self.released).push(self.number);
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.turns_left) == (other.key, other.turns_left)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.key, self.turns_left).hash(state);
    }
}

impl Position {
    fn new(number: u64, reached: &Reached, released: &Released) -> Self {
        let key = reached.key.as_ref().and_then(|key| u128::from_str_radix(key, 16).ok());
        let (next, result) = match reached.next {
            Call::Choose(seat, count) => (Next::Choose { seat: Seat::new(seat), count }, None),
            Call::Roll(seat, sides) => (Next::Roll { seat: Seat::new(seat), sides }, None),
            Call::Over(ending, ref points) => {
                let ending = Ending::from(ending);
                (ending.into(), Some(Arc::new((ending, points.clone()))))
            }
        };
        Self {
            key: key.unwrap_or(number.into()),
            turns_left: TurnsLeft::UNLIMITED,
            next,
            mover: reached.mover.into(),
            result,
            evaluations: reached.evaluations.as_deref().map(padded),
            handle: Arc::new(Handle { number, moves: OnceLock::new(), released: released.clone() }),
            passes_to: None,
        }
    }

    /// A step of the `starter`'s that leads here. A first turn with no input but the set-up's gets
    /// one, since nothing else would tell whose it was.
    fn behind_pass(self, starter: Seat, inputs: Inputs) -> Self {
        let next = match inputs.has_choices() {
            true => Next::Choose { seat: starter, count: 1 },
            false => Next::Roll { seat: starter, sides: 1 },
        };
        Self {
            key: !self.key ^ starter.index() as u128,
            next,
            mover: Mover::Seat(starter),
            result: None,
            passes_to: Some(Arc::new(self.clone())),
            ..self
        }
    }
}

fn padded(evaluations: &[i32]) -> [i32; Seat::LIMIT] {
    std::array::from_fn(|seat| evaluations.get(seat).copied().unwrap_or(0))
}

impl Remote {
    /// A game that has no start until it is [given one](Self::begin).
    pub(crate) fn new(
        lease: Lease,
        sides: Sides,
        inputs: Inputs,
        draw_after: u32,
        no_dice: Option<Error>,
    ) -> Self {
        Self {
            sides,
            inputs,
            draw_after,
            no_dice,
            lease: Mutex::new(lease),
            tree: Mutex::default(),
        }
    }

    pub(crate) fn worker(&self) -> MutexGuard<'_, Lease> {
        lock(&self.lease)
    }

    /// Forgets all positions, and starts at the one that the worker has numbered 0, which
    /// comes after so many `turns`.
    pub(crate) fn begin(&self, reached: &Reached, turns: u32) -> Position {
        let released = Released::default();
        let mut root = self.admitted(Position::new(0, reached, &released));
        root.turns_left = TurnsLeft::new(self.draw_after, turns);
        *lock(&self.tree) = Tree { root: Some(root.clone()), released, ..Tree::default() };
        root
    }

    /// Has the worker play at random from `state`. The position that comes back has only the
    /// end's ending and points, or else its evaluations.
    pub(crate) fn playout(&self, mut state: Position, turns: u32, seed: u64) -> (Position, Stop) {
        #[derive(Deserialize)]
        struct Playout {
            ending: EndingIndex,
            points: Option<Points>,
            turns: u32,
            evaluations: Option<Vec<i32>>,
        }
        if state.passes_to.is_some() {
            self.step(&mut state, 0);
        }
        if let outcome @ Some(_) = self.outcome(&state, &mut ()) {
            return (state, Stop { outcome, turns: 0 });
        }
        let turns_left = state.turns_left.get();
        let request =
            Request::Playout { position: state.handle.number, seed, turns: turns.min(turns_left) };
        let Playout { ending, points, turns, evaluations } = self.ask(&request);
        state.evaluations = evaluations.as_deref().map(padded);
        let ending = match Ending::from(ending) {
            ending if ending.end() != End::Unfinished => ending,
            _ if turns == turns_left => self.sides.draw(),
            _ => return (state, Stop { outcome: None, turns }),
        };
        (state.next, state.result) = (ending.into(), Some(Arc::new((ending, points))));
        let outcome = state.next.outcome();
        (state, Stop { outcome, turns })
    }

    fn admitted(&self, position: Position) -> Position {
        match (&self.no_dice, position.next) {
            (Some(error), Next::Roll { .. }) => fail(error.clone()),
            _ => position,
        }
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request<'_>) -> T {
        self.worker().ask(request).unwrap_or_else(|error| fail(error))
    }

    fn step(&self, state: &mut Position, pick: u32) -> Turn {
        if let Some(next) = state.passes_to.take() {
            *state = Position { turns_left: state.turns_left, ..Position::clone(&next) };
            state.turns_left.count(Turn::Ends);
            return Turn::Ends;
        }
        let (mut tree, parent) = (lock(&self.tree), state.handle.number);
        if !tree.steps.contains_key(&(parent, pick)) {
            if tree.steps.len() == MAX_REMEMBERED {
                tree.steps.clear();
            }
            tree.last_number += 1;
            let (child, release) = (tree.last_number, &std::mem::take(&mut *lock(&tree.released)));
            let reached: Reached = self.ask(&Request::Step { parent, pick, child, release });
            let position = self.admitted(Position::new(child, &reached, &tree.released));
            let step = match reached.starter.filter(|_| state.mover == Mover::Undecided) {
                _ if !reached.ends_turn => (position, Turn::Continues),
                Some(seat) => (position.behind_pass(Seat::new(seat), self.inputs), Turn::Continues),
                None => (position, Turn::Ends),
            };
            tree.steps.insert((parent, pick), step);
        }
        let (position, turn) = &tree.steps[&(parent, pick)];
        *state = Position { turns_left: state.turns_left, ..position.clone() };
        state.turns_left.count(*turn);
        *turn
    }
}

impl Game for Remote {
    type State = Position;
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Both;

    fn seats(&self) -> usize {
        self.sides.seats()
    }

    fn sides(&self) -> Sides {
        self.sides
    }

    fn inputs(&self) -> Inputs {
        self.inputs
    }

    fn start(&self) -> Position {
        lock(&self.tree).root.clone().expect("a remote game is given its start before it is used")
    }

    fn next(&self, state: &Position, (): &mut ()) -> Next {
        match state.next {
            Next::Choose { .. } | Next::Roll { .. } if state.turns_left.get() == 0 => Next::Draw,
            next => next,
        }
    }

    fn nth(&self, _: &Position, (): &(), index: u32, _: Cpu) -> u32 {
        index
    }

    fn play(&self, state: &mut Position, index: u32) -> Turn {
        self.step(state, index)
    }

    fn roll(&self, state: &mut Position, face: u32) -> Turn {
        self.step(state, face - 1)
    }

    fn mover(&self, state: &Position, _: Seat) -> Mover {
        state.mover
    }

    fn ending(&self, state: &Position, _: Outcome) -> Ending {
        state.result.as_ref().map_or(self.sides.draw(), |result| result.0)
    }

    fn points(&self, state: &Position) -> Option<Points> {
        state.result.as_ref()?.1.clone()
    }

    fn notation(&self, state: &Position, index: u32) -> String {
        if state.passes_to.is_some() {
            return "pass".to_owned();
        }
        let Handle { number, moves, .. } = &*state.handle;
        moves.get_or_init(|| self.ask(&Request::Moves { position: *number }))[index as usize]
            .clone()
    }

    /// The worker draws the games that are played. A position in look-ahead has only its key.
    fn picture(&self, state: &Position) -> String {
        format!("{:032x}", state.key)
    }

    fn evaluate(&self, state: &Position, seat: Seat) -> Option<i32> {
        state.evaluations.map(|evaluations| evaluations[seat.index()])
    }

    fn draw_clock(&self, state: &Position) -> Option<(Position, u32)> {
        let position = || Position { turns_left: TurnsLeft::UNLIMITED, ..state.clone() };
        (state.turns_left != TurnsLeft::UNLIMITED).then(|| (position(), state.turns_left.get()))
    }

    fn facts(&self) -> Facts<Self> {
        let mut facts = Facts::default();
        facts.draw_limit = (self.draw_after > 0).then_some(DrawLimit::<Self> {
            lift: |state| std::mem::replace(&mut state.turns_left, TurnsLeft::UNLIMITED),
            fewest_states: 0,
        });
        facts
    }
}
