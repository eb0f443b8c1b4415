//! How much memory and work the solver may spend. It counts, and never reads a clock.

use ludometer_rules::text::grouped;

/// How many moves and rolls may be stored for each state that is allowed.
const EDGES_PER_STATE: u64 = 16;
/// How many states must be allowed for each entry of a length distribution.
const STATES_PER_LENGTH: u64 = 10;
/// About the most memory that a state of a graph takes, with its moves.
const STATE_BYTES: u64 = 200;
/// How many states, and how many steps, pass between reports of progress.
const REPORT_STATES: u64 = 1 << 14;
const REPORT_STEPS: u64 = 1 << 22;

/// How large a game the solver takes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    states: u64,
    /// A step is one move or roll followed in a stored graph.
    steps: u64,
    lengths: u64,
    bytes: u64,
}

impl Limits {
    /// The states allowed by default, which take up to about two gigabytes.
    pub const DEFAULT_STATES: u64 = 10_000_000;
    /// The most states that can be allowed, as they are numbered in 31 bits.
    pub const MAX_STATES: u64 = 2_000_000_000;

    /// Allows `states` states, up to [`Limits::MAX_STATES`].
    ///
    /// For each of them it allows 16 stored moves, and 1,000 steps of arithmetic over those moves.
    /// It follows random games for a turn to every ten states, or 10,000 turns if that is more.
    pub fn states(states: u64) -> Self {
        let states = states.min(Self::MAX_STATES);
        Self {
            states,
            steps: 1000 * states,
            lengths: (states / STATES_PER_LENGTH).max(10_000),
            bytes: u64::MAX,
        }
    }

    /// The same, on a machine with so many `bytes` of memory.
    #[must_use]
    pub fn within_memory(self, bytes: u64) -> Self {
        Self { bytes, ..self }
    }

    /// Allows arithmetic that takes about as long as finding the states does.
    pub(crate) fn cheap(states: u64) -> Self {
        let limits = Self::states(states);
        Self { steps: 64 * limits.states, ..limits }
    }

    fn edges(self) -> u64 {
        (self.states * EDGES_PER_STATE).min(u32::MAX.into())
    }

    /// Says what went beyond these limits, and what to do about it: `instead`, or raising them.
    pub(super) fn explain(self, excess: Excess, instead: &str) -> String {
        let raise = match excess {
            Excess::Foreseen(states) if states > Self::MAX_STATES => "",
            Excess::Memory(_) => "",
            _ => "raise --max-states, or ",
        };
        format!("{}; {raise}{instead}", self.cause(excess))
    }

    pub(crate) fn cause(self, excess: Excess) -> String {
        let limit = grouped(self.states);
        match excess {
            Excess::Foreseen(states) if states > Self::MAX_STATES => {
                let most = grouped(Self::MAX_STATES);
                format!("it needs more than the {most} states that the solver can ever hold")
            }
            Excess::Foreseen(states) => {
                format!("it needs at least {} states, and the limit is {limit}", grouped(states))
            }
            Excess::Memory(bytes) => format!(
                "it needs about {} of memory or more, and this machine has {}",
                gigabytes(bytes),
                gigabytes(self.bytes)
            ),
            Excess::States => format!("it has more states than the limit of {limit}"),
            Excess::Edges => {
                format!("its states have more moves than the limit of {}", grouped(self.edges()))
            }
            Excess::Steps => {
                format!("its chances do not settle within {} steps", grouped(self.steps))
            }
            Excess::Lengths => {
                format!("its random games can last more than {} turns", grouped(self.lengths))
            }
        }
    }
}

fn gigabytes(bytes: u64) -> String {
    let size = bytes as f64 / 1e9;
    format!("{size:.*} GB", usize::from(size < 10.0))
}

impl Default for Limits {
    fn default() -> Self {
        Self::states(Self::DEFAULT_STATES)
    }
}

/// How far the solver has come. It gives up on a part if `done` passes `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What is being counted: `states` that are found, or `steps` of arithmetic over them.
    pub unit: &'static str,
    /// How many so far.
    pub done: u64,
    /// How many are allowed.
    pub limit: u64,
}

/// What went beyond the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    /// At least this many states would be needed, as was plain before any work.
    Foreseen(u64),
    /// About this many bytes would be needed, at least.
    Memory(u64),
    States,
    Edges,
    Steps,
    Lengths,
}

/// What has been spent on one part of a solution.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    limits: Limits,
    states: u64,
    edges: u64,
    steps: u64,
    report: &'a dyn Fn(Progress),
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: Limits, report: &'a dyn Fn(Progress)) -> Self {
        Self { limits, states: 0, edges: 0, steps: 0, report }
    }

    pub(crate) fn silent(limits: Limits) -> Self {
        Self::new(limits, &|_| {})
    }

    pub(crate) fn most_states(&self) -> u64 {
        self.limits.states
    }

    /// Whether it is only for an answer that is [cheap](Limits::cheap).
    pub(crate) fn is_cheap(&self) -> bool {
        self.limits.steps == Limits::cheap(self.limits.states).steps
    }

    /// The same budget with a limit of so many `states`, if that is lower.
    pub(crate) fn lowered_to(&self, states: u64) -> Option<Self> {
        let limits = Limits { states, ..self.limits };
        (states < self.limits.states).then_some(Self { limits, ..*self })
    }

    /// Refuses work that is known to need this many more states of a graph, whose positions take
    /// so many `bytes` each.
    pub(crate) fn foresee(&self, states: u64, bytes: usize) -> Result<(), Excess> {
        self.foresee_of_size(states, STATE_BYTES.max(bytes as u64))
    }

    /// The same, for states that take so many `bytes` each in all.
    pub(super) fn foresee_of_size(&self, states: u64, bytes: u64) -> Result<(), Excess> {
        let needed = self.states.saturating_add(states);
        if needed <= Limits::MAX_STATES {
            self.allow_bytes(states.saturating_mul(bytes))?;
        }
        if needed > self.limits.states { Err(Excess::Foreseen(needed)) } else { Ok(()) }
    }

    /// Refuses to go on with a graph whose positions take so many `bytes`, if it has outgrown the memory.
    pub(super) fn allow_graph(&self, bytes: usize) -> Result<(), Excess> {
        // Lists double as they grow, and solving adds figures for each state and each move.
        self.allow_bytes(2 * bytes as u64 + self.states * 48 + self.edges * 8)
    }

    fn allow_bytes(&self, bytes: u64) -> Result<(), Excess> {
        if bytes > self.limits.bytes { Err(Excess::Memory(bytes)) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn spend_states(&mut self, states: u64) -> Result<(), Excess> {
        self.states += states;
        if self.states % REPORT_STATES < states {
            self.tell("states", self.states, self.limits.states);
        }
        if self.states > self.limits.states { Err(Excess::States) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn spend_edges(&mut self, edges: u32) -> Result<(), Excess> {
        self.edges += u64::from(edges);
        if self.edges > self.limits.edges() { Err(Excess::Edges) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn spend_steps(&mut self, steps: usize) -> Result<(), Excess> {
        self.steps += steps as u64;
        if self.steps % REPORT_STEPS < steps as u64 {
            self.tell("steps", self.steps, self.limits.steps);
        }
        if self.steps > self.limits.steps { Err(Excess::Steps) } else { Ok(()) }
    }

    /// Refuses to follow random games for this many turns.
    pub(super) fn allow_turns(&self, turns: u32) -> Result<(), Excess> {
        if u64::from(turns) > self.limits.lengths { Err(Excess::Lengths) } else { Ok(()) }
    }

    #[cold]
    fn tell(&self, unit: &'static str, done: u64, limit: u64) {
        (self.report)(Progress { unit, done, limit });
    }
}
