//! Exact answers to set beside the estimates, where they are cheap.

use ludometer_sim::solver::{RandomPlay, Value};
use ludometer_sim::study::{Matchup, Study};
use ludometer_sim::{Bot, Registry, Setup};
use serde::Serializer;
use serde_json::json;

/// The most states that are explored for one matchup: some hundredths of a second.
const MAX_STATES: u64 = 200_000;
/// The states that all the matchups of a study share, however few their games.
const SHARED_STATES: u64 = 2_000_000;
/// A matchup may have one state for so many games, which keeps solving far cheaper than playing.
const GAMES_PER_STATE: u64 = 50;

/// Finds the exact answers of one study's matchups.
pub(super) struct Solver<'r> {
    registry: &'r Registry,
    /// How many matchups ask about random play, and how many about perfect play.
    random: u64,
    perfect: u64,
}

impl<'r> Solver<'r> {
    pub(super) fn new(registry: &'r Registry, study: &Study) -> Self {
        let count =
            |asks: fn(&Matchup) -> bool| study.matchups.iter().filter(|m| asks(m)).count() as u64;
        Self { registry, random: count(Matchup::is_random), perfect: count(has_perfect_bot) }
    }

    /// What random bots make of `matchup`, if those are its bots.
    pub(super) fn random_play(&self, matchup: &Matchup) -> Option<RandomPlay> {
        let setup = matchup.is_random().then(|| self.setup(matchup))??;
        setup.exact_if_cheap(matchup.max_turns, budget(matchup, self.random))
    }

    /// The first seat's result under perfect play, if a bot of `matchup` aims at that.
    pub(super) fn value(&self, matchup: &Matchup) -> Option<Value> {
        let setup = has_perfect_bot(matchup).then(|| self.setup(matchup))??;
        setup.value_if_cheap(budget(matchup, self.perfect))
    }

    fn setup(&self, matchup: &Matchup) -> Option<Setup> {
        self.registry.set_up(&self.registry.variant(&matchup.variant).ok()?, &matchup.start).ok()
    }
}

/// The states allowed to `matchup`, which is one of so many `askers`.
fn budget(matchup: &Matchup, askers: u64) -> u64 {
    (SHARED_STATES / askers).max(matchup.games / GAMES_PER_STATE).min(MAX_STATES)
}

fn has_perfect_bot(matchup: &Matchup) -> bool {
    matchup.any_bot(Bot::solves)
}

/// Writes the figures of random play, without its long table of lengths.
pub(super) fn figures_only<S: Serializer>(
    exact: &Option<RandomPlay>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let figures = exact.as_ref().map(|exact| {
        json!({
            "wins": exact.wins,
            "draws": exact.draws,
            "unfinished": exact.unfinished,
            "first_move_advantage": exact.first_move_advantage(),
            "mean_turns": exact.mean_turns,
        })
    });
    serde::Serialize::serialize(&figures, serializer)
}
