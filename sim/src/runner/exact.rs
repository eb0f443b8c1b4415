//! Exact answers for a study's matchups, within a budget that depends on the study alone.

use super::cache::Cache;
use crate::solver::RandomPlay;
use crate::study::{Matchup, Study};
use crate::{Error, ErrorKind, Setup};

/// The most states that are explored for one matchup: some hundredths of a second.
const MAX_STATES: u64 = 200_000;
/// The states that all the matchups of a study share, however few their games.
const SHARED_STATES: u64 = 2_000_000;
/// A matchup may have one state for so many games, which keeps solving far cheaper than playing.
const GAMES_PER_STATE: u64 = 50;
/// The time that solving a rule file may add to a matchup's, as a share of it.
const SOLVING_SHARE: f64 = 0.01;
/// The states that a study's rule files share, however few their games.
const SHARED_RULE_FILE_STATES: u64 = 300;
/// Few games have fewer states than this for each of their steps, so no smaller budget is spent.
const STATES_PER_STEP: f64 = 10.0;

/// The states allowed to each matchup that asks one question.
///
/// A `tune` has the same budget from start to end, so its report shows the values that it went by.
#[derive(Clone, Copy)]
pub(super) struct StateBudget {
    askers: u64,
    tune_games: Option<u64>,
}

impl StateBudget {
    pub(super) fn new(study: &Study, asks: impl Fn(&Matchup) -> bool) -> Self {
        let askers = match study.is_search() {
            true => study.most_matchups(),
            false => study.candidates().iter().filter(|matchup| asks(matchup)).count(),
        };
        Self { askers: askers.max(1) as u64, tune_games: study.budget() }
    }

    /// For a title in Rust.
    pub(super) fn of(self, matchup: &Matchup) -> u64 {
        (SHARED_STATES / self.askers).max(self.games(matchup) / GAMES_PER_STATE).min(MAX_STATES)
    }

    /// For a rule file, whose states each take far longer; `None` for a title in Rust.
    fn of_rule_file(self, matchup: &Matchup, setup: &Setup) -> Option<u64> {
        let pace = setup.pace(&matchup.bots)?;
        let seconds = SOLVING_SHARE * self.games(matchup) as f64 * pace.game_seconds;
        let shared = SHARED_RULE_FILE_STATES / self.askers.isqrt();
        let states =
            ((seconds / pace.state_seconds) as u64).max(shared).min(setup.default_states());
        Some(if states as f64 >= STATES_PER_STEP * pace.steps { states } else { 0 })
    }

    fn games(self, matchup: &Matchup) -> u64 {
        self.tune_games.unwrap_or(matchup.games)
    }
}

/// The error for a `matchup` whose games refute its exact answer by this `evidence`, with a `remark`.
pub fn refuted(matchup: &Matchup, evidence: &str, remark: &str) -> Error {
    let message = format!(
        "the games refute the exact answer: {evidence}, so the solver's copies of the game play \
         differently from the game itself; keep all that changes in its state, as plain data \
         ({remark})"
    );
    Error::new(ErrorKind::GameFailed, message).within(&matchup.label)
}

/// Works out random play for the matchups of one study.
pub(crate) struct RandomPlays<'a> {
    cache: &'a Cache,
    study: &'a Study,
    budget: StateBudget,
}

impl<'a> RandomPlays<'a> {
    pub(super) fn new(cache: &'a Cache, study: &'a Study) -> Self {
        Self { cache, study, budget: StateBudget::new(study, Matchup::is_random) }
    }

    /// What random bots make of a matchup, if those are its bots and that is cheap to find.
    pub(crate) fn of(&self, number: usize) -> Option<RandomPlay> {
        let matchup = Some(&self.study.matchups[number]).filter(|it| it.is_random())?;
        let setup = self.cache.setup(matchup).ok()?;
        let states = self.budget.of_rule_file(matchup, &setup).unwrap_or(self.budget.of(matchup));
        (states > 0).then(|| setup.exact_if_cheap(matchup.max_turns, states))?
    }
}
