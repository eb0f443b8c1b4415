//! What `--dry-run` prints.

use std::path::Path;
use std::time::Duration;

use indicatif::HumanDuration;
use ludometer_analysis::document::{Section, Table};
use ludometer_analysis::report::add_skipped;
use ludometer_analysis::text::{count, counted, left_out};
use ludometer_sim::Bot;
use ludometer_sim::runner::TimeEstimate;
use ludometer_sim::store::{Folder, Manifest, Shard, Stretch};
use ludometer_sim::study::{Matchup, Skipped, Study};
use serde::Serialize;

use super::rendered;

/// The most matchups that the text lists.
const MAX_LISTED: usize = 40;

/// What a command would play, and where.
#[derive(Serialize)]
pub(crate) struct Plan<'m> {
    #[serde(skip)]
    study: &'m Study,
    out: Option<String>,
    seed: u64,
    shard: Option<Shard>,
    /// The most that a search tries. Its `matchups` are those of the first, and stand for all.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<usize>,
    games: u64,
    /// How many of them the folder holds, if it was looked at.
    #[serde(skip_serializing_if = "Option::is_none")]
    stored_games: Option<u64>,
    /// The games that it lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    lacking: Option<Vec<Stretch>>,
    /// How long the games that are not stored would take, if a trial told.
    seconds: Option<f64>,
    seconds_is_lower_bound: bool,
    matchups: Vec<Planned<'m>>,
    skipped: Vec<Skipped>,
}

#[derive(Serialize)]
struct Planned<'m> {
    matchup: usize,
    name: &'m str,
    title: &'m str,
    variant: &'m str,
    bots: &'m [Bot],
    games: u64,
}

impl<'m> Plan<'m> {
    /// `out` is `None` for a command that stores nothing.
    pub(crate) fn new(manifest: &'m Manifest, out: Option<&Path>) -> Self {
        let study = &manifest.study;
        let candidates = study.question.tune().and_then(|tune| tune.most_candidates);
        let planned = study.matchups.iter().enumerate().map(|(matchup, it)| {
            let (Matchup { label: name, title, variant, bots, .. }, wanted) =
                (it, manifest.wanted(matchup));
            Planned { matchup, name, title, variant, bots, games: wanted.end - wanted.start }
        });
        Self {
            study,
            out: out.map(|out| out.display().to_string()),
            seed: study.seed,
            shard: manifest.shard,
            candidates,
            games: manifest.wanted_games().saturating_mul(candidates.unwrap_or(1) as u64),
            stored_games: None,
            lacking: None,
            seconds: None,
            seconds_is_lower_bound: false,
            matchups: planned.collect(),
            skipped: study.groups.iter().flat_map(|group| group.skipped.clone()).collect(),
        }
    }

    pub(crate) fn with_stored(self, folder: &Folder) -> Self {
        Self { stored_games: Some(folder.stored_games()), lacking: Some(folder.lacking()), ..self }
    }

    /// This plan, with its share of the `time` that all its games would take.
    pub(crate) fn with_time(self, time: Option<TimeEstimate>) -> Self {
        let stored = self.stored_games.unwrap_or(0) as f64 / self.games.max(1) as f64;
        let times = self.candidates.unwrap_or(1) as f64 * (1.0 - stored).max(0.0);
        Self {
            seconds: time.map(|time| time.seconds * times),
            seconds_is_lower_bound: time.is_some_and(|time| time.is_lower_bound),
            ..self
        }
    }

    fn time(&self) -> Option<String> {
        let seconds = self.seconds?;
        let time = HumanDuration(Duration::from_secs(seconds.round() as u64));
        Some(match self.seconds_is_lower_bound {
            true => format!(
                "Playing would take at least {time}, and may take far longer: a short trial did \
                 not get through one game of every kind."
            ),
            false if seconds < 1.0 => "Playing would take under a second.".to_owned(),
            false => format!("Playing would take about {time}, going by a short trial."),
        })
    }

    pub(crate) fn text(&self) -> String {
        let (games, matchups) =
            (counted(self.games, "game"), counted(self.matchups.len() as u64, "matchup"));
        let searched = |most| {
            format!(
                "a search of up to {}, of which this is the first",
                counted(most as u64, "candidate")
            )
        };
        let (Self { seed, out, .. }, matchups) = (self, self.candidates.map_or(matchups, searched));
        let into = out.as_ref().map(|out| format!(", into {out}")).unwrap_or_default();
        let stored = self.stored_games.filter(|&games| games > 0);
        let stored = stored
            .map(|games| format!(", which holds {} of them", count(games)))
            .unwrap_or_default();
        let (mut section, listed) =
            (Section::default(), &self.matchups[..self.matchups.len().min(MAX_LISTED)]);
        let heading = format!("Would play {games} in {matchups}, with seed {seed}{into}{stored}");
        section.list([heading].into_iter().chain(self.time()));
        let table = Table::default()
            .words("Matchup", listed.iter().map(|it| it.name))
            .words("Bots", listed.iter().map(|it| self.study.matchups[it.matchup].lineup()))
            .shared()
            .figures("Games", listed.iter().map(|it| count(it.games)));
        section.table(table.numbered(0..listed.len()));
        section.paragraph(left_out(self.matchups.len() - listed.len(), "matchup", "--json"));
        add_skipped(&mut section, &self.skipped);
        rendered(vec![section])
    }
}
