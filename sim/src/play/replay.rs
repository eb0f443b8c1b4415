//! A game step by step.

use ludometer_rules::{Game, Seat};
use xxhash_rust::xxh3::Xxh3Default;

use crate::Row;
use crate::play::playout::{Decision, Observer};

/// What a replay keeps of the position after each turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Nothing.
    Steps,
    /// Its picture.
    Pictures,
    /// Each seat's evaluation.
    Standings,
}

/// One game, step by step. Moves that were given as the start are not among its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The game's number.
    pub game: u64,
    /// What the table holds of it.
    pub row: Row,
    /// Every decision, forced or not, and every roll.
    pub steps: Vec<Step>,
    /// The position after each turn, with [`Detail::Pictures`].
    pub pictures: Vec<String>,
    /// Each seat's evaluation after each turn, with [`Detail::Standings`] if the title has one.
    pub standings: Vec<Vec<i32>>,
}

impl Replay {
    /// A hash of every move as it is written, every roll, who made them, and the result.
    pub fn trace(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        for step in &self.steps {
            hasher.update(&[step.seat.number()]);
            match &step.action {
                Action::Move { notation, .. } => hasher.update(notation.as_bytes()),
                Action::Roll(face) => hasher.update(&face.to_le_bytes()),
            }
        }
        self.row.hash(self.game, hasher.digest())
    }
}

/// One decision or roll.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The turn to which it belongs, counted from 0 at the start.
    pub turn: u32,
    /// Who made it.
    pub seat: Seat,
    /// What it was.
    pub action: Action,
}

/// What a player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Picked a move.
    Move {
        /// The move, as it is written.
        notation: String,
        /// How many moves were legal.
        choices: u32,
    },
    /// Rolled this face.
    Roll(u32),
}

pub(crate) struct Recorder {
    detail: Detail,
    turn: u32,
    steps: Vec<Step>,
    pictures: Vec<String>,
    standings: Vec<Vec<i32>>,
}

impl Recorder {
    pub(crate) fn new(detail: Detail) -> Self {
        Self { detail, turn: 0, steps: Vec::new(), pictures: Vec::new(), standings: Vec::new() }
    }

    pub(crate) fn finish(self, game: u64, row: Row) -> Replay {
        Replay { game, row, steps: self.steps, pictures: self.pictures, standings: self.standings }
    }

    fn push(&mut self, seat: Seat, action: Action) {
        self.steps.push(Step { turn: self.turn, seat, action });
    }
}

impl<G: Game> Observer<G> for Recorder {
    fn chose(&mut self, decision: &Decision<'_, G>, index: u32) {
        let notation = decision.game.notation(decision.state, decision.nth(index));
        self.push(decision.seat, Action::Move { notation, choices: decision.count });
    }

    fn rolled(&mut self, seat: Seat, face: u32) {
        self.push(seat, Action::Roll(face));
    }

    fn turn_ended(&mut self, game: &G, state: &G::State) {
        self.turn += 1;
        match self.detail {
            Detail::Steps => {}
            Detail::Pictures => self.pictures.push(game.picture(state)),
            Detail::Standings => {
                let standing = Seat::all(game.seats()).map(|seat| game.evaluate(state, seat));
                self.standings.extend(standing.collect::<Option<Vec<i32>>>());
            }
        }
    }
}
