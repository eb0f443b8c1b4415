//! Warnings that both a summary and a check give.

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_rules::text::quoted;
use ludometer_sim::study::{Metric, Study};

use super::Unit;

/// Says that an assumed `limit` draws this `share` of the games.
pub(crate) fn assumed_limit(limit: &str, share: f64) -> String {
    format!(
        "{} of the games were drawn under `{limit}`. That rule is an assumption, and not in the \
         printed rules; `compare` another limit to see how much the figures depend on it",
        Unit::Percent.fixed(share, 0),
    )
}

/// Tells of each tally that `study` names and that is not among those `seen`, as if it were misspelt.
pub(crate) fn unseen_tallies<'n>(
    study: &Study,
    seen: impl Iterator<Item = &'n str>,
) -> impl Iterator<Item = String> {
    let seen: BTreeSet<&str> = seen.collect();
    let others = if seen.is_empty() {
        "none".to_owned()
    } else {
        seen.iter().map(|it| quoted(it)).join(", ")
    };
    let named: BTreeSet<_> = study.named_metrics(&study.groups).filter_map(Metric::tally).collect();
    let unseen = named.into_iter().filter(move |name| !seen.contains(name));
    unseen.map(move |name| {
        format!("no game counted {}, so it is taken as 0; the tallies are: {others}", quoted(name))
    })
}
