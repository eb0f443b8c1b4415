//! What `solve --json` prints.

use ludometer_sim::Start;
use ludometer_sim::solver::{Omission, Solution};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub(crate) struct Solved<'a> {
    variant: String,
    #[serde(flatten)]
    start: &'a Start,
    #[serde(flatten)]
    parts: Value,
}

impl<'a> Solved<'a> {
    pub(crate) fn new(variant: String, start: &'a Start, solution: &Solution) -> Self {
        let (perfect, random_play) = (solution.perfect.as_ref(), solution.random_play.as_ref());
        let parts = json!({
            "perfect": perfect.ok().map(|play| json!({
                "value": play.value,
                "score": play.score,
                "starter_score": play.starter_score,
                "points": play.points,
                "to_move": play.to_move.number(),
                "best_moves": play.best_moves,
            })),
            "random_play": random_play.ok(),
            // Why each part that is null is so.
            "omitted": {
                "perfect": perfect.err().map(Omission::to_string),
                "random_play": random_play.err().map(Omission::to_string),
            },
        });
        Self { variant, start, parts }
    }
}
