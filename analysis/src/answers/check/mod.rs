//! `check`: did a change alter any game, or move the balance?
//!
//! Games are played afresh and summed up as they end, so a result rests on no stored game.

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
mod words;

use std::path::Path;

use itertools::izip;
use ludometer_sim::driver::Recorder;
use ludometer_sim::runner::{TracedGames, refuted};
use ludometer_sim::solver::RandomPlay;
use ludometer_sim::store::Revisions;
use ludometer_sim::store::disk::Flushed;
use ludometer_sim::study::check::{CheckResult, Verdict};
use ludometer_sim::study::{Matchup, Study};
use ludometer_sim::{Error, Registry, Result, bail};
use rayon::prelude::*;

pub use baseline::baseline_path;
pub(crate) use files::add_notes;
pub use files::{junit, markdown, terminal};
pub(super) use tables::add_tables;
pub(super) use words::next_steps;
pub use words::warnings;

use super::limit::{check_applies, lack};
use crate::stats::{Exact, TallyTotals, refutation};
use crate::text::cautions;
use baseline::{Baseline, BaselineFile};
use judge::Judge;
use record::Record;
use recording::{Recording, Sums};

/// Leaves out of `study` the games of the matchups that have only targets, and need no baseline.
pub fn cut_to_baseline(study: &mut Study) {
    let unrecorded =
        study.matchups.iter_mut().filter(|it| !study.groups[it.group].needs_baseline());
    unrecorded.for_each(|matchup| matchup.games = 0);
}

/// Takes the games of a check file's study, and then judges them or records them as the baseline.
pub struct Checker<'a> {
    registry: &'a Registry,
    study: &'a Study,
    check_file: &'a Path,
    file: BaselineFile,
    /// `None` if it is to be recorded.
    baseline: Option<Baseline>,
    sums: Vec<Sums>,
}

impl Recorder for Checker<'_> {
    fn add(&mut self, games: TracedGames) {
        self.sums[games.matchup].add(games);
    }

    fn needs_exact(&self, number: usize) -> bool {
        let matchup = &self.study.matchups[number];
        let Some(baseline) = &self.baseline else { return matchup.games > 0 };
        let group = &self.study.groups[matchup.group];
        let may_have_moved = baseline.expected[number].as_ref().is_some_and(|(record, was)| {
            was.fingerprint != self.sums[number].fingerprint && record.exact(matchup).is_some()
        });
        !group.requirements.is_empty() || (may_have_moved && !group.tolerances.is_empty())
    }
}

impl<'a> Checker<'a> {
    /// The checker for `study`, which was read from `check_file`.
    ///
    /// It refuses a baseline that is of no use or, if it `is_blessing`, one that it may not replace.
    pub fn new(
        registry: &'a Registry,
        study: &'a Study,
        check_file: &'a Path,
        is_blessing: bool,
    ) -> Result<Self> {
        check_limits(study).map_err(|it| it.within(check_file.display()))?;
        let file = BaselineFile { path: baseline_path(check_file) };
        let baseline = match is_blessing {
            true => file.check_replaceable(study).map(|()| None)?,
            false => Some(file.read(study)?),
        };
        let sums = study.matchups.iter().enumerate().map(|(number, matchup)| {
            let (games, has_details) = match baseline.as_ref().map(|it| &it.expected[number]) {
                None => (matchup.games, true),
                Some(None) => (0, false),
                Some(Some((record, was))) => {
                    (was.sample.totals.games.min(matchup.games), record.has_details())
                }
            };
            Sums::new(matchup.sides(), games, has_details)
        });
        Ok(Self { registry, study, check_file, file, sums: sums.collect(), baseline })
    }

    fn recordings(&self) -> Vec<Recording> {
        izip!(&self.sums, &self.study.matchups)
            .map(|(sums, it)| sums.recording(it.max_turns))
            .collect()
    }

    /// Records the games, and the exact answers in `plays`, as the baseline.
    pub fn bless(&self, plays: &[Option<RandomPlay>]) -> Result<Flushed> {
        let (study, recordings, mut records) = (self.study, self.recordings(), Vec::new());
        for (matchup, now, play) in izip!(&study.matchups, &recordings, plays) {
            let mut gated = study.groups[matchup.group].tolerances.keys();
            if let Some(why) = gated.find_map(|metric| now.sample.lack(metric)) {
                let error = format!("in {}, {why}; drop that tolerance", matchup.label);
                return Err(Error::input(error).within(self.check_file.display()));
            }
            if matchup.games > 0 {
                records.push(Record::new(study, matchup, now, exact(matchup, play.as_ref(), now)?));
            }
        }
        self.file.write(Revisions::of(self.registry, &study.matchups)?, records)
    }

    /// Holds the games, and the exact answers in `plays`, against the baseline and the targets.
    ///
    /// Commands to replay begin with `program`, and name a group's variant by its place in `spellings`
    /// where that will do.
    pub fn judge(
        &self,
        plays: &[Option<RandomPlay>],
        program: &str,
        spellings: &[Option<String>],
    ) -> Result<CheckResult> {
        let (study, recordings, baseline) = (self.study, self.recordings(), self.baseline.as_ref());
        let [confidence, warning_confidence] = judge::levels(study, &recordings);
        let judge = Judge {
            study,
            registry: self.registry,
            confidence,
            warning_confidence,
            program,
            spellings,
        };
        let results = recordings.par_iter().enumerate().map(|(number, now)| {
            let matchup = &study.matchups[number];
            let expected = baseline.and_then(|it| it.expected[number].as_ref());
            let mut gated = study.groups[matchup.group].tolerances.keys();
            if let Some(expected @ (record, was)) = expected
                && was.fingerprint != now.fingerprint
                && let Some(metric) =
                    gated.find(|it| first_format::misstates(expected, &now.sample, it))
            {
                return Err(self.file.stale(format_args!(
                    "the games of {} changed, and an earlier version did not record their true {metric}",
                    record.key
                )));
            }
            let exact = exact(matchup, plays[number].as_ref(), now)?;
            Ok(judge.judge(number, expected, now, exact.as_ref()))
        });
        // Collected in order first, so that the error is the first matchup's on any number of threads.
        let results = results.collect::<Vec<_>>().into_iter();
        let (matchups, warnings): (Vec<_>, Vec<_>) = results.collect::<Result<_>>()?;
        let verdict = matchups.iter().map(|it| it.verdict).max().unwrap_or(Verdict::Pass);
        let seen =
            recordings.iter().flat_map(|it| &it.sample.tallies).flat_map(TallyTotals::known_names);
        let revisions = Revisions::of(self.registry, &study.matchups)?;
        Ok(CheckResult {
            verdict,
            answer: words::answer(verdict, &matchups) + &words::skipped(study),
            file: self.check_file.display().to_string(),
            baseline: self.file.path.display().to_string(),
            seed: study.seed,
            confidence: study.confidence,
            revision: baseline.and_then(|it| it.revisions.as_ref()?.difference(&revisions)),
            matchups,
            warnings: cautions::unseen_tallies(study, seen)
                .chain(warnings.into_iter().flatten())
                .collect(),
        })
    }
}

/// Refuses a target or a tolerance on a metric that its matchup does not have.
fn check_limits(study: &Study) -> Result<()> {
    for matchup in &study.matchups {
        let group = &study.groups[matchup.group];
        group.requirements.iter().try_for_each(|it| check_applies(it, matchup))?;
        if let Some(why) = group.tolerances.keys().find_map(|it| lack(it, matchup)) {
            bail!("{why}; drop that tolerance");
        }
    }
    Ok(())
}

/// The exact values of `matchup`, from a `play` that its `games` must bear out.
fn exact(matchup: &Matchup, play: Option<&RandomPlay>, games: &Recording) -> Result<Option<Exact>> {
    match play.and_then(|play| refutation(play, &games.sample)) {
        Some(evidence) => Err(refuted(matchup, &evidence, "nothing was judged")),
        None => Ok(play.map(|play| Exact::of(play, matchup.max_turns))),
    }
}
