//! A game with its bots, seed and cap: everything that makes game number I what it is.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::{Cpu, Ending};

use super::interface::Play;
use super::lanes::{BotCost, Loop};
use crate::play::guard::guard;
use crate::play::lanes::{Lanes, Terms, Wanted};
use crate::play::trace::{self, Tracer};
use crate::replay::Watcher;
use crate::{Result, Rows, Tallies};

/// A game with its bots, seed and cap. Each of its games is a function of that game's number alone.
///
/// If the title's code fails, the error names the game, and the games before it have been given.
#[derive(Clone)]
pub struct Simulator {
    one_by_one: Loop,
    lanes: Option<Arc<dyn Lanes>>,
    /// The ending of a game that the loop leaves unfinished.
    at_cap: Ending,
    /// The same games, for a watcher.
    watched: Arc<dyn Play>,
}

impl Simulator {
    pub(super) fn new(play: Arc<dyn Play>, terms: Terms, cost: BotCost) -> Self {
        let one_by_one = Loop { play: Arc::clone(&play), terms, cost, cpu: Cpu::detect() };
        Self { one_by_one, lanes: None, at_cap: Ending::UNFINISHED, watched: play }
    }

    /// Takes its rows from a quicker `play` under other `terms`, which has the same games but for
    /// their ending `at_cap`.
    pub(super) fn played_as(self, play: Arc<dyn Play>, terms: Terms, at_cap: Ending) -> Self {
        Self { one_by_one: Loop { play, terms, ..self.one_by_one }, at_cap, ..self }
    }

    /// The same games, played with the instructions of `cpu`.
    #[must_use]
    pub fn on(mut self, cpu: Cpu) -> Self {
        self.one_by_one.cpu = cpu;
        self
    }

    /// The same games, ready for about so many to be played: in lanes, if that pays.
    #[must_use]
    pub fn for_games(self, games: u64, wanted: Wanted) -> Self {
        self.expect(games);
        Self { lanes: guard(|| self.one_by_one.lanes_for(games, wanted)).ok().flatten(), ..self }
    }

    /// Gets ready to play about so many games one by one.
    pub(crate) fn expect(&self, games: u64) {
        // If the title's code fails, it is for the loop to say in which game.
        _ = guard(|| self.one_by_one.play.expect(games));
    }

    /// The same games in lanes, whether that pays or not: by the title's kernel, or else over a
    /// graph that takes no more than about `max_moves` to build.
    pub fn in_lanes(self, wanted: Wanted, max_moves: u64) -> Result<Option<Self>> {
        let lanes = guard(|| self.one_by_one.any_lanes(wanted, max_moves))?;
        Ok(lanes.map(|lanes| Self { lanes: Some(lanes), ..self }))
    }

    /// Whether it plays many games at once.
    #[cfg(test)]
    pub(super) fn has_lanes(&self) -> bool {
        self.lanes.is_some()
    }

    /// Plays the numbered games, and adds a row for each to `rows`.
    pub fn play(&self, games: Range<u64>, rows: &mut Rows) -> Result<()> {
        self.play_into(games, rows, None, None)
    }

    /// Plays the numbered games step by step, for `watcher` to follow.
    pub fn replay(&self, games: Range<u64>, watcher: &mut dyn Watcher) -> Result<()> {
        self.follow(games, watcher, None)
    }

    /// As [`replay`](Self::replay), and with all that a rule file prints, draws and shuffles.
    pub fn show(&self, mut games: Range<u64>, watcher: &mut dyn Watcher) -> Result<()> {
        guard(|| self.watched.show(&mut games, watcher, self.one_by_one.cpu))
            .map_err(|error| error.in_game(games.start))
    }

    /// As [`play`](Self::play), and adds a hash of each game's every move and roll to `traces`.
    pub fn trace(&self, games: Range<u64>, rows: &mut Rows, traces: &mut Vec<u64>) -> Result<()> {
        let (first, before, mut hashes) = (games.start, rows.len(), Vec::new());
        let played = self.play_into(games, rows, Some(&mut hashes), None);
        traces.extend(trace::traces(first, &rows[before..], &hashes));
        played
    }

    /// As [`play`](Self::play), and gives what the games count.
    pub fn tally(&self, games: Range<u64>, rows: &mut Rows) -> Result<Tallies> {
        let mut tallies = Tallies::default();
        self.play_into(games, rows, None, Some(&mut tallies)).map(|()| tallies)
    }

    /// Any mix of rows, `hashes` of the games' steps and `tallies`.
    ///
    /// The tallies must be empty, and are of no use after a failure.
    pub(crate) fn play_into(
        &self,
        games: Range<u64>,
        rows: &mut Rows,
        hashes: Option<&mut Vec<u64>>,
        tallies: Option<&mut Tallies>,
    ) -> Result<()> {
        if let Some(hashes) = hashes {
            return self.follow(games, &mut Tracer::new(rows, hashes), tallies);
        }
        let (first, before) = (games.start, rows.len());
        let played = guard(|| self.one_by_one.play(self.lanes.as_deref(), games, rows, tallies));
        if self.at_cap != Ending::UNFINISHED {
            rows.end_unfinished(before, self.at_cap);
        }
        played.map_err(|error| error.in_game(first + (rows.len() - before) as u64))
    }

    fn follow(
        &self,
        mut games: Range<u64>,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
    ) -> Result<()> {
        guard(|| self.watched.replay(&mut games, watcher, tallies, self.one_by_one.cpu))
            .map_err(|error| error.in_game(games.start))
    }
}
