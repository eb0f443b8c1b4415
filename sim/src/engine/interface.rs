//! What is asked of a game of any type. Each call may unwind, and is made under guard.

use std::ops::Range;
use std::sync::Arc;

use ludometer_rules::{Cpu, Inputs, Sides};

use crate::board::Board;
use crate::play::lanes::{Graph, Lanes, Terms, Wanted};
use crate::python::BotFile;
use crate::python::protocol::Settings;
use crate::replay::Watcher;
use crate::solver::{Limits, Progress, Subject};
use crate::{Bot, Follower, Result, Rows, Tallies};

/// A game at its start.
pub(super) trait Engine: Send + Sync {
    fn inputs(&self) -> Inputs;
    fn sides(&self) -> Sides;
    fn start_turns(&self) -> u32;
    fn is_over(&self) -> bool;
    /// Whether the moves of the start have left no swap to choose, in a game with the pie rule.
    fn is_pie_answered(&self) -> bool;
    fn has_evaluation(&self) -> bool;
    fn picture(&self) -> String;
    fn openings(&self) -> Vec<String>;
    /// `None` if only playing tells.
    fn tally_names(&self) -> Option<Vec<String>> {
        None
    }
    /// `None` if a sequence has too many decisions.
    fn perft(&self, depth: usize, report: &dyn Fn(f64)) -> Option<Vec<u64>>;
    fn subject(&self) -> &dyn Subject;
    fn check_contract(&self, games: u64) -> Result<(), String>;

    /// Refuses bots that cannot play this game, as far as that is quick to tell.
    fn check_bots(&self, bots: &[Bot]) -> Result<()>;
    /// Builds the table that `perfect` plays by, and keeps it.
    fn build_table(&self, report: &dyn Fn(Progress)) -> Result<()>;
    /// About how much memory that table holds, once it is built.
    fn table_bytes(&self) -> Option<usize>;
    fn seat(&self, seating: Seating) -> Arc<dyn Play>;

    /// A number of turns that no game goes beyond, if one is known.
    fn most_turns(&self) -> Option<u32> {
        None
    }

    fn board(&self) -> Result<Option<Board>> {
        Ok(None)
    }

    fn follower(&self) -> Option<Box<dyn Follower>> {
        None
    }

    /// The game without the jump that starts at the place with this number.
    fn without_jump(&self, _from: u32) -> Option<Arc<dyn Engine>> {
        None
    }

    /// `None` for a title in Rust, which is quick enough for any default.
    fn pace(&self, _bots: &[Bot]) -> Option<Pace> {
        None
    }

    /// For a rule file that CPython must play: the line and the reason.
    fn not_compiled(&self) -> Option<String> {
        None
    }

    /// The states that the solver takes on, unless it is told otherwise.
    fn default_states(&self) -> u64 {
        Limits::DEFAULT_STATES
    }
}

/// About how long a rule file's work takes on one thread. It is counted, so every machine agrees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) game_seconds: f64,
    /// To try every move of one of its decisions.
    pub(crate) trial_seconds: f64,
    /// For the solver to find one state.
    pub(crate) state_seconds: f64,
    /// The rolls and choices of a game.
    pub(crate) steps: f64,
    pub(crate) is_compiled: bool,
}

/// What, beside the rules and the start, makes each game the one that it is.
#[derive(Clone)]
pub(super) struct Seating {
    pub(super) bots: Vec<Bot>,
    /// The code of each seat's bot, where that is a user's own.
    pub(super) files: Vec<Option<Arc<BotFile>>>,
    /// The variant's options, which those bots may read.
    pub(super) options: Settings,
    pub(super) terms: Terms,
    /// Whether the bots' games depend on a rule file's engine, and are those of compiled code.
    pub(super) is_compiled: bool,
}

/// A game with its bots.
pub(super) trait Play: Send + Sync {
    /// Adds each game's row as it ends, so that a failure is in the first game without one.
    fn play(&self, games: Range<u64>, rows: &mut Rows, tallies: Option<&mut Tallies>, cpu: Cpu);
    /// Moves the start of `games` past each game as it ends, for the same reason.
    fn replay(
        &self,
        games: &mut Range<u64>,
        watcher: &mut dyn Watcher,
        tallies: Option<&mut Tallies>,
        cpu: Cpu,
    );

    /// As [`replay`](Self::replay), and with all that a rule file prints, draws and shuffles.
    fn show(&self, games: &mut Range<u64>, watcher: &mut dyn Watcher, cpu: Cpu) {
        self.replay(games, watcher, None, cpu);
    }

    /// Gets ready to play about so many games.
    fn expect(&self, _games: u64) {}

    /// The title's kernel, if it has one for these bots.
    fn kernel(&self) -> Option<Arc<dyn Lanes>> {
        None
    }

    /// The graph of these bots' games, if building it takes no more than about `max_moves`.
    fn graph(&self, _wanted: Wanted, _max_moves: u64) -> Option<Graph> {
        None
    }
}
