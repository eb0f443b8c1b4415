//! The value that `tune` aims a metric at, as `score_1=0.6`.

use std::fmt;
use std::str::FromStr;

use ludometer_rules::text::quoted;

use super::Metric;
use crate::{Error, Result, bail};

/// A metric and the value that is wanted of it. `Display` gives its canonical spelling.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// What is aimed.
    pub metric: Metric,
    /// What it is to be.
    pub value: f64,
}

impl Target {
    /// Whether it asks for even sides, as the default does.
    pub fn is_fairness(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Target {
    fn default() -> Self {
        Self { metric: Metric::Imbalance, value: 0.0 }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.rsplit_once('=').filter(|(name, _)| !name.ends_with(['<', '>', '=']));
        let Some((name, value)) = parts else {
            bail!(
                "{} is not a target; write a metric, = and a number, as score_1=0.6, and give \
                 limits to --require",
                quoted(text)
            );
        };
        let metric: Metric = name.parse()?;
        match metric.read_value(value) {
            Ok(value) => Ok(Self { metric, value }),
            Err(remedy) => bail!("{metric} cannot be {}; give {remedy}", quoted(value.trim())),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.metric, self.value)
    }
}

serde_plain::derive_serialize_from_display!(Target);
serde_plain::derive_deserialize_from_fromstr!(Target, "a target, as score_1=0.6");
