//! A rule file as a [`Game`], so that the bots, the solver and `perft` need not know of Python.
//!
//! The positions are in a worker, and each step is a request. A failure unwinds to the guard.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use ludometer_rules::{Cpu, Game, Inputs, Next, Seat, Turn};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::lock;
use super::pool::Lease;
use super::protocol::{Call, Reached, Request, Winner};
use crate::Error;
use crate::play::guard::fail;
use crate::play::playout::Stop;

/// The most steps that are remembered. Searches make each several times.
const MAX_REMEMBERED: usize = 20_000;

/// The game that a worker is looking ahead in.
pub(crate) struct Remote {
    seats: usize,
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
    next: Next,
    evaluations: Option<[i32; Seat::LIMIT]>,
    handle: Arc<Handle>,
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
        self.key.hash(state);
    }
}

impl Position {
    fn new(number: u64, reached: &Reached, released: &Released) -> Self {
        let key = reached.key.as_ref().and_then(|key| u128::from_str_radix(key, 16).ok());
        Self {
            key: key.unwrap_or(number.into()),
            next: match reached.next {
                Call::Choose(seat, count) => Next::Choose { seat: Seat::new(seat), count },
                Call::Roll(seat, sides) => Next::Roll { seat: Seat::new(seat), sides },
                Call::Win(seat) => Next::Win(Seat::new(seat)),
                Call::Draw(()) => Next::Draw,
            },
            evaluations: reached.evaluations.as_deref().map(padded),
            handle: Arc::new(Handle { number, moves: OnceLock::new(), released: released.clone() }),
        }
    }
}

fn padded(evaluations: &[i32]) -> [i32; Seat::LIMIT] {
    std::array::from_fn(|seat| evaluations.get(seat).copied().unwrap_or(0))
}

impl Remote {
    /// A game that has no start until it is [given one](Self::begin).
    pub(crate) fn new(lease: Lease, seats: usize, no_dice: Option<Error>) -> Self {
        Self { seats, no_dice, lease: Mutex::new(lease), tree: Mutex::default() }
    }

    pub(crate) fn worker(&self) -> MutexGuard<'_, Lease> {
        lock(&self.lease)
    }

    /// Forgets all positions, and starts at the one that the worker has numbered 0.
    pub(crate) fn begin(&self, reached: &Reached) -> Position {
        let released = Released::default();
        let root = self.admitted(Position::new(0, reached, &released));
        *lock(&self.tree) = Tree { root: Some(root.clone()), released, ..Tree::default() };
        root
    }

    /// Has the worker play at random from `state`. Only the evaluations of the end are given back.
    pub(crate) fn playout(&self, mut state: Position, turns: u32, seed: u64) -> (Position, Stop) {
        #[derive(Deserialize)]
        struct Playout {
            winner: Winner,
            turns: u32,
            evaluations: Option<Vec<i32>>,
        }
        if let outcome @ Some(_) = state.next.outcome() {
            return (state, Stop { outcome, turns: 0 });
        }
        let request = Request::Playout { position: state.handle.number, seed, turns };
        let Playout { winner, turns, evaluations } = self.ask(&request);
        state.evaluations = evaluations.as_deref().map(padded);
        (state, Stop { outcome: winner.outcome(), turns })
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
        let (mut tree, parent) = (lock(&self.tree), state.handle.number);
        if !tree.steps.contains_key(&(parent, pick)) {
            if tree.steps.len() == MAX_REMEMBERED {
                tree.steps.clear();
            }
            tree.last_number += 1;
            let (child, release) = (tree.last_number, &std::mem::take(&mut *lock(&tree.released)));
            let reached: Reached = self.ask(&Request::Step { parent, pick, child, release });
            let position = self.admitted(Position::new(child, &reached, &tree.released));
            let turn = if reached.ends_turn { Turn::Ends } else { Turn::Continues };
            tree.steps.insert((parent, pick), (position, turn));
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
        self.seats
    }

    fn start(&self) -> Position {
        lock(&self.tree).root.clone().expect("a remote game is given its start before it is used")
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

    fn notation(&self, state: &Position, index: u32) -> String {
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
}
