//! The flags that several commands share.

use std::path::PathBuf;

use clap::Args;
use ludometer_rules::Variant;
use ludometer_rules::text::{quoted, typed, whole_number};
use ludometer_sim::store::{Existing, Folder, Shard};
use ludometer_sim::study::input::Files;
use ludometer_sim::study::{
    Plan, Question, Settings, Study, parse_games, parse_max_turns, parse_seed,
};
use ludometer_sim::{Error, Registry, Result, Start, bail};

/// The most threads that may be asked for.
const MAX_THREADS: u64 = 1024;

/// Where games start.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Start")]
pub(crate) struct StartFlags {
    /// Start after these moves, in titles without dice; their turns count
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// Start from this position, as a FEN in checkers; the side to move is seat 1
    #[arg(long, value_name = "FEN")]
    position: Option<String>,
}

impl StartFlags {
    pub(crate) fn start(&self) -> Start {
        Start { position: self.position.clone(), after: self.after.clone() }
    }
}

/// What makes each game the one that it is.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Games")]
pub(crate) struct GameFlags {
    /// random, greedy, search:DEPTH, mcts:PLAYOUTS, expert:NODES, perfect, a strategy or FILE.py; once for all seats, or once a seat
    #[arg(long = "bot", value_name = "BOT")]
    pub(crate) bots: Vec<String>,
    /// Any 64-bit number [default: 1]
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Stop a game as unfinished after this many turns [default: 10000]
    #[arg(long, value_name = "N", value_parser = parse_max_turns, allow_negative_numbers = true)]
    max_turns: Option<u32>,
    #[command(flatten)]
    start: StartFlags,
}

impl GameFlags {
    pub(crate) fn settings(&self) -> Settings {
        let Self { bots, seed, max_turns, start: StartFlags { after, position } } = self.clone();
        Settings { bots, seed, max_turns, after, position, ..Settings::default() }
    }
}

/// How many games are played, and how sure the figures are.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Sample")]
pub(crate) struct SampleFlags {
    /// Games for each matchup, as 50000, 2e6 or 2M
    ///
    /// [default: 1M; 100k in sweep, tune and check; 1000 with a search, mcts, expert or FILE.py bot; for a
    /// rule file, some seconds of play]
    #[arg(long, value_name = "N", value_parser = parse_games, allow_negative_numbers = true)]
    games: Option<u64>,
    /// Play enough games to know a seat's score to within E, as 0.001
    #[arg(long, value_name = "E", conflicts_with = "games", allow_negative_numbers = true)]
    precision: Option<f64>,
    /// The level of every interval [default: 0.95]
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    confidence: Option<f64>,
    /// Count events in every game, such as captures; always on for a rule file
    #[arg(long)]
    tallies: bool,
    #[command(flatten)]
    pub(crate) game: GameFlags,
}

impl SampleFlags {
    pub(crate) fn settings(&self) -> Settings {
        let Self { games, precision, confidence, .. } = *self;
        let tallies = self.tallies.then_some(true);
        Settings { games, precision, confidence, tallies, ..self.game.settings() }
    }
}

/// The level at which stored games are summed up.
#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct LevelFlag {
    /// The level of every interval [default: the study's]
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    confidence: Option<f64>,
}

impl LevelFlag {
    /// Checks the level, and only then gets the `folder` to which it applies.
    pub(crate) fn applied_to(self, folder: impl FnOnce() -> Result<Folder>) -> Result<Folder> {
        Settings { confidence: self.confidence, ..Settings::default() }.check()?;
        let mut folder = folder()?;
        if let Some(confidence) = self.confidence {
            folder.set_confidence(confidence);
        }
        Ok(folder)
    }
}

/// The folder that is written.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Results")]
pub(crate) struct FolderFlags {
    /// The result folder; running a study again resumes or extends it [default: results/runs/NAME-HASH]
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Remove the results that the folder holds, and play afresh
    #[arg(long)]
    overwrite: bool,
    /// Write the tables and the summary, but no report
    #[arg(long)]
    pub(crate) no_report: bool,
}

impl FolderFlags {
    pub(crate) fn existing(&self) -> Existing {
        if self.overwrite { Existing::Overwrite } else { Existing::Resume }
    }
}

/// How much of a study is played, and into which folder.
#[derive(Args, Clone, Debug)]
pub(crate) struct RunFlags {
    #[command(flatten)]
    pub(crate) sample: SampleFlags,
    /// Play only share I of N, counted from 1, for `merge` to join
    #[arg(long, value_name = "I/N", help_heading = "Results")]
    pub(crate) shard: Option<Shard>,
    /// Print what would be played, and stop
    #[arg(long, help_heading = "Results")]
    pub(crate) dry_run: bool,
    /// Write the study to this file, spelled out so that `play` needs no other, and stop
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shard", "dry_run"])]
    #[arg(help_heading = "Results")]
    pub(crate) save_plan: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) folder: FolderFlags,
}

/// What is played: variants, or a study file.
#[derive(Args, Clone, Debug)]
pub(crate) struct Subject {
    /// A title with a preset or options, as checkers:russian or nim:piles=3+4+5, or a rule file, as pig.py:goal=50
    #[arg(value_name = "VARIANT")]
    variants: Vec<String>,
    /// Play the matchups of this TOML file; flags override it
    #[arg(long, value_name = "FILE", conflicts_with = "variants")]
    study: Option<PathBuf>,
    /// What the report calls the game [default: the name of the study, the title or the rule file]
    #[arg(long, value_name = "NAME", value_parser = name)]
    name: Option<String>,
    /// Play each rotation of the bots over the seats, and pool them
    #[arg(long)]
    rotate: bool,
}

impl Subject {
    /// The study of the plan that was named, or else of the `default` one, with these `settings`.
    pub(crate) fn study(
        self,
        registry: &Registry,
        question: Question,
        settings: Settings,
        default: impl FnOnce() -> Result<Plan>,
    ) -> Result<Study> {
        let (plan, settings) = self.plan(settings, default)?;
        plan.into_study(registry, question, &settings)
    }

    /// That plan, and those `settings` with its own.
    pub(crate) fn plan(
        self,
        settings: Settings,
        default: impl FnOnce() -> Result<Plan>,
    ) -> Result<(Plan, Settings)> {
        let plan = match &self.study {
            Some(file) => Plan::from_file(file)?,
            None if self.variants.is_empty() => default()?,
            None => Plan::of_variants(&self.variants),
        };
        let settings = Settings { rotate: self.rotate.then_some(true), ..settings };
        Ok((Plan { name: self.name.unwrap_or(plan.name), ..plan }, settings))
    }
}

pub(crate) fn name(text: &str) -> Result<String> {
    match text.trim() {
        "" => bail!("the name is empty; give one, or leave --name out"),
        name => Ok(name.to_owned()),
    }
}

/// Reads a variant from the command line, where files are relative to the working folder.
pub(crate) fn variant(registry: &Registry, text: &str) -> Result<Variant> {
    Ok(Files::here().draft(registry, text)?.finish()?)
}

pub(crate) fn threads(text: &str) -> Result<usize> {
    let threads = whole_number(text).filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.map(|threads| threads as usize).ok_or_else(|| out_of_range(text, MAX_THREADS))
}

/// Reads a number whose limits only the command can tell.
pub(crate) fn count(text: &str) -> Result<usize> {
    let count = whole_number(text).and_then(|count| count.try_into().ok());
    count.ok_or_else(|| Error::input(format!("{} is not a whole number; give one", quoted(text))))
}

pub(crate) fn out_of_range(text: &str, most: u64) -> Error {
    Error::input(format!("{} is not a whole number from 1 to {}", quoted(text), typed(most)))
}
