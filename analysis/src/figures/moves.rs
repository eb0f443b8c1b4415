//! The moves of one matchup, from the most worth down.

use itertools::Itertools;
use ludometer_sim::runner::MoveTrials;
use serde::Serialize;

use crate::stats::{Confidence, MoveFigures};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MoveTable {
    pub(crate) decisions_tried: u64,
    /// How many moves those offered, of which `moves` has the commonest.
    pub(crate) distinct_moves: u64,
    pub(crate) moves: Vec<MoveFigures>,
}

impl MoveTable {
    pub(super) fn of(trials: &MoveTrials, confidence: Confidence) -> Self {
        let merit = |it: &MoveFigures| (it.worth.estimate, it.points.map_or(0.0, |it| it.estimate));
        let moves = trials.moves.iter().filter_map(|sums| MoveFigures::of(sums, confidence));
        let moves = moves.sorted_by(|a, b| {
            let (a, b) = (merit(a), merit(b));
            b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1))
        });
        Self {
            decisions_tried: trials.decisions,
            distinct_moves: trials.distinct,
            moves: moves.collect(),
        }
    }
}
