//! Limits on a metric: where it must lie, and how far it may move.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use ludometer_rules::text::quoted;
use ludometer_rules::{Seat, Sides};

use super::{Metric, Quantile};
use crate::{Error, Result, bail};

/// A bound on one metric. `Display` gives its canonical spelling, which is how it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    /// What is bounded.
    pub metric: Metric,
    /// One of [`SIGNS`].
    sign: &'static str,
    /// The value that it is held against.
    pub bound: f64,
}

/// Each comes before any that it starts with.
const SIGNS: [&str; 4] = ["<=", ">=", "<", ">"];

impl Requirement {
    /// That `metric` be no more than `bound`.
    pub fn at_most(metric: Metric, bound: f64) -> Self {
        Self { metric, sign: "<=", bound }
    }

    /// Whether it is met by the values below its bound, rather than those above.
    pub fn is_upper(&self) -> bool {
        self.sign.starts_with('<')
    }

    /// Whether `value` meets it.
    pub fn allows(&self, value: f64) -> bool {
        let is_within = if self.is_upper() { value < self.bound } else { value > self.bound };
        is_within || value == self.bound && self.sign.ends_with('=')
    }
}

/// Reads limits, of which one text may hold several between commas, into their canonical order.
pub fn parse_requirements(texts: &[impl AsRef<str>]) -> Result<Vec<Requirement>> {
    let limits = texts.iter().flat_map(|list| list.as_ref().split(','));
    let limits: Vec<Requirement> = limits.map(str::parse).collect::<Result<_>>()?;
    Ok(limits.into_iter().sorted_by_key(Requirement::to_string).dedup().collect())
}

impl FromStr for Requirement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = SIGNS.into_iter().find_map(|it| Some((it, text.split_once(it)?)));
        let Some((sign, (name, bound))) = parts else {
            bail!(
                "{} is not a limit; write a metric, one of <=, >=, < and >, and a number, in quotes, as \
                 \"turns_p95<=60\"",
                quoted(text)
            );
        };
        let metric: Metric = name.trim().parse()?;
        let (range, remedy) = match (&metric, metric.length_unit()) {
            (Metric::FirstMoveAdvantage, _) => {
                (-1.0..=1.0, "a share from -1 to 1, as 0.01 for one percentage point".to_owned())
            }
            (_, Some(unit)) => (0.0..=f64::from(u32::MAX), format!("a number of {}", unit.noun())),
            (Metric::Tally(_), _) => (f64::MIN..=f64::MAX, "an amount a game".to_owned()),
            (Metric::MeanPoints, _) => (f64::MIN..=f64::MAX, "a number of points".to_owned()),
            _ => (0.0..=1.0, "a share from 0 to 1, as 0.1 for 10%".to_owned()),
        };
        match bound.trim().parse().ok().filter(|bound| range.contains(bound)) {
            Some(bound) => Ok(Self { metric, sign, bound }),
            None => bail!("{metric} cannot be limited to {}; give {remedy}", quoted(bound.trim())),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.metric, self.sign, self.bound)
    }
}

serde_plain::derive_serialize_from_display!(Requirement);
serde_plain::derive_deserialize_from_fromstr!(Requirement, "a limit, as turns_p95<=60");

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
