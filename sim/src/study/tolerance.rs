//! How far a metric may move before it matters.

use std::collections::BTreeMap;

use ludometer_rules::text::quoted;
use ludometer_rules::{Seat, Sides};

use super::{Metric, Quantile};
use crate::{Result, bail};

/// For each metric that has one, the largest change that does not matter.
pub type Tolerances = BTreeMap<Metric, f64>;

/// Reads the metric called `name`, and its tolerance from `text`.
pub fn parse_tolerance(name: &str, text: &str) -> Result<(Metric, f64)> {
    let metric = Metric::named(name.trim())?;
    if matches!(metric.quantile(), Some(Quantile::Min | Quantile::Max)) {
        bail!(
            "{metric} is one game's length, which has no interval, so it takes no tolerance; use \
             a percentile such as turns_p99, or set a limit on it with `require`"
        );
    }
    let (most, remedy) = match metric.length_unit() {
        Some(unit) => (f64::MAX, format!("a number of {}, 0 or more", unit.noun())),
        None if metric == Metric::MeanPoints => {
            (f64::MAX, "a number of points, 0 or more".to_owned())
        }
        None if !metric.is_share() => (f64::MAX, "an amount a game, 0 or more".to_owned()),
        None => (1.0, "a share from 0 to 1, as 0.01 for one percentage point".to_owned()),
    };
    match text.trim().parse().ok().filter(|number| (0.0..=most).contains(number)) {
        Some(tolerance) => Ok((metric, tolerance)),
        None => bail!("the tolerance of {metric} cannot be {}; give {remedy}", quoted(text)),
    }
}

/// `tolerances` for a game between these `sides`: `scores` gives way to each side that has none.
pub fn tolerances_by_side(tolerances: &Tolerances, sides: Sides) -> Tolerances {
    let mut spelled = tolerances.clone();
    if let Some(tolerance) = spelled.remove(&Metric::Scores) {
        let is_named = |seat: Seat| tolerances.contains_key(&Metric::Score(seat.index()));
        for captain in sides.captains().filter(|&it| !sides.of(it).iter().any(is_named)) {
            spelled.insert(Metric::Score(captain.index()), tolerance);
        }
    }
    spelled
}
