//! The exact answer of random play, as JSON gives it.

use ludometer_sim::solver::RandomPlay;
use serde::Serializer;
use serde_json::json;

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
