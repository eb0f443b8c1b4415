//! What `solve --json` prints.

use ludometer_sim::Start;
use ludometer_sim::solver::{Omission, RandomPlay, Solution, Value};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Document<'a> {
    variant: String,
    #[serde(flatten)]
    start: &'a Start,
    perfect: Option<Perfect<'a>>,
    random_play: Option<&'a RandomPlay>,
    /// Why each part that is null is so.
    omitted: Omitted,
}

#[derive(Serialize)]
struct Perfect<'a> {
    value: Option<Value>,
    score: f64,
    starter_score: Option<f64>,
    points: Option<f64>,
    to_move: u8,
    best_moves: &'a [String],
}

#[derive(Serialize)]
struct Omitted {
    perfect: Option<String>,
    random_play: Option<String>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(variant: String, start: &'a Start, solution: &'a Solution) -> Self {
        let (perfect, random_play) = (solution.perfect.as_ref(), solution.random_play.as_ref());
        Self {
            variant,
            start,
            perfect: perfect.ok().map(|play| Perfect {
                value: play.value,
                score: play.score,
                starter_score: play.starter_score,
                points: play.points,
                to_move: play.to_move.number(),
                best_moves: &play.best_moves,
            }),
            random_play: random_play.ok(),
            omitted: Omitted {
                perfect: perfect.err().map(Omission::to_string),
                random_play: random_play.err().map(Omission::to_string),
            },
        }
    }
}
