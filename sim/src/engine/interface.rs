//! What is asked of a game of any type. Each call may unwind, and is made under guard.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::{Cpu, Inputs};

use crate::replay::Watcher;
use crate::solver::{Progress, Subject};
use crate::{Bot, Result, Row};

/// A game at its start.
pub(super) trait Engine: Send + Sync {
    fn inputs(&self) -> Inputs;
    fn start_turns(&self) -> u32;
    fn is_over(&self) -> bool;
    fn picture(&self) -> String;
    fn openings(&self) -> Vec<String>;
    /// `None` if a sequence has too many decisions.
    fn perft(&self, depth: usize) -> Option<Vec<u64>>;
    fn subject(&self) -> &dyn Subject;
    fn check_contract(&self, games: u64) -> Result<(), String>;

    /// Refuses bots that cannot play this game, as far as that is quick to tell.
    fn check_bots(&self, bots: &[Bot]) -> Result<()>;
    /// Builds the table that `perfect` plays by, and keeps it.
    fn build_table(&self, report: &dyn Fn(Progress)) -> Result<()>;
    /// About how much memory that table holds, once it is built.
    fn table_bytes(&self) -> Option<usize>;
    fn seat(&self, seating: Seating) -> Arc<dyn Play>;
}

/// What, beside the rules and the start, makes each game the one that it is.
pub(super) struct Seating {
    pub(super) bots: Vec<Bot>,
    pub(super) seed: u64,
    pub(super) max_turns: u32,
}

/// A game with its bots.
pub(super) trait Play: Send + Sync {
    /// Adds each game's row as it ends, so that a failure is in the first game without one.
    fn play(&self, games: Range<u64>, rows: &mut Vec<Row>, cpu: Cpu);
    /// Moves the start of `games` past each game as it ends, for the same reason.
    fn replay(&self, games: &mut Range<u64>, watcher: &mut dyn Watcher, cpu: Cpu);
}
