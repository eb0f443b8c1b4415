//! The exact answer of random play, as a summary gives it.

use ludometer_sim::Result;
use ludometer_sim::runner::Inspector;
use ludometer_sim::solver::RandomPlay;
use serde::Serializer;
use serde_json::json;

use crate::stats::{Sample, refutation};

/// The exact answer for matchup `number`, unless its games refute it.
pub(super) fn unrefuted(
    inspector: &Inspector,
    number: usize,
    sample: &Sample,
) -> Result<Option<RandomPlay>> {
    let exact = inspector.random_play(number);
    match exact.as_ref().and_then(|exact| refutation(exact, sample)) {
        Some(evidence) => inspector.refute_random_play(number, &evidence).map(|()| None),
        None => Ok(exact),
    }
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
            "losses": exact.losses,
            "scores": exact.scores,
            "mean_points": exact.mean_points,
            "unfinished": exact.unfinished,
            "first_move_advantage": exact.first_move_advantage(),
            "mean_turns": exact.mean_turns,
        })
    });
    serde::Serialize::serialize(&figures, serializer)
}
