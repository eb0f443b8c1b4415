//! `check`: did a change alter any game, or move the balance?
//!
//! Games are played afresh and summed up as they end, so a result rests on no stored game.

mod answer;
mod baseline;
mod counts;
mod files;
mod fingerprint;
mod first_format;
mod judge;
mod record;
mod recording;
mod tables;
pub(crate) mod target;
pub(super) mod tolerance;
pub mod words;

use std::path::{Path, PathBuf};

use ludometer_sim::runner::{RandomPlays, Runner, refuted};
use ludometer_sim::store::disk::Flushed;
use ludometer_sim::store::{FolderWriter, Revisions};
use ludometer_sim::study::check::{CheckResult, Verdict};
use ludometer_sim::study::{Group, Study};
use ludometer_sim::{Error, Result};
use rayon::prelude::*;

pub use answer::Checked;
pub use baseline::Baseline;
pub(crate) use files::{explain, heading};
pub use files::{junit, junit_of_error, markdown, markdown_of_error};
pub use tables::tables;

use super::limit::{check_applies, lack};
use crate::stats::{Exact, TallyTotals, refutation};
use crate::text::cautions;
use baseline::BaselineFile;
use judge::Judge;
use record::Record;
use recording::{Recording, Scope};

/// Where the baseline of `check_file` is, or will be.
pub fn baseline_path(check_file: &Path) -> PathBuf {
    BaselineFile::beside(check_file).path
}

/// A check file's study, and the place of its baseline.
pub struct Checker<'a> {
    runner: &'a Runner,
    study: &'a Study,
    check_file: &'a Path,
    baseline: BaselineFile,
}

impl<'a> Checker<'a> {
    /// The checker for `study`, which was read from `check_file`.
    pub fn new(runner: &'a Runner, study: &'a Study, check_file: &'a Path) -> Result<Self> {
        for matchup in &study.matchups {
            let group = &study.groups[matchup.group];
            let mut limits = group.requirements.iter();
            limits
                .try_for_each(|it| check_applies(it, matchup))
                .map_err(|it| it.within(check_file.display()))?;
            if let Some(why) = group.tolerances.keys().find_map(|it| lack(it, matchup)) {
                let file = check_file.display();
                return Err(Error::input(format!("{file}: {why}; drop that tolerance")));
            }
        }
        Ok(Self { runner, study, check_file, baseline: BaselineFile::beside(check_file) })
    }

    /// Reads the baseline, or says why it is of no use.
    pub fn baseline(&self) -> Result<Baseline> {
        self.baseline.read(self.study)
    }

    /// Refuses what [`bless`](Self::bless) would, as far as that can be told without writing.
    pub fn check_blessable(&self) -> Result<()> {
        self.baseline.check_replaceable(self.study)
    }

    /// The study without the games of the matchups that have only targets, and need no baseline.
    pub fn study_to_bless(&self) -> Study {
        let mut study = self.study.clone();
        let unrecorded =
            study.matchups.iter_mut().filter(|it| !study.groups[it.group].needs_baseline());
        unrecorded.for_each(|matchup| matchup.games = 0);
        study
    }

    /// Plays that study and records it as the baseline, unless no matchup needs one.
    pub fn bless(&self) -> Result<Flushed> {
        let (runner, study) = (self.runner, &self.study_to_bless());
        if !study.groups.iter().any(Group::needs_baseline) {
            return Ok(Flushed::Yes);
        }
        self.check_blessable()?;
        self.baseline.check_writable()?;
        let scope =
            |number: usize| Scope { games: study.matchups[number].games, has_details: true };
        let recordings = recording::record(runner, study, scope, None)?;
        self.refuse_lacking(&recordings)?;
        let plays = runner.random_plays(self.study);
        let recorded = study.matchups.par_iter().enumerate().filter(|(_, it)| it.games > 0);
        let records = recorded.map(|(number, matchup)| {
            let exact = self.exact(&plays, number, &recordings[number])?;
            Ok(Record::new(study, matchup, &recordings[number], exact))
        });
        let records = records.collect::<Result<_>>()?;
        self.baseline.write(Revisions::of(runner.registry(), &study.matchups)?, records)
    }

    /// The exact values of matchup `number`, if they are cheap to find. Its games must bear them out.
    fn exact(
        &self,
        plays: &RandomPlays,
        number: usize,
        games: &Recording,
    ) -> Result<Option<Exact>> {
        let Some(play) = plays.of(number) else { return Ok(None) };
        match refutation(&play, &games.sample) {
            Some(evidence) => {
                Err(refuted(&self.study.matchups[number], &evidence, "nothing was judged"))
            }
            None => Ok(Some(Exact::of(&play, games.sample.max_turns))),
        }
    }

    /// Refuses a tolerance on a figure that the games turn out not to have.
    fn refuse_lacking(&self, recordings: &[Recording]) -> Result<()> {
        for (matchup, Recording { sample, .. }) in self.study.matchups.iter().zip(recordings) {
            let mut gated = self.study.groups[matchup.group].tolerances.keys();
            if let Some(why) = gated.find_map(|metric| sample.lack(metric)) {
                let (file, label) = (self.check_file.display(), &matchup.label);
                return Err(Error::input(format!(
                    "{file}: in {label}, {why}; drop that tolerance"
                )));
            }
        }
        Ok(())
    }

    /// Plays the study, and holds it against `baseline` and its targets.
    ///
    /// Commands to replay begin with `program`, and name a group's variant by its place in `spellings`
    /// where that will do. A `writer`, whose folder holds no game yet, stores the games.
    pub fn check(
        &self,
        baseline: &Baseline,
        (program, spellings): (&str, &[Option<String>]),
        writer: Option<&mut FolderWriter>,
    ) -> Result<CheckResult> {
        let Self { runner, study, .. } = *self;
        let expected = |number: usize| baseline.expected[number].as_ref();
        let scope = |number: usize| Scope {
            games: expected(number)
                .map_or(0, |(_, was)| was.sample.totals.games.min(study.matchups[number].games)),
            has_details: expected(number).is_some_and(|(record, _)| record.has_details()),
        };
        let recordings = recording::record(runner, study, scope, writer)?;
        for (number, (matchup, now)) in study.matchups.iter().zip(&recordings).enumerate() {
            let changed = expected(number).filter(|(_, was)| was.fingerprint != now.fingerprint);
            let mut gated = study.groups[matchup.group].tolerances.keys();
            if let Some(expected @ (record, _)) = changed
                && let Some(metric) =
                    gated.find(|it| first_format::misstates(expected, &now.sample, it))
            {
                return Err(self.baseline.stale(format_args!(
                    "the games of {} changed, and an earlier version did not record their true {metric}",
                    record.key
                )));
            }
        }

        let judge = Judge::new(study, runner.registry(), program, spellings, &recordings);
        let plays = runner.random_plays(study);
        let results = recordings.par_iter().enumerate().map(|(number, recording)| {
            judge.judge(number, expected(number), recording, || {
                self.exact(&plays, number, recording)
            })
        });
        let (matchups, warnings): (Vec<_>, Vec<_>) = results.collect::<Result<_>>()?;
        let verdict = matchups.iter().map(|it| it.verdict).max().unwrap_or(Verdict::Pass);
        let seen =
            recordings.iter().flat_map(|it| &it.sample.tallies).flat_map(TallyTotals::known_names);
        let revisions = Revisions::of(runner.registry(), &study.matchups)?;
        Ok(CheckResult {
            verdict,
            answer: words::answer(verdict, &matchups) + &words::skipped(study),
            file: self.check_file.display().to_string(),
            baseline: self.baseline.path.display().to_string(),
            seed: study.seed,
            confidence: study.confidence,
            revision: baseline.revisions.as_ref().and_then(|it| it.difference(&revisions)),
            matchups,
            warnings: cautions::unseen_tallies(study, seen)
                .chain(warnings.into_iter().flatten())
                .collect(),
        })
    }
}
