//! `check`: did a change alter any game, or move the balance?
//!
//! Games are played afresh and summed up as they end, so a result rests on no stored game.

mod answer;
mod baseline;
mod files;
mod fingerprint;
mod judge;
mod record;
mod recording;
mod tolerance;
pub mod words;

use std::path::Path;

use itertools::izip;
use ludometer_sim::runner::Runner;
use ludometer_sim::store::{FolderWriter, Revisions};
use ludometer_sim::study::check::{CheckResult, MatchupResult, Verdict};
use ludometer_sim::study::{Metric, Study};
use ludometer_sim::{Error, Result};

pub use answer::Checked;
pub use baseline::Baseline;
pub(crate) use files::{explain, heading};
pub use files::{junit, markdown};

use crate::stats::Confidence;
use baseline::BaselineFile;
use judge::{Judge, tolerances};
use record::Record;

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
        let metric = Metric::FirstMoveAdvantage;
        let mut solitary = study.matchups.iter().filter(|matchup| matchup.bots.len() == 1);
        if let Some(it) =
            solitary.find(|it| study.groups[it.group].tolerances.contains_key(&metric))
        {
            return Err(Error::input(format!(
                "{}: {} has one player, and so no {metric}; drop that tolerance",
                check_file.display(),
                it.label
            )));
        }
        Ok(Self { runner, study, check_file, baseline: BaselineFile::beside(check_file) })
    }

    /// Where the baseline is, or will be.
    pub fn baseline_path(&self) -> &Path {
        &self.baseline.path
    }

    /// Reads the baseline, or says why it is of no use.
    pub fn baseline(&self) -> Result<Baseline> {
        self.baseline.read(self.study)
    }

    /// Refuses what [`bless`](Self::bless) would, as far as that can be told without writing.
    pub fn check_blessable(&self) -> Result<()> {
        self.baseline.check_replaceable(self.study)
    }

    /// Plays the study and records it as the baseline.
    pub fn bless(&self) -> Result<()> {
        let Self { runner, study, .. } = *self;
        self.check_blessable()?;
        self.baseline.check_writable()?;
        let recordings = recording::record(runner, study, |it| study.matchups[it].games, None)?;
        let records = izip!(&study.matchups, &recordings);
        let records = records.map(|(matchup, recording)| Record::new(study, matchup, recording));
        self.baseline.write(Revisions::of(runner.registry(), &study.matchups)?, records.collect())
    }

    /// Plays the study and holds it against `baseline`. Commands to replay begin with `program`.
    ///
    /// A `writer`, whose folder holds no game yet, stores the games that are judged.
    pub fn check(
        &self,
        baseline: &Baseline,
        program: &str,
        writer: Option<&mut FolderWriter>,
    ) -> Result<CheckResult> {
        let Self { runner, study, .. } = *self;
        let shared = |it: usize| study.matchups[it].games.min(baseline.expected[it].1.totals.games);
        let recordings = recording::record(runner, study, shared, writer)?;

        let intervals = study.matchups.iter().flat_map(|it| tolerances(&study.groups[it.group]));
        let confidence = Confidence::new(study.confidence).shared_among(intervals.count());
        let judge = Judge { groups: &study.groups, confidence, program };
        let matchups: Vec<MatchupResult> =
            izip!(0.., &study.matchups, &baseline.expected, recordings)
                .map(|(number, matchup, expected, recording)| {
                    judge.find(number, matchup, expected, recording)
                })
                .collect();
        let verdict = matchups.iter().map(|it| it.verdict).max().unwrap_or(Verdict::Pass);
        Ok(CheckResult {
            verdict,
            answer: words::answer(verdict, &matchups),
            file: self.check_file.display().to_string(),
            baseline: self.baseline_path().display().to_string(),
            seed: study.seed,
            confidence: study.confidence,
            revision: baseline
                .revisions
                .difference(&Revisions::of(runner.registry(), &study.matchups)?),
            matchups,
        })
    }
}
