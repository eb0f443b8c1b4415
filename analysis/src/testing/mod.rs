//! Result folders for tests.

mod contest;
mod draft;

use std::sync::Arc;

use itertools::Itertools;
use ludometer_sim::Registry;
use ludometer_sim::runner::{Inspector, Runner};
use ludometer_sim::store::{Existing, Folder, FolderWriter, Manifest};
use ludometer_sim::study::{Plan, Question, Settings};
use tempfile::TempDir;

/// The built-in titles, `contest` and `draft`.
pub(crate) fn registry() -> Registry {
    Registry::standard().with::<contest::Contest>().with::<draft::Draft>()
}

/// A study of random games, in a scratch folder whose name would be a glob.
pub(crate) struct Played {
    runner: Runner,
    writer: FolderWriter,
    _place: TempDir,
}

impl Played {
    pub(crate) fn new(variants: &[&str], games: u64, max_turns: u32) -> Self {
        let settings =
            Settings { games: Some(games), max_turns: Some(max_turns), ..Settings::default() };
        Self::with(variants, &settings)
    }

    /// Its bots are `greedy`, so no time goes on exact values.
    pub(crate) fn grid(variant: &str, vary: &str, games: u64, seed: u64) -> Self {
        let (games, seed, vary) = (Some(games), Some(seed), vec![vary.to_owned()]);
        let bots = vec!["greedy".to_owned()];
        Self::with(&[variant], &Settings { games, seed, vary, bots, ..Settings::default() })
    }

    /// So are these.
    pub(crate) fn tallied(variant: &str, games: u64, seed: u64) -> Self {
        let (games, seed, bots) = (Some(games), Some(seed), vec!["greedy".to_owned()]);
        Self::with(
            &[variant],
            &Settings { games, seed, bots, tallies: Some(true), ..Settings::default() },
        )
    }

    fn with(variants: &[&str], settings: &Settings) -> Self {
        let (runner, place) = (Runner::new(registry(), Arc::new(())), TempDir::new().unwrap());
        let path = place.path().join(if cfg!(windows) { "a[1]=c" } else { "a[1]*b?=c" });
        let plan = Plan::of_variants(&variants.iter().map(|&it| it.to_owned()).collect_vec());
        let study = plan.into_study(runner.registry(), Question::Run, settings).unwrap();
        let manifest = Manifest::new(runner.registry(), study, None, Vec::new()).unwrap();
        let mut writer = runner.open(&path, manifest, Existing::Resume).unwrap();
        runner.play(&mut writer).unwrap();
        Self { runner, writer, _place: place }
    }

    pub(crate) fn folder(&self) -> &Folder {
        self.writer.folder()
    }

    pub(crate) fn inspector(&self) -> Inspector<'_> {
        self.runner.inspect(self.folder()).unwrap()
    }
}
