//! The baseline: a text file beside the check file, with a record for each matchup.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

use ludometer_sim::store::disk::Flushed;
use ludometer_sim::store::{Revisions, atomic};
use ludometer_sim::study::input::{MAX_FILE_BYTES, read_text};
use ludometer_sim::study::{Group, Matchup, Metric, Study};
use ludometer_sim::{Error, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::record::{Key, Record};
use super::recording::Recording;
use crate::answers::phrases::lineup;
use crate::stats::Sample;
use crate::text::{count, counted};

/// The newest format that this build reads, and the one that it writes.
const FORMAT: u32 = 2;
const HEADING: &str =
    "# The games that `check` expects. Commit this file; `check --bless` writes it.\n";
/// More than the bytes of a record's field names and numbers, but for its exact values and lengths.
const RECORD_BYTES: usize = 500;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    format: u32,
    revisions: Revisions,
    matchup: Vec<Record>,
}

/// A baseline that fits a study.
#[derive(Debug)]
pub(super) struct Baseline {
    /// `None` if no matchup needs the file.
    pub(super) revisions: Option<Revisions>,
    /// What is expected of each of the study's matchups, unless it has only targets.
    pub(super) expected: Vec<Option<(Record, Recording)>>,
}

/// Where the baseline of `check_file` is, or will be.
pub fn baseline_path(check_file: &Path) -> PathBuf {
    let is_toml = check_file.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let stem = if is_toml { check_file.with_extension("") } else { check_file.to_owned() };
    stem.with_added_extension("baseline")
}

pub(super) struct BaselineFile {
    pub(super) path: PathBuf,
}

impl BaselineFile {
    /// Reads the file, and finds in it each matchup of `study`.
    pub(super) fn read(&self, study: &Study) -> Result<Baseline> {
        if !study.groups.iter().any(Group::needs_baseline) {
            return Ok(Baseline { revisions: None, expected: vec![None; study.matchups.len()] });
        }
        if self.path.try_exists().is_ok_and(|exists| !exists) {
            bail!(
                "there is no baseline {}; record one by adding --bless to this command, and commit it",
                self.path.display()
            );
        }
        if self.path.is_file() {
            File::open(&self.path).map_err(|cause| Error::io("read", &self.path, &cause))?;
        }
        let text = read_text(&self.path).map_err(|_| self.damaged("it cannot be read as text"))?;
        self.refuse_newer(&text)?;
        let contents = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
            let line = before.matches('\n').count() + 1;
            self.damaged(format_args!("line {line}: {}", error.message()))
        })?;
        let Contents { format: 1..=FORMAT, revisions, matchup: records } = contents else {
            return Err(self.damaged("it names a format that never was"));
        };
        Ok(Baseline { revisions: Some(revisions), expected: self.match_up(&records, study)? })
    }

    fn match_up(
        &self,
        records: &[Record],
        study: &Study,
    ) -> Result<Vec<Option<(Record, Recording)>>> {
        let mut by_key = BTreeMap::new();
        for record @ Record { key, .. } in records {
            let recording = record.recording();
            let recording =
                recording.ok_or_else(|| self.damaged(format_args!("{key} was altered")))?;
            // A grid that lists a value twice has the same record twice, which does no harm.
            if by_key
                .insert(key, (record, recording.clone()))
                .is_some_and(|(_, it)| it != recording)
            {
                return Err(self.damaged(format_args!("{key} is there twice")));
            }
        }
        let (mut expected, mut found) = (Vec::new(), BTreeSet::new());
        for matchup in &study.matchups {
            let (key, group) = (Key::of(study, matchup), &study.groups[matchup.group]);
            expected.push(match by_key.get(&key) {
                _ if !group.needs_baseline() => None,
                None => return Err(self.stale(format_args!("it lacks {key}"))),
                Some((record, recording)) => {
                    self.check_fits(record, &recording.sample, matchup, group)?;
                    Some(((*record).clone(), recording.clone()))
                }
            });
            found.insert(key);
        }
        match records.iter().find(|record| !found.contains(&record.key)) {
            Some(Record { key, .. }) => {
                Err(self.stale(format_args!("it has {key}, which the check file lacks")))
            }
            None => Ok(expected),
        }
    }

    /// Refuses a `record`, whose games are `sample`, that cannot be held against `matchup`.
    fn check_fits(
        &self,
        record: &Record,
        sample: &Sample,
        matchup: &Matchup,
        group: &Group,
    ) -> Result<()> {
        let (Record { key, seed, .. }, games) = (record, sample.totals.games);
        if *seed != matchup.seed.to_string() {
            return Err(self.stale(format_args!("it has seed {seed}, not {}", matchup.seed)));
        }
        // Figures can be compared between recordings of any size, but single games cannot.
        if games != matchup.games && group.tolerances.is_empty() {
            let (games, asked) = (counted(games, "game"), count(matchup.games));
            return Err(self.stale(format_args!(
                "it has {games} of {key}, not {asked}, and without a tolerance each game is compared"
            )));
        }
        let is_lacking = |metric: &Metric| match metric.tally() {
            Some(name) => sample.tallies.as_ref().is_none_or(|it| !it.names.contains_key(name)),
            None if *metric == Metric::MeanPoints => sample.points.is_none(),
            None if metric.items().is_some() => sample.lack(metric).is_some(),
            None => Sample::needs_lengths(metric) && sample.lengths.is_none(),
        };
        let (mut gated, sides) = (group.tolerances.keys(), sample.totals.sides);
        if let Some(metric) = gated.clone().find(|it| is_lacking(it)) {
            return Err(self.stale(format_args!("it lacks {metric} of {key}")));
        }
        match gated.find(|metric| !metric.is_comparable([sides, matchup.sides()])) {
            Some(metric) => bail!(
                "{metric} cannot be compared: {key} had {} in {}, and now has {}; drop that \
                 tolerance, or record the baseline again with --bless",
                lineup(sides),
                self.path.display(),
                lineup(matchup.sides())
            ),
            None => Ok(()),
        }
    }

    /// Refuses a study whose baseline could not be read back, or would replace a newer format.
    pub(super) fn check_replaceable(&self, study: &Study) -> Result<()> {
        let bytes = |matchup @ Matchup { variant, start, games, .. }: &Matchup| {
            let bots = matchup.bot_names();
            let words = format!("{:?}{variant}{bots:?}{start:?}", Key::of(study, matchup));
            (RECORD_BYTES + words.len() + Fingerprint::blank(*games).spelled().len()) as u64
        };
        let recorded = study.matchups.iter().filter(|it| study.groups[it.group].needs_baseline());
        check_size(recorded.map(bytes).sum())?;
        read_text(&self.path).map_or(Ok(()), |text| self.refuse_newer(&text))
    }

    /// Replaces the file in one step, so that a crash leaves the old one or the new.
    pub(super) fn write(&self, revisions: Revisions, records: Vec<Record>) -> Result<Flushed> {
        let text = toml::to_string(&Contents { format: FORMAT, revisions, matchup: records });
        let text = text.expect("a baseline holds only what TOML can");
        check_size((HEADING.len() + text.len()) as u64)?;
        atomic::write_file(&self.path, [HEADING, &text].concat().as_bytes())
    }

    /// Every format is to begin with `format = N`, whatever follows.
    fn refuse_newer(&self, text: &str) -> Result<()> {
        let mut settings = text.lines().filter_map(|line| line.split_once('='));
        let format = settings.find(|(key, _)| key.trim() == "format");
        match format.and_then(|(_, value)| value.trim().parse::<u64>().ok()) {
            Some(format) if format > FORMAT.into() => bail!(
                "{} has format {format}, and this build reads up to format {FORMAT}; use a newer \
                 version, or remove the file and bless again",
                self.path.display()
            ),
            _ => Ok(()),
        }
    }

    fn damaged(&self, cause: impl Display) -> Error {
        Error::damaged(format!(
            "{} is damaged: {cause}; restore it from version control, or record it again with --bless",
            self.path.display()
        ))
    }

    pub(super) fn stale(&self, cause: impl Display) -> Error {
        Error::input(format!(
            "{} is stale: {cause}; undo that difference, or record it again with --bless",
            self.path.display()
        ))
    }
}

fn check_size(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_FILE_BYTES,
        "the baseline would be beyond the limit of {} MiB; split the check file",
        MAX_FILE_BYTES >> 20
    );
    Ok(())
}
