//! Holding one matchup against its baseline.

use itertools::Itertools;
use ludometer_sim::study::check::{ChangedGames, MatchupResult, Verdict};
use ludometer_sim::study::{Group, Matchup, Metric};

use super::fingerprint::Changed;
use super::record::Record;
use super::recording::Recording;
use super::tolerance::{Side, Tolerance};
use crate::stats::Confidence;

use crate::text::command_line;

/// How far the share of unfinished games may move, unless the check file says.
const UNFINISHED_TOLERANCE: f64 = 0.005;

/// Each figure that is judged in a group, with its tolerance.
pub(super) fn tolerances(group: &Group) -> impl Iterator<Item = (Metric, f64)> {
    Metric::BASIC.into_iter().filter(|_| !group.tolerances.is_empty()).filter_map(|metric| {
        let always = (metric == Metric::UnfinishedRate).then_some(UNFINISHED_TOLERANCE);
        let tolerance = group.tolerances.get(&metric).copied().or(always)?;
        Some((metric, tolerance))
    })
}

/// What the matchups of one check have in common.
pub(super) struct Judge<'a> {
    pub(super) groups: &'a [Group],
    /// The level of each interval.
    pub(super) confidence: Confidence,
    /// The name by which users run this program.
    pub(super) program: &'a str,
}

impl Judge<'_> {
    pub(super) fn find(
        &self,
        number: usize,
        matchup: &Matchup,
        (record, before): &(Record, Recording),
        recording: Recording,
    ) -> MatchupResult {
        let unchanged = recording.fingerprint == before.fingerprint;
        let change = recording.fingerprint.change_since(&before.fingerprint);
        let was = Side { totals: before.totals.clone(), max_turns: record.max_turns };
        let now = Side { totals: recording.totals, max_turns: matchup.max_turns };
        let differences = tolerances(&self.groups[matchup.group]).map(|(metric, tolerance)| {
            let limit = Tolerance { metric: &metric, most: tolerance, confidence: self.confidence };
            if unchanged { limit.passed(&was, &now) } else { limit.judge(&was, &now) }
        });
        let differences = differences.collect_vec();
        let strict = if unchanged { Verdict::Pass } else { Verdict::Fail };
        MatchupResult {
            matchup: number,
            name: matchup.label.clone(),
            variant: matchup.variant.clone(),
            bots: matchup.bot_names(),
            games: now.totals.games,
            wins: now.totals.wins,
            draws: now.totals.draws,
            unfinished: now.totals.unfinished,
            baseline_games: was.totals.games,
            verdict: differences.iter().map(|shift| shift.verdict).max().unwrap_or(strict),
            unchanged,
            change: change.map(|changed| self.change(matchup, &changed)),
            edits: record.edits(matchup),
            differences,
        }
    }

    fn change(&self, matchup: &Matchup, changed: &Changed) -> ChangedGames {
        let (game, among, games) = match changed {
            Changed::First(game) | Changed::Later(game) => (Some(*game), None, game.to_string()),
            Changed::Among(games) => {
                let (first, last) = (games.start, games.end - 1);
                (None, Some([first, last]), format!("{first}..{last}"))
            }
        };
        let replay = command_line(
            [self.program.to_owned()].into_iter().chain(matchup.replay_arguments(games)),
        );
        ChangedGames { game, among, is_first: !matches!(changed, Changed::Later(_)), replay }
    }
}
