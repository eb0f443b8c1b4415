//! `manifest.json`: what a folder's games are, and what played them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::table::TableKind;
use super::{Revisions, Shard, StoredScripts, atomic, files};
use crate::study::{Matchup, Study};
use crate::{Error, Registry, Result, bail};

/// The newest version of the folder's format, which is the only one that is written.
const FORMAT: u32 = 3;

const MAX_PLAN_BYTES: u64 = 512 << 20;

const PRODUCT: &str = "ludometer";

/// What a folder's games are, and what played them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The version of the folder's format.
    pub format: u32,
    product: String,
    /// The version of ludometer that last played into the folder.
    pub version: String,
    /// The words of the command that did so, from the program's name on.
    pub command: Vec<String>,
    /// The share of the study that the folder holds, if not all.
    pub shard: Option<Shard>,
    /// The revisions of the titles and bots.
    pub revisions: Revisions,
    /// The whole study.
    pub study: Study,
    /// The Python files that its matchups run.
    #[serde(default, skip_serializing_if = "StoredScripts::is_empty")]
    pub scripts: StoredScripts,
    #[serde(default, skip_serializing_if = "StoredStrategies::is_empty")]
    strategies: StoredStrategies,
    /// The parts that were stored when play last stopped, so that a missing one can be named.
    pub(super) parts: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) tally_parts: Vec<String>,
}

/// The fields that every format has, read first to tell whose file this is.
#[derive(Deserialize)]
struct Heading {
    format: Option<serde_json::Value>,
    product: Option<serde_json::Value>,
}

impl Heading {
    fn is_ours(&self) -> bool {
        self.product.as_ref().is_some_and(|product| product == PRODUCT)
    }
}

impl Manifest {
    /// Its name in the folder.
    pub const FILE: &str = "manifest.json";

    /// The manifest of `study` as this build plays it.
    pub fn new(
        registry: &Registry,
        study: Study,
        shard: Option<Shard>,
        command: Vec<String>,
    ) -> Result<Self> {
        let scripts = StoredScripts::of(registry, &study)?;
        Self::with_scripts(registry, study, scripts, shard, command)
    }

    /// As [`new`](Self::new), for `scripts` that need not be trusted.
    pub(super) fn with_scripts(
        registry: &Registry,
        study: Study,
        scripts: StoredScripts,
        shard: Option<Shard>,
        command: Vec<String>,
    ) -> Result<Self> {
        Ok(Self {
            format: FORMAT,
            product: PRODUCT.to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command,
            shard: shard.filter(|shard| !shard.is_whole()),
            revisions: Revisions::of(registry, &study.matchups)?,
            strategies: StoredStrategies::of(registry, &study)?,
            study,
            scripts,
            parts: Vec::new(),
            tally_parts: Vec::new(),
        })
    }

    /// Reads the manifest of the folder at `path`.
    pub fn read(path: &Path) -> Result<Self> {
        let file = path.join(Self::FILE);
        let not_ours = |why: &str| {
            let path = path.display();
            Error::input(format!("{path} is not a result folder: {why}; name one that `run` wrote"))
        };
        let bytes = std::fs::read(&file).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound if !path.exists() => not_ours("it does not exist"),
            ErrorKind::NotFound | ErrorKind::NotADirectory => not_ours("it has no manifest.json"),
            _ => Error::io("read", &file, &cause),
        })?;
        match serde_json::from_slice::<Heading>(&bytes) {
            Ok(heading) if heading.is_ours() => Self::parse(&bytes, &heading, path, &file),
            Err(cause) if files::has_lock_file(path) => Err(Self::damaged(&file, cause)),
            _ => Err(not_ours("its manifest.json is another program's")),
        }
    }

    /// Reads a plan that [`save_plan`](Self::save_plan) wrote.
    pub fn read_plan(file: &Path) -> Result<Self> {
        let not_ours = |why: &dyn fmt::Display| {
            let file = file.display();
            Error::input(format!("{file} is not a plan: {why}; name a file that --save-plan wrote"))
        };
        if !file.is_file() {
            return Err(not_ours(&"there is no such file"));
        }
        if file.metadata().is_ok_and(|it| it.len() > MAX_PLAN_BYTES) {
            return Err(not_ours(&format!(
                "it is beyond the limit of {} MiB",
                MAX_PLAN_BYTES >> 20
            )));
        }
        let bytes = std::fs::read(file).map_err(|cause| Error::io("read", file, &cause))?;
        match serde_json::from_slice::<Heading>(&bytes) {
            Ok(heading) if heading.is_ours() => Self::parse(&bytes, &heading, file, file),
            Ok(_) => Err(not_ours(&"it is another program's")),
            Err(cause) => Err(not_ours(&cause)),
        }
    }

    /// Reads the `bytes` of `file`, which belongs to `owner`.
    fn parse(bytes: &[u8], heading: &Heading, owner: &Path, file: &Path) -> Result<Self> {
        let format = heading.format.as_ref().and_then(|format| format.as_u64());
        if let Some(format) = format.filter(|&format| format > FORMAT.into()) {
            bail!(
                "{} has format version {format}, and this build reads up to {FORMAT}; \
                 use a newer ludometer",
                owner.display()
            );
        }
        let mut manifest: Self =
            serde_json::from_slice(bytes).map_err(|why| Self::damaged(file, why))?;
        manifest.scripts.bind(&mut manifest.study).map_err(|why| Self::damaged(file, why))?;
        manifest.strategies.bind(&mut manifest.study);
        manifest.study.check_consistency().map_err(|why| Self::damaged(file, why))?;
        Ok(manifest)
    }

    /// The error for a manifest in `file` that is not as it was written.
    pub(super) fn damaged(file: &Path, why: impl fmt::Display) -> Error {
        let (file, remedy) = (file.display(), "restore it, or play afresh with --overwrite");
        Error::damaged(format!("{file} is damaged: {why}; {remedy}"))
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        files::write_durably(folder, Self::FILE, &self.json())
    }

    /// Writes it by itself, as a plan that any machine can play. Only an earlier plan is replaced.
    pub fn save_plan(&self, file: &Path) -> Result<()> {
        let is_taken =
            file.metadata().is_ok_and(|it| it.len() > 0) && Self::read_plan(file).is_err();
        if is_taken || file.ends_with(Self::FILE) {
            let file = file.display();
            bail!("{file} is not a plan; give --save-plan a new file");
        }
        let json = self.json();
        if json.len() as u64 > MAX_PLAN_BYTES {
            let most = MAX_PLAN_BYTES >> 20;
            bail!("the plan is beyond the limit of {most} MiB; split the study");
        }
        atomic::write_file(file, &json).map(drop)
    }

    fn json(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec_pretty(self).expect("a manifest's keys are all strings");
        json.push(b'\n');
        json
    }

    /// Its command without the `flags` that take a value, as if they had not been given.
    pub fn command_without(&self, flags: &[&str]) -> Vec<String> {
        let (mut words, mut kept) = (self.command.iter(), Vec::new());
        while let Some(word) = words.next() {
            match word.split_once('=') {
                None if flags.contains(&word.as_str()) => _ = words.next(),
                Some((flag, _)) if flags.contains(&flag) => {}
                _ => kept.push(word.clone()),
            }
        }
        kept
    }

    /// The name of the program that played the games, which a user's own titles come with.
    pub fn program(&self) -> &str {
        self.command.first().map_or(PRODUCT, String::as_str)
    }

    /// Whether this build has the title and bots of `matchup` at the revisions that played it.
    pub(crate) fn is_replayable(&self, registry: &Registry, matchup: &Matchup) -> bool {
        matches!(self.revisions.difference_in(registry, matchup), Ok(None))
    }

    pub(super) fn parts_of(&self, table: TableKind) -> &[String] {
        match table {
            TableKind::Games => &self.parts,
            TableKind::Tallies => &self.tally_parts,
        }
    }

    /// The games of `matchup` that the folder should hold.
    pub fn wanted(&self, matchup: usize) -> Range<u64> {
        let games = self.study.matchups[matchup].games;
        self.shard.map_or(0..games, |shard| shard.share_of(games))
    }

    /// The number of games that the folder should hold.
    pub fn wanted_games(&self) -> u64 {
        let wanted = (0..self.study.matchups.len()).map(|matchup| self.wanted(matchup));
        wanted.map(|games| games.end - games.start).sum()
    }
}

/// The strategies that the bots play, by title, so that any build can tell them from built-in bots.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
struct StoredStrategies(BTreeMap<String, BTreeSet<String>>);

impl StoredStrategies {
    fn of(registry: &Registry, study: &Study) -> Result<Self> {
        let mut stored = Self::default();
        for matchup in study.matchups.iter().filter(|matchup| matchup.rule_file.is_none()) {
            let strategies = registry.title(&matchup.title)?.strategy_names().into_iter();
            for name in strategies.filter(|&name| matchup.any_bot(|bot| bot.name() == name)) {
                stored.0.entry(matchup.title.clone()).or_default().insert(name.to_owned());
            }
        }
        Ok(stored)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Has the bots of the `study` that was stored with them play these strategies again.
    fn bind(&self, study: &mut Study) {
        for number in 0..study.matchups.len() {
            if let Some(names) = self.0.get(&study.matchups[number].title) {
                study.bind_bots(number, &names.iter().map(String::as_str).collect::<Vec<_>>());
            }
        }
    }
}
