//! Copies of a rule file's game as a [`Game`], so that the bots, the solver and `perft` need not know of Python.
//!
//! The positions are in a worker, and each step is a request. A failure unwinds to the guard.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use ludometer_rules::{
    Cpu, End, Ending, Game, Inputs, Mover, Next, Outcome, Points, Seat, Sides, Turn, TurnsLeft,
};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::pool::Lease;
use super::protocol::{EndingIndex, Look, Reached, Request};
use crate::Error;
use crate::play::guard::{fail, lock};
use crate::play::streams::Streams;

/// The most steps that are remembered. Searches make each several times.
const MAX_REMEMBERED: usize = 20_000;

/// The game that a worker is looking ahead in.
pub(crate) struct Remote {
    sides: Sides,
    inputs: Inputs,
    /// What a roll fails with, if none may come.
    no_dice: Option<Error>,
    lease: Arc<Mutex<Lease>>,
    tree: Mutex<Tree>,
}

struct Tree {
    root: Position,
    last_number: u64,
    steps: FxHashMap<(u64, u32), (Position, Turn)>,
    released: Released,
}

impl Tree {
    fn new(reached: &Reached) -> Self {
        let (last_number, steps, released) = Default::default();
        Self { root: Position::new(0, reached, &released), last_number, steps, released }
    }
}

/// The numbers of the positions that the worker may forget.
type Released = Arc<Mutex<Vec<u64>>>;

/// A position in the worker. Equal keys make equal positions, in any worker.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    key: u128,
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
        self.key == other.key
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The hash decides what `expert` forgets, and so its games: it must keep this form.
        (self.key, TurnsLeft::UNLIMITED).hash(state);
    }
}

impl Position {
    fn new(number: u64, reached: &Reached, released: &Released) -> Self {
        let key = reached.key.as_ref().and_then(|key| u128::from_str_radix(key, 16).ok());
        Self {
            key: key.unwrap_or(number.into()),
            next: reached.next.next(),
            mover: reached.mover.into(),
            result: reached.next.result().map(Arc::new),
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
    /// A game that is over until it is [given a start](Self::begin).
    pub(crate) fn new(
        lease: Arc<Mutex<Lease>>,
        sides: Sides,
        inputs: Inputs,
        no_dice: Option<Error>,
    ) -> Self {
        Self { sides, inputs, no_dice, lease, tree: Mutex::new(Tree::new(&Reached::default())) }
    }

    /// Forgets all positions, and starts at the one that the worker has numbered 0.
    pub(crate) fn begin(&self, reached: &Reached) -> Position {
        *lock(&self.tree) = Tree::new(reached);
        self.admitted(self.start())
    }

    /// What the file's own `evaluate` gives for `seat`.
    pub(crate) fn worth(&self, state: &Position, seat: Seat) -> serde_json::Number {
        self.ask(Look::Worth { position: state.handle.number, seat: seat.index() })
    }

    /// Has the worker play at random from `state`, each side on the `streams` of its seat, and
    /// gives the turns played. The position has only its ending and points, or else evaluations.
    pub(crate) fn play_in_worker(
        &self,
        mut state: Position,
        turns: u32,
        streams: Streams,
        seat_of: impl Fn(Seat) -> Seat,
    ) -> (Position, u32) {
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
        if state.result.is_some() {
            return (state, 0);
        }
        let [dice, picks] = &[streams.dice, streams.bots].map(|mut streams| {
            Seat::all(self.seats())
                .map(|side| streams.of(seat_of(side)).state())
                .collect::<Vec<_>>()
        });
        let Playout { ending, points, turns, evaluations } =
            self.ask(Look::Playout { position: state.handle.number, dice, picks, turns });
        state.evaluations = evaluations.as_deref().map(padded);
        let ending = Ending::from(ending);
        if ending.end() != End::Unfinished {
            (state.next, state.result) = (ending.into(), Some(Arc::new((ending, points))));
        }
        (state, turns)
    }

    fn admitted(&self, position: Position) -> Position {
        match (&self.no_dice, position.next) {
            (Some(error), Next::Roll { .. }) => fail(error.clone()),
            _ => position,
        }
    }

    fn ask<T: DeserializeOwned>(&self, look: Look<'_>) -> T {
        lock(&self.lease).ask(&Request::Look(look)).unwrap_or_else(|error| fail(error))
    }

    fn step(&self, state: &mut Position, pick: u32) -> Turn {
        if let Some(next) = state.passes_to.take() {
            *state = Position::clone(&next);
            return Turn::Ends;
        }
        let (mut tree, parent) = (lock(&self.tree), state.handle.number);
        if !tree.steps.contains_key(&(parent, pick)) {
            if tree.steps.len() == MAX_REMEMBERED {
                tree.steps.clear();
            }
            tree.last_number += 1;
            let (child, release) = (tree.last_number, &std::mem::take(&mut *lock(&tree.released)));
            let reached: Reached = self.ask(Look::Step { parent, pick, child, release });
            let position = self.admitted(Position::new(child, &reached, &tree.released));
            let step = match reached.starter.filter(|_| state.mover == Mover::Undecided) {
                _ if !reached.ends_turn => (position, Turn::Continues),
                Some(seat) => (position.behind_pass(Seat::new(seat), self.inputs), Turn::Continues),
                None => (position, Turn::Ends),
            };
            tree.steps.insert((parent, pick), step);
        }
        let (position, turn) = &tree.steps[&(parent, pick)];
        *state = position.clone();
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
        lock(&self.tree).root.clone()
    }

    fn next(&self, state: &Position, (): &mut ()) -> Next {
        state.next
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
        moves.get_or_init(|| self.ask(Look::Moves { position: *number }))[index as usize].clone()
    }

    /// The worker draws the games that are played. A position in look-ahead has only its key.
    fn picture(&self, state: &Position) -> String {
        format!("{:032x}", state.key)
    }

    fn evaluate(&self, state: &Position, seat: Seat) -> Option<i32> {
        state.evaluations.map(|evaluations| evaluations[seat.index()])
    }
}
