//! The games of a matchup, when the user names no number.

use super::Question;
use crate::{Bot, Setup};

/// The games of a matchup in which a bot thinks ahead.
const SLOW_GAMES: u64 = 1_000;
/// The most games whose moves are tried, and those of a title in Rust in which a bot thinks ahead.
const TRIED_GAMES: u64 = 20_000;
const SLOW_TRIED_GAMES: u64 = 200;
/// The fewest games that a rule file gets, however slow they are.
const FEWEST_GAMES: u64 = 10;
/// The fewest in a ladder, which is only worth playing if it can tell its bots apart.
const FEWEST_LADDER_GAMES: u64 = 100;
const MOST_LADDER_GAMES: u64 = 2_000;

/// A search shares the time of a candidate among its cells, of which it has so many `across`.
pub(super) fn default_games(
    question: &Question,
    across: usize,
    setup: &Setup,
    bots: &[Bot],
    max_turns: u32,
) -> u64 {
    let is_grid = matches!(question, Question::Sweep | Question::Tune(_) | Question::Check { .. });
    let is_tried = *question == Question::Moves;
    let most = match (bots.iter().any(Bot::is_slow), is_grid) {
        (true, _) if is_tried && setup.pace(bots).is_none() => SLOW_TRIED_GAMES,
        (false, _) if is_tried => TRIED_GAMES,
        (true, _) => SLOW_GAMES,
        (false, true) => 100_000,
        (false, false) => 1_000_000,
    };
    let Some(pace) = setup.pace(bots) else { return most };
    let seconds = match question {
        // A baseline is stale once its number of games moves, as it would with each edit of the file.
        Question::Check { .. } if bots.iter().any(Bot::looks_ahead) => return 100,
        Question::Check { .. } => return most.min(2_000),
        Question::Moves => 30.0 * pace.game_seconds / pace.trial_seconds,
        Question::Sweep => 2.0,
        Question::Tune(tune) if tune.most_candidates.is_some() => 1.5 / across as f64,
        Question::Tune(_) | Question::Ladder { .. } => 4.0,
        Question::Run | Question::Compare { .. } => 8.0,
    };
    let is_ladder = matches!(question, Question::Ladder { .. });
    // Two bots of a ladder meet in several matchups, which are pooled.
    let matchups = match setup.sides().count() as u64 {
        _ if !is_ladder || bots.iter().all(|bot| *bot == bots[0]) => 1,
        sides @ 3.. => 2 * sides,
        _ => 2,
    };
    let fewest = if is_ladder { (FEWEST_LADDER_GAMES / matchups).max(20) } else { FEWEST_GAMES };
    // A ladder has many matchups, and a strategy may be far slower than was counted.
    let most = if is_ladder { most.min(MOST_LADDER_GAMES / matchups) } else { most };
    // Trying the bots in each cell of a grid would take too long.
    let game_seconds =
        pace.game_seconds * if is_grid { 1.0 } else { setup.length_ratio(bots, max_turns) };
    round_down(((seconds / matchups as f64 / game_seconds) as u64).clamp(fewest, most))
}

/// The nearest of 1, 2, 5, 10, 20, 50 and so on that is not above `games`.
fn round_down(games: u64) -> u64 {
    let power = 10u64.pow(games.ilog10());
    [5, 2].into_iter().map(|digit| digit * power).find(|&round| round <= games).unwrap_or(power)
}

#[cfg(test)]
#[test]
fn numbers_are_rounded_down_to_1_2_or_5() {
    assert_eq!([10, 19, 20, 499, 500, 9_999].map(round_down), [10, 10, 20, 200, 500, 5_000]);
}
