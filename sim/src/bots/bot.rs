//! A bot as a value: its kind, budget and settings, and what follows from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

/// The most nodes for one decision.
pub(super) const MAX_NODES: u32 = 1_000_000_000;

/// A bot with its budget and settings. `Display` gives the canonical spelling, which is what is stored.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct Bot {
    pub(super) kind: Kind,
    /// The depth, playouts or nodes of a kind that takes those, and otherwise 0.
    pub(super) budget: u32,
    /// The chance of a random move in place of its own.
    pub(super) noise: f64,
    /// How many of its first turns are random.
    pub(super) opening: u32,
    /// The settings that were given to a rule file's strategy, as they are written.
    pub(super) settings: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Random,
    Greedy,
    Search,
    Mcts,
    Expert,
    Perfect,
    /// One that a title names in its `Spec`, or a rule file in its calls of `choose`.
    Strategy(Arc<str>),
    /// A user's own, by the path of its Python file.
    File(Arc<str>),
    /// A stored spelling that this build cannot read. Its games can be reported, but not played.
    Unknown(Arc<str>),
}

/// The work that a bot does for one decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    None,
    /// It rates each move, without making it.
    Rating,
    /// It looks the position up, or hands it over.
    Lookup,
    Search {
        depth: u32,
    },
    Playouts(u32),
    Nodes(u32),
}

impl Bot {
    /// The bot that picks uniformly among the legal moves.
    pub const RANDOM: Self = Self::plain(Kind::Random);

    pub(super) const fn plain(kind: Kind) -> Self {
        Self { kind, budget: 0, noise: 0.0, opening: 0, settings: BTreeMap::new() }
    }

    /// `expert:NODES`, with `nodes` brought within its limits of 1 and 1,000,000,000.
    pub fn expert(nodes: u32) -> Self {
        Self { budget: nodes.clamp(1, MAX_NODES), ..Self::plain(Kind::Expert) }
    }

    /// Its budget, if it is an `expert`.
    pub fn expert_nodes(&self) -> Option<u32> {
        (self.kind == Kind::Expert).then_some(self.budget)
    }

    /// Whether its games in a rule file depend on whether that is compiled, as its table's keys do.
    pub(crate) fn depends_on_engine(&self) -> bool {
        matches!(self.effort(), Effort::Nodes(_))
    }

    /// Starts at 1, and rises whenever the games that a seed gives with this bot change.
    pub(crate) fn revision(&self, are_titles_built_in: bool) -> u32 {
        match self.kind {
            Kind::Expert => 3,
            // They differ from 1 only in sampling large throws, which no built-in title has.
            Kind::Greedy | Kind::Search | Kind::Mcts if !are_titles_built_in => 2,
            Kind::Random | Kind::Greedy | Kind::Search | Kind::Mcts => 1,
            Kind::Perfect | Kind::Strategy(_) | Kind::File(_) | Kind::Unknown(_) => 1,
        }
    }

    /// Its chance of a random move.
    pub fn noise(&self) -> f64 {
        self.noise
    }

    /// That chance, in units of 2⁻³².
    pub(super) fn noise_threshold(&self) -> u32 {
        (self.noise * 2f64.powi(32)) as u32
    }

    /// How many of its first turns, from the start of play, are random.
    pub(crate) fn opening(&self) -> u32 {
        self.opening
    }

    /// Those of a strategy's own settings that were given.
    pub(crate) fn settings(&self) -> &BTreeMap<String, String> {
        &self.settings
    }

    /// Whether every move that it makes is a random one.
    pub fn is_random(&self) -> bool {
        self.kind == Kind::Random || self.noise == 1.0
    }

    /// Whether it works out the game's value, whatever its noise then makes of that.
    pub(crate) fn solves(&self) -> bool {
        self.kind == Kind::Perfect
    }

    /// Whether its picks are evidence of what is best.
    pub fn is_skilled(&self) -> bool {
        matches!(self.kind, Kind::Expert | Kind::Perfect) && self.noise == 0.0 && self.opening == 0
    }

    /// Whether it plays by the solver's table.
    pub(crate) fn needs_table(&self) -> bool {
        self.solves() && !self.is_random()
    }

    /// Whether it never errs.
    pub fn is_perfect(&self) -> bool {
        self.solves() && self.noise == 0.0 && self.opening == 0
    }

    /// Whether it thinks ahead or runs in Python at each move, which makes its games far slower.
    pub fn is_slow(&self) -> bool {
        matches!(self.kind, Kind::Search | Kind::Mcts | Kind::Expert | Kind::File(_))
    }

    pub(crate) fn effort(&self) -> Effort {
        match self.kind {
            _ if self.is_random() => Effort::None,
            Kind::Random | Kind::Unknown(_) => Effort::None,
            Kind::Strategy(_) => Effort::Rating,
            Kind::Perfect | Kind::File(_) => Effort::Lookup,
            Kind::Greedy => Effort::Search { depth: 1 },
            Kind::Search => Effort::Search { depth: self.budget },
            Kind::Mcts => Effort::Playouts(self.budget),
            Kind::Expert => Effort::Nodes(self.budget),
        }
    }

    /// Whether it plays on copies of the position, and so sees all of it.
    pub(crate) fn looks_ahead(&self) -> bool {
        self.needs_table()
            || matches!(
                self.effort(),
                Effort::Search { .. } | Effort::Playouts(_) | Effort::Nodes(_)
            )
    }

    /// The same bot with no random moves, whether by noise or in the opening.
    pub(crate) fn without_noise(&self) -> Self {
        Self { noise: 0.0, opening: 0, ..self.clone() }
    }

    /// The path of its file, if it is a user's own.
    pub(crate) fn path(&self) -> Option<&str> {
        if let Kind::File(path) = &self.kind { Some(path) } else { None }
    }

    /// The same bot, with the path of its file, if it has one, as `find` gives it.
    pub(crate) fn located(self, find: impl FnOnce(&str) -> String) -> Self {
        match self.path() {
            Some(path) => Self { kind: Kind::File(find(path).into()), ..self },
            None => self,
        }
    }
}
