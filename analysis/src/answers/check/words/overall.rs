//! What is said of a check as a whole.

use std::cmp::Reverse;

use itertools::Itertools;
use ludometer_sim::study::Study;
use ludometer_sim::study::check::{CheckResult, MatchupResult, Verdict};
use ludometer_sim::study::shortened;

use super::matchup::MAX_NAME_CHARS;
use crate::answers::phrases::whole_phrase;
use crate::text::{Unit, count, counted};

/// The most matchups that are listed one by one.
const MAX_LISTED: usize = 20;
/// The most bytes of a summary. GitHub refuses a comment of over 65,536 characters.
const MAX_SUMMARY_BYTES: usize = 19_000;
const MAX_WARNINGS: usize = 5;

/// The verdict in one sentence.
pub(crate) fn answer(verdict: Verdict, results: &[MatchupResult]) -> String {
    let all = counted(results.len() as u64, "matchup");
    let number = |holds: &dyn Fn(&MatchupResult) -> bool| {
        results.iter().filter(|it| holds(it)).count() as u64
    };
    let among =
        |start: &str, some: u64| (some > 0).then(|| format!("{start} in {} of {all}", count(some)));
    let changed = number(&|it| it.change.is_some());
    let differences = number(&|it| it.differences.iter().any(|it| it.verdict == verdict));
    let targets = number(&|it| it.targets.iter().any(|it| it.verdict == verdict));
    let clauses = match verdict {
        Verdict::Pass => {
            let games =
                counted(results.iter().map(|it| it.baseline_games.min(it.games)).sum(), "game");
            let recorded = number(&|it| it.baseline_games > 0);
            let games = match changed {
                _ if number(&|it| it.unchanged) == recorded => {
                    format!(
                        "no move or roll changed in {games} of {}",
                        counted(recorded, "matchup")
                    )
                }
                0 => "every figure is within its tolerance".to_owned(),
                _ => format!(
                    "the games are not the baseline's in {} of {all}, but every figure is within its tolerance",
                    count(changed)
                ),
            };
            [
                (recorded > 0).then_some(games),
                (targets > 0).then(|| "every target is met".to_owned()),
                None,
            ]
        }
        Verdict::Inconclusive => [
            among("the games cannot tell whether a figure is within its tolerance", differences),
            among("the games cannot tell whether a target is met", targets),
            None,
        ],
        Verdict::Fail => {
            let strict = number(&|it| it.change.is_some() && it.differences.is_empty());
            let part =
                (strict < changed).then(|| format!(" ({} without a tolerance)", count(strict)));
            [
                among("games changed", changed)
                    .filter(|_| strict > 0)
                    .map(|it| it + &part.unwrap_or_default()),
                among("a figure moved beyond its tolerance", differences),
                among("a target is missed", targets),
            ]
        }
    };
    let outcome = match verdict {
        Verdict::Pass => "passed",
        Verdict::Inconclusive => "is inconclusive",
        Verdict::Fail => "failed",
    };
    format!("The check {outcome}: {}.", clauses.into_iter().flatten().join(", and "))
}

/// A sentence on the cells of grids that were not played, which no verdict covers; or nothing.
pub(crate) fn skipped(study: &Study) -> String {
    let mut cells = study.groups.iter().flat_map(|group| &group.skipped);
    cells.next().map_or_else(String::new, |first| {
        let all = counted(1 + cells.count() as u64, "cell");
        format!(" It skipped {all}, such as {}: {}.", first.cell, first.reason)
    })
}

/// Every matchup: by its verdict, and then those that changed before those that did not.
pub(crate) fn worst_first(result: &CheckResult) -> impl Iterator<Item = &MatchupResult> {
    result.matchups.iter().sorted_by_key(|it| (Reverse(it.verdict), it.unchanged))
}

/// The matchups that changed or have targets, as many as are listed, the worst first.
pub(crate) fn listed(result: &CheckResult) -> impl Iterator<Item = &MatchupResult> {
    worst_first(result).filter(|it| is_notable(it)).take(MAX_LISTED)
}

fn is_notable(matchup: &MatchupResult) -> bool {
    !matchup.unchanged || !matchup.targets.is_empty()
}

/// The longest summary that fits a comment. `render` is given the matchups and the closing sentences.
pub(crate) fn summary(
    result: &CheckResult,
    render: impl Fn(&[&MatchupResult], Vec<String>) -> String,
) -> String {
    let mut listed = listed(result).collect_vec();
    loop {
        let summary = render(&listed, closing(result, &listed));
        if summary.len() <= MAX_SUMMARY_BYTES || listed.pop().is_none() {
            return summary;
        }
    }
}

/// What is left to say after the `listed` matchups.
fn closing(result: &CheckResult, listed: &[&MatchupResult]) -> Vec<String> {
    let others =
        result.matchups.iter().filter(|it| listed.iter().all(|own| own.matchup != it.matchup));
    let (unlisted, same): (Vec<_>, Vec<_>) = others.partition(|it| is_notable(it));
    let counts = unlisted.iter().map(|it| it.verdict).sorted().rev().dedup_with_count();
    let mut sentences = counts
        .map(|(rest, verdict)| format!("{} more with the verdict {verdict}", count(rest as u64)))
        .collect_vec();
    if !sentences.is_empty() {
        sentences =
            vec![format!("There is no room for {}; --json lists all.", whole_phrase(sentences))];
    }
    if !same.is_empty() && same.len() < result.matchups.len() {
        sentences
            .push(format!("Nothing changed in {}.", counted(same.len() as u64, "other matchup")));
    }
    let differences = listed.iter().flat_map(|it| &it.differences).map(|it| it.exact.is_some());
    let targets = listed.iter().flat_map(|it| &it.targets).map(|it| it.exact.is_some());
    let are_exact = differences.chain(targets).collect_vec();
    if are_exact.contains(&false) {
        let level = Unit::Percent.exact(result.confidence);
        sentences.push(format!("The intervals hold all together at {level} confidence."));
    }
    if are_exact.contains(&true) {
        sentences.push(
            "Where a figure is marked exact, it was worked out from the rules, and that value \
             decided."
                .to_owned(),
        );
    }
    sentences.extend(next_steps(result));
    sentences
}

/// The first few warnings, and a count of the rest.
pub fn warnings(result: &CheckResult) -> impl Iterator<Item = String> {
    let rest = result.warnings.len().saturating_sub(MAX_WARNINGS) as u64;
    let rest = (rest > 0).then(|| format!("--json has {}", counted(rest, "more warning")));
    result.warnings.iter().take(MAX_WARNINGS).cloned().chain(rest)
}

/// A revision that may explain the changes, and how to accept them.
pub(crate) fn next_steps(result: &CheckResult) -> impl Iterator<Item = String> {
    let revision =
        result.revision.as_ref().filter(|_| result.matchups.iter().any(|it| it.change.is_some()));
    let revision = revision.map(|it| format!("In the baseline, {it}."));
    // No blessing meets a target.
    let fails_baseline = |it: &MatchupResult| match &it.differences[..] {
        [] => it.change.is_some(),
        differences => differences.iter().any(|it| it.verdict == Verdict::Fail),
    };
    let bless = result.matchups.iter().any(fails_baseline).then(|| {
        let baseline = shortened(&result.baseline, MAX_NAME_CHARS);
        format!("If the change is meant, run the check with --bless, and commit {baseline}.")
    });
    revision.into_iter().chain(bless)
}
