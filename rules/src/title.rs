//! A title: a family of games, with its name, options and presets.

use std::collections::BTreeMap;

use crate::board::BoardCheck;
use crate::options::{Declaration, Domain, Key, Kind, Options, Value};
use crate::text::{same_name, unknown};
use crate::{Amendments, Error, Game};

/// The name of the option that [`Spec::board`] adds.
pub(crate) const BOARD: &str = "board";

/// A family of games that users name on the command line.
pub trait Title: 'static {
    /// Its name, rules, options and presets.
    fn spec() -> Spec;

    /// Builds the game that `options` describe and hands it to `host`, or says why they make none.
    ///
    /// Going through a host lets a title pick a different [`Game`] type for each size of board.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::{Error, Game, Host};
    ///
    /// /// The end of a `build` that keeps small boards in a smaller state.
    /// fn hand_over<H: Host>(squares: u32, small: impl Game, large: impl Game, host: H) -> Result<H::Output, Error> {
    ///     match squares {
    ///         0 => Err(Error::new("the board has no squares; give it some")),
    ///         1..=64 => Ok(host.take(small)),
    ///         _ => Ok(host.take(large)),
    ///     }
    /// }
    /// ```
    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error>;
}

/// Whatever takes a game from a [`Title`], whichever its type.
pub trait Host {
    /// What it makes of the game.
    type Output;

    /// Takes the game.
    fn take<G: Game>(self, game: G) -> Self::Output;
}

/// A named set of options.
#[derive(Clone, Debug)]
pub struct Preset {
    /// The name that follows the title's.
    pub name: &'static str,
    /// The options that it sets, as `key=value,…`; empty for another name of the defaults.
    pub settings: &'static str,
    /// What game it is, in a phrase.
    pub summary: &'static str,
}

/// A bot that a title itself defines.
#[derive(Clone, Debug)]
pub struct Strategy {
    /// The name that users write.
    pub name: String,
    /// How it plays, if the title says.
    pub summary: Option<String>,
    /// Its own settings.
    pub settings: Vec<Declaration>,
}

/// Everything that users are told about a title.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::Spec;
/// use ludometer::options::{Count, Key};
///
/// const GOAL: Key<Count> = Key::count("goal", 100, 1..=1000, "The score that wins");
///
/// let spec = Spec::new("pig", "Roll as often as you dare")
///     .rule("The first to score `goal` wins.")
///     .option(&GOAL)
///     .preset("quick", "goal=30", "A short game")
///     .strategy("hold-at-20", "rolls until the turn has made 20")
///     .played_by("greedy");
/// assert_eq!(spec.name, "pig");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Spec {
    /// The name that users write.
    pub name: String,
    /// What game it is, in a phrase.
    pub summary: String,
    /// Other names that it answers to.
    pub aliases: Vec<String>,
    /// The rules, a sentence or two each, with options in backticks.
    pub rules: Vec<String>,
    /// What was assumed where the printed rules are silent, beyond the options marked as assumed.
    pub assumptions: Vec<String>,
    /// A warning that the default is not the game that most people know.
    pub caveat: Option<String>,
    /// The options whose defaults that warning describes.
    pub(crate) caveat_options: Vec<&'static str>,
    /// How moves are written.
    pub notation: Option<String>,
    /// Its options, in the order shown.
    #[doc(hidden)]
    pub options: Vec<Declaration>,
    /// Its presets.
    #[doc(hidden)]
    pub presets: Vec<Preset>,
    /// The bots that the title itself defines.
    #[doc(hidden)]
    pub strategies: Vec<Strategy>,
    /// What finds the warnings about a variant.
    pub(crate) warn: fn(&Options) -> Vec<String>,
    /// What tells users, in a few words, what they have loaded from a board file.
    pub(crate) describe_board: Option<fn(&Options) -> String>,
    /// What refuses a board file that leaves out an option whose default does not suit it.
    pub(crate) check_board_file: BoardCheck,
    /// The bot that plays when none is named.
    pub default_bot: String,
    /// Starts at 1, and rises whenever the games that a seed gives change.
    pub revision: u32,
}

impl Spec {
    /// A title with no options yet, played by `random`.
    pub fn new(name: &str, summary: &str) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            aliases: Vec::new(),
            rules: Vec::new(),
            assumptions: Vec::new(),
            caveat: None,
            caveat_options: Vec::new(),
            notation: None,
            options: Vec::new(),
            presets: Vec::new(),
            strategies: Vec::new(),
            describe_board: None,
            check_board_file: |_, _| Ok(()),
            warn: |_| Vec::new(),
            default_bot: "random".to_owned(),
            revision: 1,
        }
    }

    /// Adds another name.
    pub fn alias(mut self, name: &str) -> Self {
        self.aliases.push(name.to_owned());
        self
    }

    /// Adds a rule.
    pub fn rule(mut self, text: &str) -> Self {
        self.rules.push(text.to_owned());
        self
    }

    /// Adds an assumption.
    pub fn assuming(mut self, text: &str) -> Self {
        self.assumptions.push(text.to_owned());
        self
    }

    /// Warns that the default is not the game that most people know. Name the presets that are.
    pub fn caveat(mut self, text: &str) -> Self {
        self.caveat = Some(text.to_owned());
        self
    }

    /// Names the options whose defaults the caveat describes. A variant that changes one is spared it.
    pub(crate) fn caveat_about(mut self, options: &[&'static str]) -> Self {
        self.caveat_options = options.to_vec();
        self
    }

    /// Has users warned of options that make a game, but perhaps not the one that they meant.
    ///
    /// `find` gives each warning in lower case and without a full stop, with its cause and remedy.
    pub fn warning_of(mut self, find: fn(&Options) -> Vec<String>) -> Self {
        self.warn = find;
        self
    }

    /// Says how moves are written.
    pub fn notation(mut self, text: &str) -> Self {
        self.notation = Some(text.to_owned());
        self
    }

    /// Adds an option.
    pub fn option<D: Domain>(mut self, key: &Key<D>) -> Self {
        self.options.push(key.declaration());
        self
    }

    /// Adds the option `board`, which is `own` or a file that may set any other option.
    ///
    /// `parts` names those that make up the board itself, which is called `custom` once one differs.
    pub fn board(mut self, own: &'static str, parts: &[&'static str]) -> Self {
        let help = "The title's own board, or a file that holds another";
        let kind = Kind::Board { own, parts: parts.to_vec() };
        let mut board = Declaration::new(BOARD, help, kind, Value::Word(own.to_owned()));
        board.assumed = true;
        self.options.push(board);
        self
    }

    /// Adds a preset, with its `settings` written as `key=value,…`.
    pub fn preset(
        mut self,
        name: &'static str,
        settings: &'static str,
        summary: &'static str,
    ) -> Self {
        self.presets.push(Preset { name, settings, summary });
        self
    }

    /// Adds a bot of the title's own, which plays the move that [`Game::rate`] rates highest for
    /// `name`. The `summary` follows the name in a sentence, as "moves the leading pawn".
    ///
    /// It outranks a built-in bot of that name. A change to its play calls for a new
    /// [revision](Self::revised).
    pub fn strategy(mut self, name: &str, summary: &str) -> Self {
        let (name, summary) = (name.to_owned(), Some(summary.to_owned()));
        self.strategies.push(Strategy { name, summary, settings: Vec::new() });
        self
    }

    /// Names the bot that plays when users name none.
    pub fn played_by(mut self, bot: &str) -> Self {
        self.default_bot = bot.to_owned();
        self
    }

    /// Sets the revision. Raise it whenever the games that a seed gives change.
    pub fn revised(mut self, revision: u32) -> Self {
        self.revision = revision;
        self
    }

    /// Adds the options that every title has, but for those whose names it has taken.
    #[doc(hidden)]
    pub fn with_amendments(mut self) -> Self {
        for amendment in Amendments::options() {
            if !self.options.iter().any(|own| same_name(&own.name, &amendment.name)) {
                self.options.push(amendment);
            }
        }
        self
    }

    /// Whether `name` is this title's name or one of its aliases.
    #[doc(hidden)]
    pub fn answers_to(&self, name: &str) -> bool {
        same_name(&self.name, name) || self.aliases.iter().any(|alias| same_name(alias, name))
    }

    /// Whether the option called `name` is among those that make up its board.
    pub(crate) fn is_part_of_board(&self, name: &str) -> bool {
        let has_it =
            |kind: &Kind| matches!(kind, Kind::Board { parts, .. } if parts.contains(&name));
        self.options.iter().any(|option| has_it(&option.kind))
    }

    /// The names of its strategies.
    pub fn strategy_names(&self) -> Vec<&str> {
        self.strategies.iter().map(|strategy| strategy.name.as_str()).collect()
    }

    /// The option called `name`.
    #[doc(hidden)]
    pub fn find_option(&self, name: &str) -> Result<&Declaration, Error> {
        let found = self.options.iter().find(|o| same_name(&o.name, name));
        found.ok_or_else(|| {
            let known = self.options.iter().map(|option| option.name.as_str());
            Error::new(unknown(&format!("{} option", self.name), name, known))
        })
    }

    /// The options that `preset` sets, each with its value.
    pub(crate) fn preset_values(&self, preset: &Preset) -> Result<BTreeMap<String, Value>, Error> {
        let settings = preset.settings.split(',').filter_map(|setting| setting.split_once('='));
        settings
            .map(|(key, text)| {
                let option = self.find_option(key)?;
                Ok((option.name.clone(), option.parse(text)?))
            })
            .collect()
    }

    pub(crate) fn find_preset(&self, name: &str) -> Result<&Preset, Error> {
        let found = self.presets.iter().find(|p| same_name(p.name, name));
        found.ok_or_else(|| match self.find_option(name) {
            Ok(option) => Error::new(format!(
                "`{0}` is an option, not a preset; write {0}=VALUE, with {1}",
                option.name, option.kind
            )),
            Err(_) => {
                let known = self.presets.iter().map(|preset| preset.name);
                Error::new(unknown(&format!("{} preset", self.name), name, known))
            }
        })
    }
}
