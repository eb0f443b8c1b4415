//! A bound that a metric must meet, as `turns_p95<=60`.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use ludometer_rules::text::quoted;

use super::Metric;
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

    /// How far `value` is beyond its bound, on a scale that limits on any metric share.
    pub fn excess(&self, value: f64) -> f64 {
        let beyond = if self.is_upper() { value - self.bound } else { self.bound - value };
        let is_scaled = self.metric.is_share() || self.bound == 0.0;
        beyond.max(0.0) / if is_scaled { 1.0 } else { self.bound.abs() }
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
        // The last sign counts, since an item's text may hold one.
        let (name, rest) = text.split_at(text.rfind(['<', '>']).unwrap_or(0));
        let parts = SIGNS.into_iter().find_map(|it| Some((it, rest.strip_prefix(it)?)));
        let Some((sign, bound)) = parts else {
            bail!(
                "{} is not a limit; write a metric, one of <=, >=, < and >, and a number, in quotes, as \
                 \"turns_p95<=60\"",
                quoted(text)
            );
        };
        let metric = Metric::limited(name.trim(), sign.starts_with('<'))?;
        match metric.read_value(bound) {
            Ok(bound) => Ok(Self { metric, sign, bound }),
            Err(remedy) => {
                bail!("{metric} cannot be limited to {}; give {remedy}", quoted(bound.trim()))
            }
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
