//! One bot's place on a ladder.

use itertools::Itertools;
use serde::Serialize;

use crate::stats::{Elo, Estimate};
use crate::text::Unit;

/// One bot's place on the ladder.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The bot.
    pub bot: String,
    /// Its lead over the first bot; `None` if no chain of finished games links the two.
    pub elo: Option<Elo>,
    /// The matchup in which it plays itself.
    pub self_play: Option<usize>,
    /// Its score against a table of each bot, over all seats; `None` against itself.
    pub against: Vec<Option<Estimate>>,
}

/// The places of the bots, from the weakest up. Those without a rating come first.
pub(crate) fn by_skill(ratings: &[Rating]) -> Vec<usize> {
    let elo = |&place: &usize| ratings[place].elo.map_or(f64::MIN, |it| it.estimate);
    (0..ratings.len()).sorted_by(|a, b| elo(a).total_cmp(&elo(b))).collect()
}

/// A rating with its interval, or as much of that as the games give.
pub(super) fn spelled(unit: Unit, elo: Option<Elo>) -> String {
    match elo {
        None => "-".to_owned(),
        Some(Elo { estimate, low: Some(low), high: Some(high) }) => {
            unit.with_interval(estimate, low, high)
        }
        Some(Elo { low: Some(low), .. }) => format!("at least {}", unit.fixed(low.floor(), 0)),
        Some(Elo { high: Some(high), .. }) => format!("at most {}", unit.fixed(high.ceil(), 0)),
        Some(_) => "unknown".to_owned(),
    }
}
