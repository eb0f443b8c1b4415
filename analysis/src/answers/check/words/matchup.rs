//! What is said of one matchup of a check.

use ludometer_sim::study::check::{ChangedGames, MatchupResult, MetricResult, Verdict};
use ludometer_sim::study::shortened;

use crate::text::{count, counted};

/// The most characters of a matchup's name, or of a file's.
pub(crate) const MAX_NAME_CHARS: usize = 120;
/// The most bytes of a command that is shown.
const MAX_COMMAND_BYTES: usize = 600;

/// A matchup's name, cut short if it is very long.
pub(crate) fn name(matchup: &MatchupResult) -> String {
    shortened(&matchup.name, MAX_NAME_CHARS)
}

/// The command that shows what changed, unless it is too long to read.
pub(crate) fn replay(matchup: &MatchupResult) -> Option<&str> {
    Some(&*matchup.change.as_ref()?.replay).filter(|command| command.len() <= MAX_COMMAND_BYTES)
}

/// What was edited, what would settle the verdict, and last which game changed.
pub(crate) fn sentences(matchup: &MatchupResult) -> Vec<String> {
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
    matchup.edits.iter().cloned().chain(resized).chain(advice).chain(change).collect()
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
            "Too few games have a figure that has a target: play more, or drop it.".to_owned(),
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
