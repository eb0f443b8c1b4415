//! The one way in for whoever needs a study's games.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use itertools::Itertools;

use super::cache::Cache;
use super::inspections::Inspections;
use super::jobs::Jobs;
use super::pool::{self, Outputs};
use super::{Inspector, Monitor, RandomPlays, TimeEstimate, TracedGames, probes, steps, trial};
use crate::engine::untrusted;
use crate::replay::Watcher;
use crate::store::{
    self, Existing, Folder, FolderWriter, Gap, Lacking, Manifest, Replayer, Stretch,
};
use crate::study::{Matchup, Study};
use crate::{Bot, Registry, Result, Setup, bail};

/// Plays and solves the games of studies. Call it from outside rayon's threads.
pub struct Runner {
    cache: Arc<Cache>,
}

impl Runner {
    /// A runner for the titles of `registry`, which tells `monitor` what it is doing.
    pub fn new(registry: Registry, monitor: Arc<dyn Monitor>) -> Self {
        Self { cache: Arc::new(Cache::new(registry, monitor)) }
    }

    /// The titles that it knows.
    pub fn registry(&self) -> &Registry {
        &self.cache.registry
    }

    pub(crate) fn monitor(&self) -> &dyn Monitor {
        &*self.cache.monitor
    }

    /// The game of `matchup`, at its start.
    pub fn setup(&self, matchup: &Matchup) -> Result<Setup> {
        self.cache.setup(matchup)
    }

    /// Builds the tables that the bots of `matchups` need, so that no refusal comes in mid-play.
    pub fn prepare(&self, matchups: &[Matchup]) -> Result<()> {
        // Backwards, so that if the cache cannot keep them all, it keeps those needed first.
        for matchup in matchups.iter().rev().filter(|it| it.any_bot(Bot::needs_table)) {
            self.cache.simulator(matchup).map_err(|error| matchup.blame(error))?;
        }
        Ok(())
    }

    fn ready_bots(&self, matchups: &[Matchup]) -> Result<()> {
        self.prepare(matchups)?;
        probes::check_bots_repeat(&self.cache, matchups)
    }

    /// Readies the bots, and then takes the folder at `path` for the study in `manifest`.
    pub fn open(
        &self,
        path: &Path,
        manifest: Manifest,
        existing: Existing,
    ) -> Result<FolderWriter> {
        self.ready_bots(&manifest.study.matchups)?;
        FolderWriter::new(&*self.cache, path, manifest, existing)
    }

    /// The folder with the games that [`open`](Self::open) would keep, or why it would be refused.
    pub fn preview(&self, path: &Path, manifest: Manifest, existing: Existing) -> Result<Folder> {
        FolderWriter::preview(&*self.cache, path, manifest, existing)
    }

    /// About how long the games that `manifest` wants would take, from a trial of two seconds at most.
    pub fn estimate_time(&self, manifest: &Manifest) -> Option<TimeEstimate> {
        trial::estimate(self.registry(), manifest)
    }

    /// The exact answers of `study` for random bots, which its folder's summary will show too.
    pub(crate) fn random_plays<'a>(&'a self, study: &'a Study) -> RandomPlays<'a> {
        RandomPlays::new(&self.cache, study)
    }

    /// Plays the games that the folder lacks. Whatever stops it, the finished games are stored.
    pub fn play(&self, writer: &mut FolderWriter) -> Result<()> {
        self.play_gaps(writer, writer.folder().gaps())
    }

    /// As [`play`](Self::play), but only those within the `wanted` stretches.
    pub fn play_only(&self, writer: &mut FolderWriter, wanted: &[Stretch]) -> Result<()> {
        let wanted = wanted.iter().into_group_map_by(|stretch| stretch.0);
        let mut gaps = Vec::new();
        for (Gap { matchup, games }, lacking) in writer.folder().gaps() {
            // A stretch may overlap another, and no game may be played twice.
            let mut next = games.start;
            for &&(_, first, end) in wanted.get(&matchup).into_iter().flatten().sorted() {
                let games = first.max(next)..end.min(games.end);
                if !games.is_empty() {
                    next = games.end;
                    gaps.push((Gap { matchup, games }, lacking));
                }
            }
        }
        self.play_gaps(writer, gaps)
    }

    fn play_gaps(&self, writer: &mut FolderWriter, gaps: Vec<(Gap, Lacking)>) -> Result<()> {
        self.cache.has_played.fetch_or(!gaps.is_empty(), Ordering::Relaxed);
        let jobs = Jobs::new(writer.folder().study(), gaps);
        pool::play(&self.cache, jobs, Outputs { writer: Some(writer), traces: None })
    }

    /// Plays every game of `study` once, step by step, and hands them to `take` in any order.
    ///
    /// A `writer`, whose folder must be this study's and hold no game yet, stores them too.
    pub(crate) fn trace(
        &self,
        study: &Study,
        writer: Option<&mut FolderWriter>,
        take: &mut dyn FnMut(TracedGames),
    ) -> Result<()> {
        if writer.is_none() {
            self.ready_bots(&study.matchups)?;
        }
        let matchups = study.matchups.iter().enumerate();
        let all = matchups.map(|(matchup, it)| {
            let tallies = if writer.is_some() { study.is_tallied(it) } else { study.tallies };
            (Gap { matchup, games: 0..it.games }, Lacking { rows: true, tallies })
        });
        let all = all.collect();
        self.cache.has_played.store(true, Ordering::Relaxed);
        pool::play(&self.cache, Jobs::new(study, all), Outputs { writer, traces: Some(take) })
    }

    /// Plays `games` of `matchup` on this thread, for `watcher` to follow.
    pub fn replay(
        &self,
        matchup: &Matchup,
        games: Range<u64>,
        watcher: &mut dyn Watcher,
    ) -> Result<()> {
        let replayed = self.cache.simulator(matchup).and_then(|it| it.show(games, watcher));
        replayed.map_err(|error| error.within(&matchup.label))
    }

    /// Writes a row for each step of `games` of `matchup` to the file at `path`, and counts them.
    pub fn write_steps(&self, matchup: &Matchup, games: Range<u64>, path: &Path) -> Result<u64> {
        steps::write(&self.cache, matchup, games, path)
            .map_err(|error| error.within(&matchup.label))
    }

    /// Refuses to replay `game` of matchup `number` of the folder at `path`, unless this build
    /// plays it, and its neighbours, as they are stored.
    pub fn check_replayable(
        &self,
        path: &Path,
        manifest: &Manifest,
        number: usize,
        game: u64,
    ) -> Result<()> {
        let parts = store::readable_parts(path, manifest)?;
        let matchup = &manifest.study.matchups[number];
        let mut scripts = matchup.scripts();
        if let Some(file) = scripts.find(|file| self.registry().scripts().script(file).is_none()) {
            return Err(untrusted(file));
        }
        let spans = parts.iter().flat_map(|part| &part.spans);
        let spans = spans.filter(|span| span.matchup == number && span.games.contains(&game));
        let difference = match manifest.revisions.difference_in(self.registry(), matchup)? {
            Some(revision) => Some(revision),
            None => {
                if matchup.is_respelled_as(self.setup(matchup)?.variant()) {
                    store::check_options(&*self.cache, path, &manifest.study, spans.clone())?;
                }
                let games = store::differing_span(&*self.cache, &manifest.study, spans)?;
                games.map(|games| format!("this one plays {games} differently"))
            }
        };
        difference.map_or(Ok(()), |difference| {
            let python = manifest.scripts.iter().next().map(|(_, script)| script.python());
            let python = python.map(|it| format!(", and {it}")).unwrap_or_default();
            bail!(
                "{} was played by another build: {difference}; replay it with that build, of \
                 version {}{python}",
                path.display(),
                manifest.version
            )
        })
    }

    /// Joins the folders at `sources`, which hold shares of one study, into a folder at `out`.
    ///
    /// Games that several hold are kept once, if they are identical. Nothing is written unless the
    /// sources are sound, agree with this build and leave no gap.
    pub fn merge(&self, sources: &[PathBuf], out: &Path, existing: Existing) -> Result<Folder> {
        let mut writer = store::merge(self.registry(), &*self.cache, sources, out, existing)?;
        // Shards that overlap, or of which only some have tallies, leave games without them.
        let (study, mut gaps) = (writer.folder().study(), writer.folder().gaps());
        gaps.retain(|(gap, _)| self.cache.may_play(&study.matchups[gap.matchup]));
        if !gaps.is_empty() {
            self.play_gaps(&mut writer, gaps)?;
        }
        let merged = writer.into_folder();
        Inspections::gather(sources, merged.study())?.write(&merged)?;
        Ok(merged)
    }

    /// What the rules can add to the games of `folder`.
    pub fn inspect<'a>(&'a self, folder: &'a Folder) -> Result<Inspector<'a>> {
        Inspector::new(&self.cache, folder)
    }
}
