//! A game with its bots, seed and cap: everything that makes game number I what it is.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::Cpu;

use super::interface::Play;
use crate::play::guard::guard;
use crate::play::trace::Tracer;
use crate::replay::Watcher;
use crate::{Result, Row};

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
        let (first, before) = (games.start, rows.len());
        guard(|| self.play.play(games, rows, self.cpu))
            .map_err(|error| error.in_game(first + (rows.len() - before) as u64))
    }

    /// Plays the numbered games step by step, for `watcher` to follow.
    pub fn replay(&self, mut games: Range<u64>, watcher: &mut dyn Watcher) -> Result<()> {
        guard(|| self.play.replay(&mut games, watcher, self.cpu))
            .map_err(|error| error.in_game(games.start))
    }

    /// As [`play`](Self::play), and adds a hash of each game's every move and roll to `traces`.
    pub fn trace(
        &self,
        games: Range<u64>,
        rows: &mut Vec<Row>,
        traces: &mut Vec<u64>,
    ) -> Result<()> {
        self.replay(games, &mut Tracer::new(rows, traces))
    }
}
