//! A ladder's bots, each playing itself, held against perfect play.

use std::cell::RefCell;
use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::Seat;
use rayon::prelude::*;

use super::cache::Cache;
use crate::replay::{Action, Watcher};
use crate::solver::{Graded, Played};
use crate::study::{Matchup, Question, Study};
use crate::{Bot, Result, Setup};

/// The states that are explored, unless `perfect` is on the ladder: a second or two.
const MAX_STATES: u64 = 2_000_000;
/// The time that a rule file gets for it, by its counted pace: a share of that of the ladder's games.
const RULE_FILE_SHARE: f64 = 0.2;
const RULE_FILE_SECONDS: [f64; 2] = [0.2, 3.0];
/// One game in so many is played again and graded.
const GAMES_PER_GRADE: u64 = 5;
const MIN_GAMES: u64 = 20;
const MAX_GAMES: u64 = 1000;
/// Good players may never end a game, so only its first moves and rolls are graded.
const MAX_STEPS: usize = 500;

/// The grades of those self-play matchups of a ladder that `are_wanted`, by their numbers.
///
/// There are none unless the game has two sides, and can be solved.
pub(super) fn of_ladder(
    cache: &Cache,
    study: &Study,
    are_wanted: impl Fn(usize) -> bool,
) -> Result<BTreeMap<usize, Graded>> {
    let Question::Ladder { bots } = &study.question else { return Ok(BTreeMap::new()) };
    let own = study.matchups.iter().enumerate();
    let own =
        own.filter(|&(number, it)| !it.has_different_bots() && are_wanted(number)).collect_vec();
    let Some((_, first)) = own.first() else { return Ok(BTreeMap::new()) };

    let (setup, failure) = (cache.setup(first)?, RefCell::new(Ok(())));
    let replay_all = || {
        let games = own.iter().flat_map(|&(_, it)| (0..sample(it)).map(move |game| (it, game)));
        let played = games.collect_vec().into_par_iter().map(|(it, game)| steps(cache, it, game));
        // Every game is played, so that the error is always that of the first to fail.
        let played: Result<_> = played.collect::<Vec<_>>().into_iter().collect();
        played.map_err(|error| failure.replace(Err(error))).unwrap_or_default()
    };
    let graded = setup.grade(states(&setup, study, bots), &replay_all);
    failure.into_inner()?;
    let Some(Graded { perfect_score, games }) = graded else { return Ok(BTreeMap::new()) };
    let mut games = games.into_iter();
    let shares = own.iter().map(|&(number, matchup)| {
        let games = games.by_ref().take(sample(matchup) as usize).collect();
        (number, Graded { perfect_score, games })
    });
    Ok(shares.collect())
}

fn states(setup: &Setup, study: &Study, bots: &[Bot]) -> u64 {
    let seconds = |it: &Matchup| Some(it.games as f64 * setup.pace(&it.bots)?.game_seconds);
    let seconds = RULE_FILE_SHARE * study.matchups.iter().filter_map(seconds).sum::<f64>();
    let seconds = seconds.clamp(RULE_FILE_SECONDS[0], RULE_FILE_SECONDS[1]);
    let affordable = match setup.pace(&[]) {
        _ if bots.iter().any(Bot::needs_table) => u64::MAX,
        Some(pace) => (seconds / pace.state_seconds) as u64,
        None => MAX_STATES,
    };
    affordable.min(setup.default_states())
}

fn sample(matchup: &Matchup) -> u64 {
    (matchup.games / GAMES_PER_GRADE).clamp(MIN_GAMES, MAX_GAMES).min(matchup.games)
}

fn steps(cache: &Cache, matchup: &Matchup, game: u64) -> Result<Vec<Played>> {
    let mut steps = Vec::new();
    let played = cache.simulator(matchup).and_then(|it| it.replay(game..game + 1, &mut steps));
    played.map(|()| steps).map_err(|error| matchup.blame(error))
}

impl Watcher for Vec<Played> {
    fn step(&mut self, _: Seat, action: Action<'_>) {
        self.push(match action {
            Action::Move { notation, .. } => Played::Move(notation.to_owned()),
            Action::Roll(face) => Played::Roll(face),
        });
    }

    fn is_done(&self) -> bool {
        self.len() >= MAX_STEPS
    }
}
