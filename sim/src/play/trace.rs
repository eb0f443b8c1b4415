//! A game's trace: a hash of every move as it is written, every roll, who made them, and the result.
//!
//! Baselines store sums of traces, so none of this may change.

use itertools::izip;
use ludometer_rules::{Points, Seat};
use xxhash_rust::xxh3::Xxh3Default;

use super::replay::{Action, Watcher};
use super::row::{Row, Rows};

/// The hash of one game's steps.
#[derive(Default)]
pub(crate) struct StepHasher(Xxh3Default);

impl StepHasher {
    pub(crate) fn add(&mut self, seat: Seat, action: Action<'_>) {
        self.0.update(&[seat.number()]);
        match action {
            Action::Move { notation, .. } => self.0.update(notation.as_bytes()),
            Action::Roll(face) => self.0.update(&face.to_le_bytes()),
        }
    }

    /// Gives the hash, and starts on another game.
    pub(crate) fn finish(&mut self) -> u64 {
        let hash = self.0.digest();
        self.0.reset();
        hash
    }
}

/// Keeps each game's row, and the hash of its steps.
pub(crate) struct Tracer<'a> {
    steps: StepHasher,
    rows: &'a mut Rows,
    hashes: &'a mut Vec<u64>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(rows: &'a mut Rows, hashes: &'a mut Vec<u64>) -> Self {
        Self { steps: StepHasher::default(), rows, hashes }
    }
}

impl Watcher for Tracer<'_> {
    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.steps.add(seat, action);
    }

    fn game_ended(&mut self, _: u64, row: Row, points: Option<Points>) {
        self.rows.push(row, points);
        self.hashes.push(self.steps.finish());
    }
}

/// The traces of the games from number `first` on, from their `rows` and the `hashes` of their steps.
pub(crate) fn traces(first: u64, rows: &[Row], hashes: &[u64]) -> impl Iterator<Item = u64> {
    izip!(first.., rows, hashes).map(|(game, row, &steps)| row.hash(game, steps))
}
