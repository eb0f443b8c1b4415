//! A game with its bots, seed and cap: everything that makes game number I what it is.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::Cpu;

use super::interface::Play;
use crate::play::guard::guard;
use crate::play::trace::{self, Tracer};
use crate::replay::Watcher;
use crate::{Result, Row, Tallies};

/// A game with its bots, seed and cap. Each of its games is a function of that game's number alone.
///
/// If the title's code fails, the error names the game, and the games before it have been given.
#[derive(Clone)]
pub struct Simulator {
    play: Arc<dyn Play>,
    cpu: Cpu,
}

impl Simulator {
    pub(super) fn new(play: Arc<dyn Play>) -> Self {
        Self { play, cpu: Cpu::detect() }
    }

    /// The same games, played with the instructions of `cpu`.
    #[must_use]
    pub fn on(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Plays the numbered games, and adds a row for each to `rows`.
    pub fn play(&self, games: Range<u64>, rows: &mut Vec<Row>) -> Result<()> {
        self.play_into(games, rows, None, None)
    }

    /// Plays the numbered games step by step, for `watcher` to follow.
    pub fn replay(&self, games: Range<u64>, watcher: &mut dyn Watcher) -> Result<()> {
        self.follow(games, watcher, None)
    }

    /// As [`play`](Self::play), and adds a hash of each game's every move and roll to `traces`.
    pub fn trace(
        &self,
        games: Range<u64>,
        rows: &mut Vec<Row>,
        traces: &mut Vec<u64>,
    ) -> Result<()> {
        let (first, before, mut hashes) = (games.start, rows.len(), Vec::new());
        let played = self.play_into(games, rows, Some(&mut hashes), None);
        traces.extend(trace::traces(first, &rows[before..], &hashes));
        played
    }

    /// As [`play`](Self::play), and gives what the games count.
    pub fn tally(&self, games: Range<u64>, rows: &mut Vec<Row>) -> Result<Tallies> {
        let mut tallies = Tallies::default();
        self.play_into(games, rows, None, Some(&mut tallies)).map(|()| tallies)
    }

    /// Any mix of rows, `hashes` of the games' steps and `tallies`. Those must be empty, and are of no use after a failure.
    pub(crate) fn play_into(
        &self,
        games: Range<u64>,
        rows: &mut Vec<Row>,
        hashes: Option<&mut Vec<u64>>,
        tallies: Option<&mut Tallies>,
    ) -> Result<()> {
        if let Some(hashes) = hashes {
            return self.follow(games, &mut Tracer::new(rows, hashes), tallies);
        }
        let (first, before) = (games.start, rows.len());
        guard(|| self.play.play(games, rows, tallies, self.cpu))
            .map_err(|error| error.in_game(first + (rows.len() - before) as u64))
    }

    fn follow(
        &self,
        mut games: Range<u64>,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
    ) -> Result<()> {
        guard(|| self.play.replay(&mut games, watcher, tallies, self.cpu))
            .map_err(|error| error.in_game(games.start))
    }
}
