//! A check's result in sentences, which the terminal, Markdown and JUnit share.

use std::cmp::Reverse;

use itertools::Itertools;
use ludometer_rules::text::quoted;
use ludometer_sim::study::check::{
    ChangedGames, CheckResult, MatchupResult, MetricResult, Verdict,
};
use ludometer_sim::study::{Study, shortened};

use crate::answers::phrases::whole_phrase;
use crate::text::{Unit, count, counted};

/// The most matchups that are listed one by one.
const MAX_LISTED: usize = 20;
/// The most bytes of a summary. GitHub refuses a comment of over 65,536 characters.
const MAX_SUMMARY_BYTES: usize = 19_000;
const MAX_WARNINGS: usize = 5;
/// The most characters of a matchup's name, or of a file's.
pub(super) const MAX_NAME_CHARS: usize = 120;
/// The most bytes of a command that is shown.
const MAX_COMMAND_BYTES: usize = 600;

/// The verdict in one sentence.
pub(super) fn answer(verdict: Verdict, results: &[MatchupResult]) -> String {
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
pub(super) fn skipped(study: &Study) -> String {
    let mut cells = study.groups.iter().flat_map(|group| &group.skipped);
    cells.next().map_or_else(String::new, |first| {
        let all = counted(1 + cells.count() as u64, "cell");
        format!(" It skipped {all}, such as {}: {}.", first.cell, first.reason)
    })
}

/// Every matchup: by its verdict, and then those that changed before those that did not.
pub(super) fn worst_first(result: &CheckResult) -> impl Iterator<Item = &MatchupResult> {
    result.matchups.iter().sorted_by_key(|it| (Reverse(it.verdict), it.unchanged))
}

/// The matchups that changed or have targets, as many as are listed, the worst first.
pub(super) fn listed(result: &CheckResult) -> impl Iterator<Item = &MatchupResult> {
    worst_first(result).filter(|it| is_notable(it)).take(MAX_LISTED)
}

fn is_notable(matchup: &MatchupResult) -> bool {
    !matchup.unchanged || !matchup.targets.is_empty()
}

/// The longest summary that fits a comment. `render` is given the matchups and the closing sentences.
pub(super) fn summary(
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
pub(in crate::answers) fn next_steps(result: &CheckResult) -> impl Iterator<Item = String> {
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

/// A matchup's name, cut short if it is very long.
pub(super) fn name(matchup: &MatchupResult) -> String {
    shortened(&matchup.name, MAX_NAME_CHARS)
}

/// The command that shows what changed, unless it is too long to read.
pub(super) fn replay(matchup: &MatchupResult) -> Option<&str> {
    Some(&*matchup.change.as_ref()?.replay).filter(|command| command.len() <= MAX_COMMAND_BYTES)
}

/// What was edited, what would settle the verdict, and last which game changed.
pub(super) fn sentences(matchup: &MatchupResult) -> Vec<String> {
    let resized = ![0, matchup.games].contains(&matchup.baseline_games);
    let resized = resized.then(|| {
        let (was, now) = (counted(matchup.baseline_games, "game"), count(matchup.games));
        format!("The baseline has {was}, and this check {now}.")
    });
    let advice = [on_tolerances(matchup), on_targets(matchup)];
    let advice = advice.into_iter().flatten().filter(|_| matchup.verdict == Verdict::Inconclusive);
    let advice = unfinished(matchup).into_iter().chain(advice);
    let change =
        matchup.change.as_ref().map(|change| which_changed(change, replay(matchup).is_some()));
    let unmet = matchup.targets.iter().filter(|it| it.verdict != Verdict::Pass);
    let items = unmet.filter_map(|it| {
        Some(format!("The item that decides {} is {}.", it.require, quoted(it.item.as_ref()?)))
    });
    matchup.edits.iter().cloned().chain(resized).chain(items).chain(advice).chain(change).collect()
}

fn unfinished(matchup: &MatchupResult) -> Option<String> {
    let differences = matchup.differences.iter().map(|it| (&it.metric, &it.reason));
    let targets = matchup.targets.iter().map(|it| (&it.require.metric, &it.reason));
    let (metric, reason) =
        differences.chain(targets).find_map(|(it, reason)| Some((it, reason.as_ref()?)))?;
    Some(format!(
        "Unfinished games leave {metric} open: {reason}. Raise max_turns, or use bots that end their games."
    ))
}

fn on_tolerances(matchup: &MatchupResult) -> Option<String> {
    let open = || {
        matchup
            .differences
            .iter()
            .filter(|it| it.verdict == Verdict::Inconclusive && it.reason.is_none())
    };
    open().next()?;
    let most = |games: fn(&MetricResult) -> Option<u64>| {
        open().try_fold(0, |most: u64, it| Some(most.max(games(it)?))).map(count)
    };
    let rebless = "bless with that many as things were before the change, and check again";
    let proviso = "That passes a figure that has not moved; one near the edge takes more.";
    Some(match (most(|it| it.games_needed), most(|it| it.games_needed_with_this_baseline)) {
        (_, Some(alone)) => format!(
            "About {alone} games are needed, and the baseline can stay: give this matchup that \
             many, and check again. {proviso}"
        ),
        (Some(both), None) => {
            format!("About {both} games are needed, in the baseline too: {rebless}. {proviso}")
        }
        _ if open().any(|it| it.difference.is_none()) => {
            "A figure is undefined, now or in the baseline: raise max_turns if no game \
             finishes, or drop that tolerance."
                .to_owned()
        }
        _ => "No number of games would show a figure to be within so small a tolerance: widen it."
            .to_owned(),
    })
}

fn on_targets(matchup: &MatchupResult) -> Option<String> {
    let open = matchup
        .targets
        .iter()
        .filter(|it| it.verdict == Verdict::Inconclusive && it.reason.is_none());
    if open.clone().any(|it| it.value.is_none()) {
        return Some(
            "Too few games have a figure that has a target: play more, or correct its name."
                .to_owned(),
        );
    }
    Some(match open.map(|it| it.games_needed).reduce(|a, b| Some(a?.max(b?)))? {
        Some(games) => format!(
            "About {} would settle the targets, if the estimates hold.",
            counted(games, "game")
        ),
        None => {
            "An estimate lies on the very edge of its target: play more games, or move the target."
                .to_owned()
        }
    })
}

fn which_changed(change: &ChangedGames, has_command: bool) -> String {
    let which = match (change.game, change.among.unwrap_or_default()) {
        (Some(game), _) if change.is_first => format!("Game {game} is the first that changed"),
        (Some(game), _) => {
            format!("Game {game} changed, as did earlier ones that the baseline cannot name")
        }
        (None, [first, last]) => format!(
            "Several of games {first} to {last} changed, but the baseline cannot tell which"
        ),
    };
    let games = if change.game.is_some() { "it" } else { "them" };
    match has_command {
        true => format!("{which}. To replay {games}:"),
        false => format!("{which}. The command to replay {games} is long; --json has it."),
    }
}
