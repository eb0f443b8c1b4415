//! One bot's place on a ladder.

use itertools::Itertools;
use serde::Serialize;

use crate::stats::{Elo, Estimate};
use crate::text::Unit;

/// One bot's place on the ladder.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rating {
    /// The bot.
    pub(crate) bot: String,
    /// What labels call it.
    #[serde(skip)]
    pub(crate) label: String,
    /// Its lead over the first bot; `None` if no chain of finished games links the two.
    pub(crate) elo: Option<Elo>,
    /// The share of its finished games that it won, if the game has a single side.
    pub(crate) win_rate: Option<Estimate>,
    /// Its mean points, if that side makes any.
    pub(crate) points: Option<Estimate>,
    /// The matchup in which it plays itself.
    pub(crate) self_play: Option<usize>,
    /// Its score against a table of each bot, over all sides; `None` for itself, or a bot not met.
    pub(crate) against: Vec<Option<Estimate>>,
    /// Of its decisions against itself in which some move loses value, the share that kept it.
    /// `None` if the game cannot be solved, or no such decision came up.
    pub(crate) accuracy: Option<Estimate>,
    /// Its nodes, if it is `expert`, and the ladder's experts differ in nothing else.
    #[serde(skip)]
    pub(crate) budget: Option<u32>,
    /// What it is ranked by, and what breaks a tie.
    #[serde(skip)]
    pub(super) skill: [f64; 2],
}

/// The places of the bots, from the weakest up. Those without a rating come first.
pub(crate) fn by_skill(ratings: &[Rating]) -> Vec<usize> {
    let order =
        |[a, tie_a]: [f64; 2], [b, tie_b]: [f64; 2]| a.total_cmp(&b).then(tie_a.total_cmp(&tie_b));
    (0..ratings.len()).sorted_by(|&a, &b| order(ratings[a].skill, ratings[b].skill)).collect()
}

/// As [`by_skill`], but those with budgets go by them, since chance may swap two near-perfect bots.
pub(crate) fn rungs(ratings: &[Rating]) -> Vec<usize> {
    let (order, budget) = (by_skill(ratings), |place: &usize| ratings[*place].budget);
    let mut by_budget =
        order.iter().copied().filter(|it| budget(it).is_some()).sorted_by_key(budget);
    order.iter().map(|it| budget(it).and_then(|_| by_budget.next()).unwrap_or(*it)).collect()
}

/// A rating with its interval, or as much of that as the games give.
pub(super) fn spelled(unit: Unit, elo: Option<Elo>) -> String {
    match elo {
        None => "-".to_owned(),
        Some(Elo { estimate, low: Some(low), high: Some(high) }) => {
            unit.with_interval(Estimate { estimate, low, high })
        }
        Some(Elo { low: Some(low), .. }) => format!("at least {}", unit.fixed(low.floor(), 0)),
        Some(Elo { high: Some(high), .. }) => format!("at most {}", unit.fixed(high.ceil(), 0)),
        Some(_) => "unknown".to_owned(),
    }
}
