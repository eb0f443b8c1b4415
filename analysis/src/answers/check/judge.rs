//! Holding one matchup against its baseline and its targets.

use itertools::Itertools;
use ludometer_rules::{Seat, Seats, Sides};
use ludometer_sim::Registry;
use ludometer_sim::study::check::{ChangedGames, MatchupResult, Verdict};
use ludometer_sim::study::input::Files;
use ludometer_sim::study::{
    Group, Matchup, Metric, Study, Tolerances, shortened, tolerances_by_side,
};

use super::fingerprint::Changed;
use super::record::Record;
use super::recording::Recording;
use super::tolerance::{Tolerance, Versions};
use super::words::MAX_NAME_CHARS;
use super::{first_format, target};
use crate::answers::phrases::whole_phrase;
use crate::stats::{Confidence, Exact, Totals};
use crate::text::{Unit, cautions, command_line};

/// How far the share of unfinished games may move, unless the check file says.
const UNFINISHED_TOLERANCE: f64 = 0.005;
/// A side that has no tolerance gets a warning once its score has clearly moved further than this.
const UNWATCHED_TOLERANCE: f64 = 0.005;

/// Each figure that is judged against the baseline in a matchup between these `sides`.
fn tolerances(group: &Group, sides: Sides) -> Tolerances {
    let mut tolerances = tolerances_by_side(&group.tolerances, sides);
    if !tolerances.is_empty() {
        tolerances.entry(Metric::UnfinishedRate).or_insert(UNFINISHED_TOLERANCE);
    }
    tolerances
}

/// A seat of each side whose score no tolerance pins down, in a matchup that gates some score.
fn unwatched_sides(group: &Group, totals: &Totals) -> Vec<Seat> {
    let (sides, tolerances) = (totals.sides, tolerances(group, totals.sides));
    let watched = tolerances.keys().filter_map(|metric| match *metric {
        Metric::FirstMoveAdvantage => totals.starter(),
        Metric::Score(seat) => Some(Seat::new(seat)),
        _ => None,
    });
    let watched: Seats = watched.flat_map(|seat| sides.of(seat).iter()).collect();
    // Of two sides, each one's score gives the other's.
    let is_gap =
        tolerances.keys().any(Metric::is_score) && (sides.count() > 2 || watched.is_empty());
    sides.captains().filter(|&seat| is_gap && !watched.contains(seat)).collect()
}

/// What the matchups of one check have in common.
pub(super) struct Judge<'a> {
    pub(super) study: &'a Study,
    pub(super) registry: &'a Registry,
    /// The level of each interval that gives a verdict, and of each that gives a warning.
    pub(super) confidence: Confidence,
    pub(super) warning_confidence: Confidence,
    /// The name by which users run this program.
    pub(super) program: &'a str,
    /// Each group's variant, as it was written.
    pub(super) spellings: &'a [Option<String>],
}

/// The levels of a check's verdicts and of its warnings, at which each kind holds all together.
pub(super) fn levels(study: &Study, recordings: &[Recording]) -> [Confidence; 2] {
    let (mut verdicts, mut warnings) = (0, 0);
    for (matchup, now) in study.matchups.iter().zip(recordings) {
        let (group, totals) = (&study.groups[matchup.group], &now.sample.totals);
        verdicts += tolerances(group, totals.sides).len() + group.requirements.len();
        warnings += unwatched_sides(group, totals).len();
    }
    [verdicts, warnings].map(|intervals| Confidence::new(study.confidence).shared_among(intervals))
}

impl Judge<'_> {
    /// The result of matchup `number`, and any warnings.
    pub(super) fn judge(
        &self,
        number: usize,
        expected: Option<&(Record, Recording)>,
        Recording { sample, fingerprint }: &Recording,
        exact: Option<&Exact>,
    ) -> (MatchupResult, Vec<String>) {
        let (matchup, totals) = (&self.study.matchups[number], &sample.totals);
        let (group, confidence) = (&self.study.groups[matchup.group], self.confidence);
        let unchanged = expected.is_some_and(|(_, before)| *fingerprint == before.fingerprint);
        let change = expected.and_then(|(_, before)| fingerprint.change_since(&before.fingerprint));
        let was_exact = expected.and_then(|(record, _)| record.exact(matchup));
        let versions = expected.map(|(_, before)| Versions {
            samples: [&before.sample, sample],
            exact: was_exact.as_ref().zip(exact).map(Into::into),
        });
        let is_misstated = |metric: &Metric| {
            expected.is_some_and(|it| first_format::misstates(it, sample, metric))
        };

        let differences =
            tolerances(group, totals.sides).into_iter().zip(versions.into_iter().cycle());
        let differences = differences.map(|((metric, most), versions)| {
            let tolerance = Tolerance { metric: &metric, most, confidence };
            match is_misstated(&metric) {
                _ if !unchanged => tolerance.judge(versions),
                true => tolerance.passed([sample; 2]),
                false => tolerance.passed(versions.samples),
            }
        });
        let differences = differences.collect_vec();
        let targets = group.requirements.iter();
        let targets = targets.map(|it| target::judge(it, sample, exact, confidence)).collect_vec();
        let verdicts =
            differences.iter().map(|it| it.verdict).chain(targets.iter().map(|it| it.verdict));
        let strict = if unchanged { Verdict::Pass } else { Verdict::Fail };
        let result = MatchupResult {
            matchup: number,
            name: matchup.label.clone(),
            variant: matchup.variant.clone(),
            bots: matchup.bot_names(),
            games: totals.games,
            wins: totals.wins.clone(),
            draws: totals.draws,
            losses: totals.losses,
            unfinished: totals.unfinished,
            baseline_games: expected.map_or(0, |(_, before)| before.sample.totals.games),
            verdict: verdicts.max().unwrap_or(strict),
            unchanged,
            change: change.map(|changed| self.change(matchup, &changed)),
            edits: expected
                .map(|(record, _)| record.edits(matchup, self.registry))
                .unwrap_or_default(),
            differences,
            targets,
        };
        let moved = versions.filter(|_| !unchanged && !is_misstated(&Metric::Scores));
        let moved = moved.and_then(|it| self.moved_sides(matchup, it));
        let has_figures =
            !result.targets.is_empty() || (!unchanged && !result.differences.is_empty());
        let assumed =
            (has_figures && totals.has_many_draws()).then(|| self.assumed_limit(matchup, totals));
        let blind_spot = expected.and_then(|(record, _)| first_format::blind_spot(record, sample));
        let mut named = self.study.named_metrics(std::slice::from_ref(group));
        let warnings = [moved, assumed.flatten(), named.find_map(|it| sample.lack(it)), blind_spot];
        let label = shortened(&matchup.label, MAX_NAME_CHARS);
        (result, warnings.into_iter().flatten().map(|it| format!("{label}: {it}")).collect())
    }

    fn assumed_limit(&self, matchup: &Matchup, totals: &Totals) -> Option<String> {
        let limit = self.registry.variant(&matchup.variant).ok()?.assumed_draw_limit()?;
        Some(cautions::assumed_limit(&limit, totals.draws as f64 / totals.games as f64))
    }

    /// Tells of the sides whose scores have clearly moved, though no tolerance watches them.
    fn moved_sides(&self, matchup: &Matchup, versions: Versions<'_>) -> Option<String> {
        let [was, now] = versions.samples.map(|it| &it.totals);
        let seats = unwatched_sides(&self.study.groups[matchup.group], now);
        let moved = seats.into_iter().filter(|_| was.sides == now.sides).filter_map(|seat| {
            let shift = versions.shift(&Metric::Score(seat.index()), self.warning_confidence)?;
            shift.range().is_beyond(UNWATCHED_TOLERANCE).then_some((seat, shift.finished))
        });
        let moved = moved.sorted_by(|a, b| b.1.estimate.abs().total_cmp(&a.1.estimate.abs()));
        let moved = moved.map(|(seat, it)| {
            format!("{} by {}", now.sides.of(seat), Unit::Points.fixed(it.estimate, 1))
        });
        let moved = Some(whole_phrase(moved)).filter(|moved| !moved.is_empty())?;
        Some(format!(
            "scores that have no tolerance have clearly moved, in percentage points: {moved}. To \
             gate every seat, add scores to the tolerance"
        ))
    }

    fn change(&self, matchup: &Matchup, changed: &Changed) -> ChangedGames {
        let (game, among, games) = match changed {
            Changed::First(game) | Changed::Later(game) => (Some(*game), None, game.to_string()),
            Changed::Among(games) => {
                let (first, last) = (games.start, games.end - 1);
                (None, Some([first, last]), format!("{first}..{last}"))
            }
        };
        let variant = self.written(matchup).unwrap_or_else(|| matchup.variant.clone());
        let arguments = Matchup { variant, ..matchup.clone() }.replay_arguments(games);
        let replay = command_line([self.program.to_owned()].into_iter().chain(arguments));
        ChangedGames { game, among, is_first: !matches!(changed, Changed::Later(_)), replay }
    }

    /// The variant in the user's own words, which name a board and do not spell it out.
    fn written(&self, matchup: &Matchup) -> Option<String> {
        let written =
            self.spellings.get(matchup.group)?.clone().filter(|_| matchup.rule_file.is_none())?;
        let with_cell = format!("{written},{}", self.study.groups[matchup.group].cell_of(matchup));
        [written, with_cell].into_iter().find(|spelling| {
            let variant =
                self.registry.draft(spelling, &Files::here()).ok().and_then(|it| it.finish().ok());
            spelling.len() < matchup.variant.len()
                && variant.is_some_and(|it| it.to_string() == matchup.variant)
        })
    }
}
