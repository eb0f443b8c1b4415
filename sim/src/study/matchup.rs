//! One variant with its bots, as a manifest stores it.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::board::NoFiles;
use ludometer_rules::options::Value;
use ludometer_rules::text::Phrase;
use ludometer_rules::{Seats, Sides, Variant};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::ShortPaths;
use super::limits::DEFAULT_MAX_TURNS;
use crate::{Bot, Error, Registry, Result, ScriptId, Start};

/// One variant with its bots, to be played so many times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matchup {
    /// What summaries and reports call it: its group's label, and what sets it apart there.
    pub label: String,
    /// The title's name.
    pub title: String,
    /// The variant's canonical spelling.
    pub variant: String,
    /// The value of every option of the title.
    pub options: BTreeMap<String, Value>,
    /// Each seat's bot.
    pub bots: Vec<Bot>,
    /// The teams, if some side has several seats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teams: Option<Sides>,
    /// The rule file, if the title is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule_file: Option<ScriptId>,
    /// Whether `expert` plays that file as compiled code, which gives other games than CPython.
    #[serde(default, rename = "compiled", skip_serializing_if = "std::ops::Not::not")]
    pub is_compiled: bool,
    /// The files of those bots that are the user's own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bot_files: Vec<ScriptId>,
    /// What labels call the files of its bots and of its cell.
    #[serde(default, skip_serializing_if = "ShortPaths::is_empty")]
    pub short_paths: ShortPaths,
    /// Where its games start.
    #[serde(flatten)]
    pub start: Start,
    /// The study's seed, unless this matchup confirms another on a fresh one.
    pub seed: u64,
    /// The cap on a game's turns.
    pub max_turns: u32,
    /// How many games it has.
    pub games: u64,
    /// Its group's place in the study.
    pub group: usize,
    /// Its place along each axis of that group.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cell: Vec<usize>,
    /// By how many sides the bots have moved on, or by how many seats within a single side.
    pub rotation: usize,
}

impl Matchup {
    /// A hash of everything on which its games depend.
    pub fn fingerprint(&self) -> u64 {
        let Self { variant, bots, start, seed, max_turns, .. } = self;
        let (position, after) = (start.position.as_deref(), start.after.as_deref());
        // A file counts by what it holds, wherever it is.
        let by_digest = |bot: &Bot| match self.file_of(bot) {
            Some(file) => bot.clone().located(|_| file.digest.clone()),
            None => bot.clone(),
        };
        let (bots, position, after) =
            (bots.iter().map(by_digest).join(" "), position.unwrap_or(""), after.unwrap_or(""));
        let rules = self.rule_file.as_ref().map_or("", |file| &file.digest);
        let text = format!("{rules}{variant}\n{bots}\n{position}\n{after}\n{seed}\n{max_turns}");
        xxh3_64((text + if self.is_compiled { "\ncompiled" } else { "" }).as_bytes())
    }

    /// Who plays with whom.
    pub fn sides(&self) -> Sides {
        self.teams.unwrap_or(Sides::of_seats(self.bots.len()))
    }

    /// The Python files that its games run.
    pub fn scripts(&self) -> impl Iterator<Item = &ScriptId> {
        self.rule_file.iter().chain(&self.bot_files)
    }

    /// Whether its games run any.
    pub fn has_scripts(&self) -> bool {
        self.scripts().next().is_some()
    }

    pub(crate) fn file_of(&self, bot: &Bot) -> Option<&ScriptId> {
        self.bot_files.iter().find(|file| Some(&*file.path) == bot.path())
    }

    /// Whether `other` has the same title. Two versions of a rule file are two titles.
    pub fn shares_title_with(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| it.rule_file.as_ref().map(|file| &file.digest));
        self.title == other.title && own == others
    }

    /// What follows the title's name in its variant, as `:goal=50`.
    fn settings(&self) -> &str {
        self.variant.strip_prefix(&self.title).unwrap_or_default()
    }

    /// Its variant, with the options as they were stored, whatever the title's defaults are now.
    pub(crate) fn resolve(&self, registry: &Registry) -> Result<Variant> {
        let mut draft = match &self.rule_file {
            None => registry.draft(&self.variant, &NoFiles)?,
            Some(file) => {
                let mut draft = registry.scripts().rules(file)?;
                draft.apply(&Phrase::parse(self.settings())?, &NoFiles)?;
                draft
            }
        };
        if let Ok(spelled) = draft.finish()
            && self.has_options_of(&spelled)
        {
            return Ok(spelled);
        }
        for (name, value) in &self.options {
            if !draft.spec().find_option(name)?.is_board() {
                draft.set(name, &value.to_string(), &NoFiles)?;
            }
        }
        Ok(draft.finish()?)
    }

    /// Whether `variant` agrees with each stored option. It may have more, which came later.
    fn has_options_of(&self, variant: &Variant) -> bool {
        let mut values = variant.options().values();
        values.all(|(name, value)| self.options.get(name).is_none_or(|own| own == value))
    }

    /// Whether its options, which [resolve](Self::resolve) to `variant`, are not what it spells.
    pub(crate) fn is_respelled_as(&self, variant: &Variant) -> bool {
        variant.to_string() != self.variant
    }

    /// Whether `holds` is true of some seat's bot.
    pub fn any_bot(&self, holds: impl Fn(&Bot) -> bool) -> bool {
        self.bots.iter().any(holds)
    }

    /// Whether every move is a random one.
    pub fn is_random(&self) -> bool {
        self.bots.iter().all(Bot::is_random)
    }

    /// Each seat's bot, in its canonical spelling.
    pub fn bot_names(&self) -> Vec<String> {
        self.bots.iter().map(Bot::to_string).collect()
    }

    /// What labels call one of its bots.
    pub fn bot_label(&self, bot: &Bot) -> String {
        self.short_paths.apply(&bot.to_string())
    }

    /// Its bots in a phrase: one name if they are alike.
    pub fn lineup(&self) -> String {
        if self.has_different_bots() { self.bots_by_side() } else { self.bot_label(&self.bots[0]) }
    }

    /// Each side's bots, as `greedy vs random with greedy`: one name for a team's, if they are alike.
    pub fn bots_by_side(&self) -> String {
        let of_side = |side: Seats| {
            let bots = || side.iter().map(|seat| self.bot_label(&self.bots[seat.index()]));
            bots().take(if bots().all_equal() { 1 } else { side.len() }).join(" with ")
        };
        self.sides().iter().map(of_side).join(" vs ")
    }

    /// Whether the seats have different bots, so that a seat's score mixes skill with seat.
    pub fn has_different_bots(&self) -> bool {
        !self.bots.iter().all_equal()
    }

    /// Its variant as the command line takes it, with the path of a rule file.
    pub fn variant_with_path(&self) -> String {
        let file = self.rule_file.as_ref();
        file.map_or_else(|| self.variant.clone(), |file| file.path.clone() + self.settings())
    }

    /// The flags that seat its bots. One stands for all seats, if they are alike.
    pub fn bot_arguments(&self) -> Vec<String> {
        let named = if self.has_different_bots() { &self.bots } else { &self.bots[..1] };
        named.iter().flat_map(|bot| ["--bot".to_owned(), bot.to_string()]).collect()
    }

    /// The arguments that have the program replay `games`, which are a number or a range.
    ///
    /// They spell the matchup out, so they work without its folder.
    pub fn replay_arguments(&self, games: impl ToString) -> Vec<String> {
        let Self { start, seed, max_turns, .. } = self;
        let flags = [
            ("--position", start.position.clone()),
            ("--after", start.after.clone()),
            ("--max-turns", (*max_turns != DEFAULT_MAX_TURNS).then(|| max_turns.to_string())),
            ("--seed", Some(seed.to_string())),
            ("--game", Some(games.to_string())),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?]));
        let command = ["replay".to_owned(), self.variant_with_path()];
        command.into_iter().chain(self.bot_arguments()).chain(flags.flatten()).collect()
    }

    /// Says that `error` arose in this matchup and, if it was in a game, how to replay that.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let replay = error.game().map(|game| self.replay_arguments(game)).unwrap_or_default();
        error.within(&self.label).replayed_by(replay)
    }
}
