//! What `solve --json` prints.

use ludometer_sim::Start;
use ludometer_sim::solver::{Omission, Solution};
use serde_json::{Value, json};

pub(crate) fn json(variant: &str, start: &Start, solution: &Solution) -> Value {
    let (perfect, random_play) = (solution.perfect.as_ref(), solution.random_play.as_ref());
    let mut document = json!(start);
    document["variant"] = variant.into();
    document["perfect"] = json!(perfect.ok().map(|play| json!({
        "value": play.value,
        "score": play.score,
        "starter_score": play.starter_score,
        "points": play.points,
        "to_move": play.to_move.number(),
        "best_moves": play.best_moves,
    })));
    document["random_play"] = json!(random_play.ok());
    // Why each part that is null is so.
    document["omitted"] = json!({
        "perfect": perfect.err().map(Omission::to_string),
        "random_play": random_play.err().map(Omission::to_string),
    });
    document
}
