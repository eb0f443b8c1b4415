//! A check's result in sentences, which the terminal, Markdown and JUnit share.

use itertools::Itertools;
use ludometer_sim::study::check::{
    ChangedGames, CheckResult, MatchupResult, MetricResult, Verdict,
};

use crate::text::{Unit, Wording, count, counted};

/// The most matchups that are listed one by one, which keeps a summary within a comment's size.
const MAX_LISTED: usize = 20;

/// The verdict in one sentence.
pub(super) fn answer(verdict: Verdict, results: &[MatchupResult]) -> String {
    let all = counted(results.len() as u64, "matchup");
    let among = |holds: &dyn Fn(&MatchupResult) -> bool| {
        let some = results.iter().filter(|it| it.verdict == verdict && holds(it)).count();
        (some > 0).then(|| format!("{} of {all}", count(some as u64)))
    };
    match (verdict, among(&|it| !it.unchanged)) {
        (_, None) => {
            let games = counted(results.iter().map(|it| it.baseline_games).sum(), "game");
            format!("The check passed: no move or roll changed in {games} of {all}.")
        }
        (Verdict::Pass, Some(some)) => format!(
            "The check passed: the games are not the baseline's in {some}, but every figure is \
             within its tolerance."
        ),
        (Verdict::Inconclusive, Some(some)) => format!(
            "The check is inconclusive: in {some}, the games cannot tell whether a figure is within \
             its tolerance."
        ),
        (Verdict::Fail, Some(_)) => {
            let changed = among(&|it| it.differences.is_empty());
            let moved = among(&|it| !it.differences.is_empty());
            let changed = changed.map(|some| format!("games changed in {some}"));
            let moved = moved.map(|some| format!("a figure moved beyond its tolerance in {some}"));
            format!("The check failed: {}.", changed.into_iter().chain(moved).join(", and "))
        }
    }
}

/// The matchups whose games changed, or as many as are listed, the worst first.
pub fn changed(result: &CheckResult) -> impl Iterator<Item = &MatchupResult> {
    worst_first(result).filter(|it| !it.unchanged).take(MAX_LISTED)
}

/// Every matchup: by its verdict, and then those that changed before those that did not.
pub(crate) fn worst_first(result: &CheckResult) -> impl Iterator<Item = &MatchupResult> {
    result.matchups.iter().sorted_by_key(|it| (std::cmp::Reverse(it.verdict), it.unchanged))
}

/// What is left to say after those.
pub fn closing(result: &CheckResult) -> Vec<String> {
    let all = result.matchups.iter().filter(|it| !it.unchanged).count();
    let (unlisted, same) = (all.saturating_sub(MAX_LISTED), result.matchups.len() - all);
    let matchups = |number: usize| counted(number as u64, "other matchup");
    let mut sentences = Vec::new();
    if unlisted > 0 {
        sentences.push(format!("Games changed in {} too; --json lists all.", matchups(unlisted)));
    }
    if all > 0 && same > 0 {
        sentences.push(format!("Nothing changed in {}.", matchups(same)));
    }
    if changed(result).any(|it| !it.differences.is_empty()) {
        sentences.push(format!(
            "The intervals hold all together at {} confidence. Shares move by percentage points.",
            Unit::Percent.exact(result.confidence)
        ));
    }
    sentences.extend(next_steps(result));
    sentences
}

/// A revision that may explain the changes, and how to accept them.
pub(crate) fn next_steps(result: &CheckResult) -> impl Iterator<Item = String> {
    let revision = result.revision.as_ref().filter(|_| changed(result).next().is_some());
    let revision = revision.map(|it| format!("In the baseline, {}.", it.replace('`', "")));
    let bless = (result.verdict == Verdict::Fail).then(|| {
        format!(
            "If the change is meant, run the check with --bless, and commit {}.",
            result.baseline
        )
    });
    revision.into_iter().chain(bless)
}

/// What was edited, what would settle the verdict, and last which game changed.
pub fn sentences(matchup: &MatchupResult) -> Vec<String> {
    let resized = (matchup.games != matchup.baseline_games).then(|| {
        let (was, now) = (counted(matchup.baseline_games, "game"), count(matchup.games));
        format!("The baseline has {was}, and this check {now}.")
    });
    let advice = (matchup.verdict == Verdict::Inconclusive).then(|| advice(matchup));
    let change = matchup.change.as_ref().map(which_changed);
    matchup.edits.iter().cloned().chain(resized).chain(advice).chain(change).collect()
}

fn advice(matchup: &MatchupResult) -> String {
    let open = || matchup.differences.iter().filter(|it| it.verdict == Verdict::Inconclusive);
    let most = |games: fn(&MetricResult) -> Option<u64>| {
        open().try_fold(0, |most: u64, shift| Some(most.max(games(shift)?))).map(count)
    };
    let rebless = "bless with that many as things were before the change, and check again";
    let proviso = "That passes a figure that has not moved; one near the edge takes more.";
    match (most(|it| it.games_needed), most(|it| it.games_needed_with_this_baseline)) {
        (_, Some(alone)) => format!(
            "About {alone} games are needed, and the baseline can stay: give this matchup that \
             many, and check again. {proviso}"
        ),
        (Some(both), None) => {
            format!("About {both} games are needed, in the baseline too: {rebless}. {proviso}")
        }
        _ if open().any(|shift| shift.difference.is_none()) => {
            "A figure is undefined, now or in the baseline: raise max_turns if no game \
             finishes, or drop that tolerance."
                .to_owned()
        }
        _ => "No number of games would show a figure to be within so small a tolerance: widen it."
            .to_owned(),
    }
}

fn which_changed(change: &ChangedGames) -> String {
    let which = match (change.game, change.among.unwrap_or_default()) {
        (Some(game), _) if change.is_first => format!("Game {game} is the first that changed"),
        (Some(game), _) => {
            format!("Game {game} changed, as did earlier ones that the baseline cannot name")
        }
        (None, [first, last]) => format!(
            "Several of games {first} to {last} changed, but the baseline cannot tell which"
        ),
    };
    format!("{which}. To replay {}:", if change.game.is_some() { "it" } else { "them" })
}

/// The columns of words in a table of metrics.
pub const WORDS: [&str; 2] = ["figure", "verdict"];
/// The columns of numbers that follow them.
pub const NUMBERS: [&str; 4] = ["baseline", "now", "difference", "tolerance"];

/// A metric's row in that table.
pub fn cells(result: &MetricResult) -> [String; 6] {
    let Wording { level, change: step, .. } = Wording::of(&result.metric);
    let figure = |value: Option<f64>| match (value, result.difference) {
        (Some(value), Some(it)) if it.low < it.high => level.value(value, it.low, it.high),
        (Some(value), _) => level.exact(value),
        (None, _) => "-".to_owned(),
    };
    let difference = result.difference.map(|it| step.with_interval(it.estimate, it.low, it.high));
    [
        result.metric.to_string(),
        result.verdict.word().to_owned(),
        figure(result.baseline),
        figure(result.now),
        difference.unwrap_or_else(|| "-".to_owned()),
        format!("±{}", step.exact(result.tolerance).trim_start_matches('+')),
    ]
}
