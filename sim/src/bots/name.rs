//! A bot as users name it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use ludometer_rules::text::{Phrase, quoted, same_name, typed, unknown, whole_number};
use serde::{Deserialize, Serialize};

use crate::python::{shown_path, split_script_path};
use crate::{Error, Result};

/// The deepest search, in turns.
const MAX_SEARCH_DEPTH: u32 = 32;
/// The most playouts for one decision.
const MAX_PLAYOUTS: u32 = 10_000_000;
/// The most nodes for one decision.
const MAX_NODES: u32 = 1_000_000_000;
/// The most random turns at the start.
const MAX_OPENING: u32 = 1_000;

/// A bot with its budget and settings. `Display` gives the canonical spelling, which is what is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Bot {
    pub(super) kind: Kind,
    /// The chance of a random move in place of its own.
    pub(super) noise: f64,
    /// How many of its first turns are random.
    opening: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Random,
    Greedy,
    Search {
        depth: u32,
    },
    Mcts {
        playouts: u32,
    },
    Expert {
        nodes: u32,
    },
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

    const NAMES: [&str; 6] = ["random", "greedy", "search", "mcts", "expert", "perfect"];

    const fn plain(kind: Kind) -> Self {
        Self { kind, noise: 0.0, opening: 0 }
    }

    /// `expert:NODES`, with `nodes` brought within its limits of 1 and 1,000,000,000.
    pub fn expert(nodes: u32) -> Self {
        Self::plain(Kind::Expert { nodes: nodes.clamp(1, MAX_NODES) })
    }

    /// Its budget, if it is an `expert`.
    pub fn expert_nodes(&self) -> Option<u32> {
        if let Kind::Expert { nodes } = self.kind { Some(nodes) } else { None }
    }

    /// Its name, without budget or settings.
    pub fn name(&self) -> &str {
        match &self.kind {
            Kind::Random => "random",
            Kind::Greedy => "greedy",
            Kind::Search { .. } => "search",
            Kind::Mcts { .. } => "mcts",
            Kind::Expert { .. } => "expert",
            Kind::Perfect => "perfect",
            Kind::Strategy(name) | Kind::File(name) | Kind::Unknown(name) => name,
        }
    }

    /// Starts at 1, and rises whenever the games that a seed gives with this bot change.
    pub fn revision(&self) -> u32 {
        match self.kind {
            Kind::Random | Kind::Greedy | Kind::Search { .. } | Kind::Mcts { .. } => 1,
            Kind::Expert { .. } => 1,
            Kind::Perfect | Kind::Strategy(_) | Kind::File(_) | Kind::Unknown(_) => 1,
        }
    }

    /// Its chance of a random move.
    pub fn noise(&self) -> f64 {
        self.noise
    }

    /// That chance, in units of 2⁻³².
    pub(crate) fn noise_threshold(&self) -> u32 {
        (self.noise * 2f64.powi(32)) as u32
    }

    /// How many of its first turns, from the start of play, are random.
    pub fn opening(&self) -> u32 {
        self.opening
    }

    /// Refuses a stored bot that this build lacks.
    pub(crate) fn check_known(&self) -> Result<()> {
        match &self.kind {
            Kind::Unknown(spelling) => spelling.parse::<Self>().map(drop),
            _ => Ok(()),
        }
    }

    /// Refuses that too, and a stored strategy that is not among a title's `strategies`.
    pub(crate) fn check_among(&self, strategies: &[&str]) -> Result<()> {
        match &self.kind {
            Kind::Strategy(name) if !strategies.contains(&&**name) => {
                Err(Error::input(unknown("strategy", name, strategies.iter().copied())))
            }
            _ => self.check_known(),
        }
    }

    /// Whether every move that it makes is a random one.
    pub fn is_random(&self) -> bool {
        self.kind == Kind::Random || self.noise == 1.0
    }

    /// Whether it works out the game's value, whatever its noise then makes of that.
    pub fn solves(&self) -> bool {
        self.kind == Kind::Perfect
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
        matches!(
            self.kind,
            Kind::Search { .. } | Kind::Mcts { .. } | Kind::Expert { .. } | Kind::File(_)
        )
    }

    pub(crate) fn effort(&self) -> Effort {
        match self.kind {
            _ if self.is_random() => Effort::None,
            Kind::Random | Kind::Unknown(_) => Effort::None,
            Kind::Strategy(_) => Effort::Rating,
            Kind::Perfect | Kind::File(_) => Effort::Lookup,
            Kind::Greedy => Effort::Search { depth: 1 },
            Kind::Search { depth } => Effort::Search { depth },
            Kind::Mcts { playouts } => Effort::Playouts(playouts),
            Kind::Expert { nodes } => Effort::Nodes(nodes),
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
        Self::plain(self.kind.clone())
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

    /// The same bot with `noise`, `opening`, `depth`, `playouts` or `nodes` set to the value in `text`.
    pub fn with(mut self, key: &str, text: &str) -> Result<Self> {
        let budget_key = self.kind.budget_key();
        match &mut self.kind {
            _ if same_name(key, "noise") => self.noise = chance(text)?,
            _ if same_name(key, "opening") => {
                self.opening = count("opening", text, 0..=MAX_OPENING)?
            }
            Kind::Search { depth } if same_name(key, "depth") => {
                *depth = count("depth", text, 1..=MAX_SEARCH_DEPTH)?;
            }
            Kind::Mcts { playouts } if same_name(key, "playouts") => {
                *playouts = count("playouts", text, 1..=MAX_PLAYOUTS)?;
            }
            Kind::Expert { nodes } if same_name(key, "nodes") => {
                *nodes = count("nodes", text, 1..=MAX_NODES)?;
            }
            _ => {
                let what = format!("{} option", self.name());
                return Err(Error::input(unknown(
                    &what,
                    key,
                    budget_key.into_iter().chain(["noise", "opening"]),
                )));
            }
        }
        Ok(self)
    }
}

impl Kind {
    fn budget_key(&self) -> Option<&'static str> {
        match self {
            Self::Search { .. } => Some("depth"),
            Self::Mcts { .. } => Some("playouts"),
            Self::Expert { .. } => Some("nodes"),
            _ => None,
        }
    }

    fn budget(&self) -> Option<u32> {
        match *self {
            Self::Search { depth: budget }
            | Self::Mcts { playouts: budget }
            | Self::Expert { nodes: budget } => Some(budget),
            _ => None,
        }
    }
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::among(text, &[])
    }
}

impl Bot {
    /// Reads a bot for a title with these `strategies`, which outrank built-in bots of their names.
    pub fn among(text: &str, strategies: &[&str]) -> Result<Self> {
        if let Some((path, settings)) = split_script_path(text) {
            let path = shown_path(path.as_ref());
            return Self::of(Kind::File(path.into()), Phrase::parse(settings)?);
        }
        let phrase = Phrase::parse(text)?;
        let built_in = match Self::NAMES.into_iter().find(|name| same_name(name, phrase.name)) {
            Some("random") => Some(Kind::Random),
            Some("greedy") => Some(Kind::Greedy),
            Some("search") => Some(Kind::Search { depth: 0 }),
            Some("mcts") => Some(Kind::Mcts { playouts: 0 }),
            Some("expert") => Some(Kind::Expert { nodes: 0 }),
            Some("perfect") => Some(Kind::Perfect),
            _ => None,
        };
        let exact = strategies.iter().find(|&&name| name == phrase.name);
        let named = exact.or_else(|| strategies.iter().find(|name| same_name(name, phrase.name)));
        // A strategy has no budget, so `search:4` is the built-in bot whatever the file defines.
        let has_budget =
            phrase.word.is_some() && built_in.as_ref().is_some_and(|it| it.budget().is_some());
        let named = named.filter(|_| built_in != Some(Kind::Random) && !has_budget);
        match named.map(|&name| Kind::Strategy(name.into())).or(built_in) {
            Some(kind) => Self::of(kind, phrase),
            None => {
                let built_in = Self::NAMES.into_iter().filter(|name| !strategies.contains(name));
                let known = strategies.iter().copied().chain(built_in);
                Err(Error::input(unknown("bot", phrase.name, known)))
            }
        }
    }

    fn of(kind: Kind, phrase: Phrase<'_>) -> Result<Self> {
        let mut bot = Self::plain(kind);
        if let Some(word) = phrase.word {
            let Some(key) = bot.kind.budget_key() else {
                let name = bot.name();
                return Err(Error::input(format!(
                    "`{name}` takes no budget such as {}; write `{name}` or `{name}:noise=0.1`",
                    quoted(word)
                )));
            };
            bot = bot.with(key, word)?;
        }
        for (key, value) in phrase.settings {
            bot = bot.with(key, value)?;
        }
        match bot.kind {
            Kind::Search { depth: 0 } => Err(Error::input("`search` needs a depth, as `search:4`")),
            Kind::Mcts { playouts: 0 } => {
                Err(Error::input("`mcts` needs a number of playouts, as `mcts:200`"))
            }
            Kind::Expert { nodes: 0 } => {
                Err(Error::input("`expert` needs a number of nodes, as `expert:10000`"))
            }
            _ => Ok(bot),
        }
    }
}

impl From<String> for Bot {
    fn from(stored: String) -> Self {
        stored.parse().unwrap_or_else(|_| Self::plain(Kind::Unknown(stored.into())))
    }
}

impl From<Bot> for String {
    fn from(bot: Bot) -> Self {
        bot.to_string()
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        let mut separator = ':';
        if let Some(budget) = self.kind.budget() {
            write!(f, ":{budget}")?;
            separator = ',';
        }
        if self.noise > 0.0 {
            write!(f, "{separator}noise={}", self.noise)?;
            separator = ',';
        }
        if self.opening > 0 {
            write!(f, "{separator}opening={}", self.opening)?;
        }
        Ok(())
    }
}

fn chance(text: &str) -> Result<f64> {
    let chance = text.trim().parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or_else(|| {
        Error::input(format!("noise cannot be {}; give a chance from 0 to 1", quoted(text)))
    })
}

fn count(key: &str, text: &str, range: RangeInclusive<u32>) -> Result<u32> {
    let count = whole_number(text).and_then(|count| u32::try_from(count).ok());
    count.filter(|count| range.contains(count)).ok_or_else(|| {
        Error::input(format!(
            "{key} cannot be {}; give a whole number from {} to {}",
            quoted(text),
            range.start(),
            typed(*range.end())
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_become_canonical() {
        for (text, canonical) in [
            ("Random", "random"),
            ("perfect : noise = 0.10", "perfect:noise=0.1"),
            ("perfect:noise=0", "perfect"),
            ("MCTS:1_000,noise=.5", "mcts:1000,noise=0.5"),
            ("Expert:nodes=10_000,opening=2,noise=.1", "expert:10000,noise=0.1,opening=2"),
            ("greedy:opening=0", "greedy"),
            ("perfect:opening=1", "perfect:opening=1"),
            ("search:depth=3", "search:3"),
            ("./bots/my bot.py, noise=.5", "bots/my bot.py:noise=0.5"),
        ] {
            assert_eq!(text.parse::<Bot>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn a_strategy_outranks_a_built_in_bot_but_for_random() {
        let kind = |text| Bot::among(text, &["greedy", "search", "Random"]).unwrap().kind;
        assert_eq!(kind("Greedy:noise=0.1"), Kind::Strategy("greedy".into()));
        assert_eq!(kind("search"), Kind::Strategy("search".into()));
        assert_eq!(kind("search:2"), Kind::Search { depth: 2 });
        assert_eq!(kind("random"), Kind::Random);
    }

    #[test]
    fn a_bad_bot_is_told_how_to_fix_it() {
        for (text, remedy) in [
            ("gredy", "did you mean `greedy`"),
            ("search", "as `search:4`"),
            ("search:0", "from 1 to 32"),
            ("mcts:2s", "from 1 to 10_000_000"),
            ("expert", "as `expert:10000`"),
            ("expert:0", "from 1 to 1_000_000_000"),
            ("greedy:opening=-1", "from 0 to"),
            ("greedy:3", "takes no budget"),
            ("perfect:noise=NaN", "from 0 to 1"),
            ("perfect:nois=0.1", "did you mean `noise`"),
        ] {
            let message = text.parse::<Bot>().unwrap_err().to_string();
            assert!(message.contains(remedy), "{message}");
        }
    }
}
