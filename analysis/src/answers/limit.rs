//! Holding a figure against a limit, which `tune` and `check` both do.

use ludometer_sim::study::check::Verdict;
use ludometer_sim::study::{Matchup, Metric, Requirement};
use ludometer_sim::{Error, Result};

use crate::stats::{Bounds, ROUNDING};
use crate::text::counted;

/// Passes if every value within `bounds` meets `limit`, and fails if none does.
pub(super) fn verdict(limit: &Requirement, bounds: Bounds) -> Verdict {
    match [bounds.low, bounds.high].map(|end| limit.allows(end)) {
        [true, true] => Verdict::Pass,
        [false, false] => Verdict::Fail,
        _ => Verdict::Inconclusive,
    }
}

/// Exact `bounds`, with an end that only rounding keeps from the limit's own bound put on it.
pub(super) fn unrounded(limit: &Requirement, Bounds { low, high }: Bounds) -> Bounds {
    let [low, high] =
        [low, high].map(|it| if (it - limit.bound).abs() < ROUNDING { limit.bound } else { it });
    Bounds { low, high }
}

/// Refuses a limit on a metric that `matchup` does not have.
pub(super) fn check_applies(limit: &Requirement, matchup: &Matchup) -> Result<()> {
    lack(&limit.metric, matchup)
        .map_or(Ok(()), |why| Err(Error::input(format!("{why}; drop the limit {limit}"))))
}

/// Why the sides of `matchup` leave it without `metric`, if they do.
pub(super) fn lack(metric: &Metric, matchup: &Matchup) -> Option<String> {
    let players = match (matchup.bots.len(), metric) {
        _ if metric.exists_with(matchup.sides()) => return None,
        (1, _) => "one player".to_owned(),
        (seats, Metric::Score(_)) => counted(seats as u64, "player"),
        _ => "a single side, whose win rate is score_1".to_owned(),
    };
    Some(format!("{} has {players}, and so no {metric}", matchup.label))
}
