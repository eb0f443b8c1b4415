//! A bot as users write it, and as results store it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use ludometer_rules::Spec;
use ludometer_rules::options::Declaration;
use ludometer_rules::text::{Phrase, quoted, same_name, typed, unknown, whole_number};

use super::bot::{Bot, Kind, MAX_NODES};
use crate::python::{shown_path, split_script_path};
use crate::{Error, Result};

/// The deepest search, in turns.
const MAX_SEARCH_DEPTH: u32 = 32;
/// The most playouts for one decision.
const MAX_PLAYOUTS: u32 = 10_000_000;
/// The most random turns at the start.
const MAX_OPENING: u32 = 1_000;

/// The settings that every bot has.
const COMMON_SETTINGS: [&str; 2] = ["noise", "opening"];

impl Kind {
    const BUILT_IN: [Self; 6] =
        [Self::Random, Self::Greedy, Self::Search, Self::Mcts, Self::Expert, Self::Perfect];

    fn name(&self) -> &str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
            Self::Mcts => "mcts",
            Self::Expert => "expert",
            Self::Perfect => "perfect",
            Self::Strategy(name) | Self::File(name) | Self::Unknown(name) => name,
        }
    }

    /// If it takes a budget: its key, what it is, an example, and its limit.
    fn budget(&self) -> Option<(&'static str, &'static str, u32, u32)> {
        match self {
            Self::Search => Some(("depth", "a depth", 4, MAX_SEARCH_DEPTH)),
            Self::Mcts => Some(("playouts", "a number of playouts", 200, MAX_PLAYOUTS)),
            Self::Expert => Some(("nodes", "a number of nodes", 10_000, MAX_NODES)),
            _ => None,
        }
    }

    fn budget_key(&self) -> Option<&'static str> {
        self.budget().map(|(key, ..)| key)
    }
}

impl FromStr for Bot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::among(text, &[])
    }
}

impl Bot {
    /// Its name, without budget or settings.
    pub fn name(&self) -> &str {
        self.kind.name()
    }

    /// Reads a bot for the title of `spec`, and checks a strategy's settings against it.
    pub(crate) fn for_title(text: &str, spec: &Spec) -> Result<Self> {
        Self::among(text, &spec.strategy_names())?.with_settings_checked(spec)
    }

    /// Reads a bot for a title with these `strategies`, which outrank built-in bots of their names.
    ///
    /// A strategy's own settings are taken as they stand, and are checked before it plays.
    pub fn among(text: &str, strategies: &[&str]) -> Result<Self> {
        if let Some((path, settings)) = split_script_path(text) {
            let path = shown_path(path.as_ref());
            return Self::of(Kind::File(path.into()), Phrase::parse(settings)?);
        }
        let phrase = Phrase::parse(text)?;
        let built_in = Kind::BUILT_IN.into_iter().find(|it| same_name(it.name(), phrase.name));
        let exact = strategies.iter().find(|&&name| name == phrase.name);
        let named = exact.or_else(|| strategies.iter().find(|name| same_name(name, phrase.name)));
        // A strategy has no budget, so `search:4` is the built-in bot whatever the file defines.
        let has_budget =
            phrase.word.is_some() && built_in.as_ref().is_some_and(|it| it.budget().is_some());
        let named = named.filter(|_| built_in != Some(Kind::Random) && !has_budget);
        match named.map(|&name| Kind::Strategy(name.into())).or(built_in) {
            Some(kind) => Self::of(kind, phrase),
            None => {
                let kinds = Kind::BUILT_IN;
                let built_in =
                    kinds.iter().map(Kind::name).filter(|name| !strategies.contains(name));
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
            if bot.hands_on(key) {
                bot.settings.insert(key.to_owned(), value.to_owned());
            } else {
                bot = bot.with(key, value)?;
            }
        }
        if let Some((_, budget, example, _)) = bot.kind.budget().filter(|_| bot.budget == 0) {
            let name = bot.name();
            return Err(Error::input(format!("`{name}` needs {budget}, as `{name}:{example}`")));
        }
        Ok(bot)
    }

    /// The same bot with `noise`, `opening`, `depth`, `playouts` or `nodes` set to the value in `text`.
    pub fn with(mut self, key: &str, text: &str) -> Result<Self> {
        if same_name(key, "noise") {
            self.noise = chance(text)?;
        } else if same_name(key, "opening") {
            self.opening = count("opening", text, 0..=MAX_OPENING)?;
        } else if let Some((key, .., most)) = self.kind.budget().filter(|it| same_name(key, it.0)) {
            self.budget = count(key, text, 1..=most)?;
        } else {
            let known = self.kind.budget_key().into_iter().chain(COMMON_SETTINGS);
            return Err(Error::input(unknown(&format!("{} option", self.name()), key, known)));
        }
        Ok(self)
    }

    /// As [`with`](Self::with), where `key` may also be a setting of one of the strategies of `spec`.
    pub(crate) fn with_setting(mut self, key: &str, text: &str, spec: &Spec) -> Result<Self> {
        if !self.hands_on(key) {
            return self.with(key, text);
        }
        let declared = self.declared(spec);
        let exact = declared.iter().find(|it| it.name == key);
        let Some(setting) = exact.or_else(|| declared.iter().find(|it| same_name(&it.name, key)))
        else {
            let known = declared.iter().map(|it| it.name.as_str()).chain(COMMON_SETTINGS);
            return Err(Error::input(unknown(&format!("{} option", self.name()), key, known)));
        };
        let value = setting.parse(text).map_err(|it| Error::from(it).within(self.name()))?;
        self.settings.insert(setting.name.clone(), value.to_string());
        Ok(self)
    }

    /// The value of its setting of exactly this `name`, in the title of `spec`, if it has one.
    pub(crate) fn setting(&self, name: &str, spec: &Spec) -> Option<String> {
        Some(match name {
            "noise" => self.noise().to_string(),
            "opening" => self.opening.to_string(),
            _ if self.kind.budget_key() == Some(name) => self.budget.to_string(),
            _ => {
                let default = &self.declared(spec).iter().find(|it| it.name == name)?.default;
                self.settings.get(name).cloned().unwrap_or_else(|| default.to_string())
            }
        })
    }

    /// The settings of its strategy's functions.
    fn declared<'s>(&self, spec: &'s Spec) -> &'s [Declaration] {
        let Kind::Strategy(name) = &self.kind else { return &[] };
        spec.strategies.iter().find(|it| it.name == **name).map_or(&[], |it| &it.settings)
    }

    /// Whether the setting called `key` is for a strategy's function, and not for the bot.
    fn hands_on(&self, key: &str) -> bool {
        matches!(self.kind, Kind::Strategy(_))
            && !COMMON_SETTINGS.iter().any(|name| same_name(name, key))
    }

    fn with_settings_checked(mut self, spec: &Spec) -> Result<Self> {
        let settings = std::mem::take(&mut self.settings);
        settings.iter().try_fold(self, |bot, (key, text)| bot.with_setting(key, text, spec))
    }

    /// Refuses a stored bot that this build lacks.
    pub(crate) fn check_known(&self) -> Result<()> {
        match &self.kind {
            Kind::Unknown(spelling) => spelling.parse::<Self>().map(drop),
            _ => Ok(()),
        }
    }

    /// Refuses that too, and a strategy or a setting that the title of `spec` lacks.
    pub(crate) fn check_for(&self, spec: &Spec) -> Result<()> {
        match &self.kind {
            Kind::Strategy(name) if !spec.strategy_names().contains(&&**name) => {
                Err(Error::input(unknown("strategy", name, spec.strategy_names())))
            }
            Kind::Strategy(_) => self.clone().with_settings_checked(spec).map(drop),
            _ => self.check_known(),
        }
    }
}

impl From<String> for Bot {
    fn from(stored: String) -> Self {
        // What reads as another spelling is a strategy's, such as `search:depth=3`.
        let bot = stored.parse().ok().filter(|bot: &Self| bot.to_string() == stored);
        bot.unwrap_or_else(|| Self::plain(Kind::Unknown(stored.into())))
    }
}

serde_plain::derive_serialize_from_display!(Bot);

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let budget = (self.budget > 0).then(|| self.budget.to_string());
        let settings = self.settings.iter().map(|(key, value)| format!("{key}={value}"));
        let noise = (self.noise > 0.0).then(|| format!("noise={}", self.noise));
        let opening = (self.opening > 0).then(|| format!("opening={}", self.opening));
        let words = itertools::chain!(budget, settings, noise, opening).join(",");
        write!(f, "{}{}{words}", self.name(), if words.is_empty() { "" } else { ":" })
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
        assert_eq!(kind("search:2"), Kind::Search);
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
