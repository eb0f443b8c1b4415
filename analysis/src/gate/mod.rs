//! The gate behind `check`: did a change alter any game, or move the balance?
//!
//! Games are played afresh and boiled down as they end, so a ruling rests on no stored game.

mod baseline;
mod files;
mod finding;
mod fingerprint;
mod record;
mod sample;
mod shift;
mod words;

use std::path::Path;

use itertools::izip;
use ludometer_sim::store::Revisions;
use ludometer_sim::study::{Metric, Study};
use ludometer_sim::{Error, Registry, Result};
use serde::{Deserialize, Serialize};

pub use baseline::Baseline;
pub use finding::{Change, Finding};
pub use shift::Shift;

use crate::stats::Confidence;
use baseline::BaselineFile;
use finding::{Judge, tolerances};
use record::Record;

/// What a check says of a figure, a matchup or a whole file. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing changed, or too little to matter.
    Pass,
    /// The games are too few to tell.
    Inconclusive,
    /// A game changed where none may, or a figure moved beyond its tolerance.
    Fail,
}

/// The result of a check. It serialises to the document of `--json`, less its `format`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The worst of the matchups' verdicts.
    pub verdict: Verdict,
    /// That verdict in a sentence.
    pub answer: String,
    /// The check file, as the user named it.
    pub file: String,
    /// Its baseline.
    pub baseline: String,
    /// The seed of the games.
    pub seed: u64,
    /// The level at which all the intervals hold together.
    pub confidence: f64,
    /// Words for a title or bot that has been revised since the baseline, if one has.
    pub revision: Option<String>,
    /// What became of each matchup, in the study's order.
    pub matchups: Vec<Finding>,
}

/// A check file's study, and the place of its baseline.
#[derive(Debug)]
pub struct Gate<'a> {
    registry: &'a Registry,
    study: &'a Study,
    check_file: &'a Path,
    baseline: BaselineFile,
}

impl<'a> Gate<'a> {
    /// The gate for `study`, which was read from `check_file`.
    pub fn new(registry: &'a Registry, study: &'a Study, check_file: &'a Path) -> Result<Self> {
        let metric = Metric::FirstMoveAdvantage.name();
        let mut solitary = study.matchups.iter().filter(|matchup| matchup.bots.len() == 1);
        if let Some(it) = solitary.find(|it| study.groups[it.group].tolerances.contains_key(metric))
        {
            return Err(Error::input(format!(
                "{}: {} has one player, and so no {metric}; drop that tolerance",
                check_file.display(),
                it.label
            )));
        }
        Ok(Self { registry, study, check_file, baseline: BaselineFile::beside(check_file) })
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

    /// Plays the study and records it as the baseline. `progress` is told the games played so far.
    pub fn bless(&self, progress: impl Fn(u64) + Sync) -> Result<()> {
        let Self { registry, study, .. } = *self;
        self.check_blessable()?;
        self.baseline.check_writable()?;
        let samples = sample::play(registry, study, |it| study.matchups[it].games, progress)?;
        let records = izip!(&study.matchups, &samples);
        let records = records.map(|(matchup, sample)| Record::new(study, matchup, sample));
        self.baseline.write(Revisions::of(registry, &study.matchups)?, records.collect())
    }

    /// Plays the study and holds it against `baseline`. Commands to replay begin with `program`.
    pub fn check(
        &self,
        baseline: &Baseline,
        program: &str,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Ruling> {
        let Self { registry, study, .. } = *self;
        let shared = |it: usize| study.matchups[it].games.min(baseline.expected[it].1.totals.games);
        let samples = sample::play(registry, study, shared, progress)?;

        let intervals = study.matchups.iter().flat_map(|it| tolerances(&study.groups[it.group]));
        let confidence = Confidence::new(study.confidence).shared_among(intervals.count());
        let judge = Judge { groups: &study.groups, confidence, program };
        let matchups: Vec<Finding> = izip!(0.., &study.matchups, &baseline.expected, samples)
            .map(|(number, matchup, expected, sample)| {
                judge.find(number, matchup, expected, sample)
            })
            .collect();
        let verdict = matchups.iter().map(|it| it.verdict).max().unwrap_or(Verdict::Pass);
        Ok(Ruling {
            verdict,
            answer: words::answer(verdict, &matchups),
            file: self.check_file.display().to_string(),
            baseline: self.baseline_path().display().to_string(),
            seed: study.seed,
            confidence: study.confidence,
            revision: baseline.revisions.difference(&Revisions::of(registry, &study.matchups)?),
            matchups,
        })
    }
}
