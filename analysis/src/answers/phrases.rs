//! Phrases that the answers share.

use itertools::Itertools;
use ludometer_rules::Sides;

use crate::text::{Unit, counted};

/// How far a figure may move either way: `±0.5`.
pub(super) fn plus_or_minus(unit: Unit, most: f64) -> String {
    format!("±{}", unit.exact(most).trim_start_matches('+'))
}

/// Who plays with whom: `3 seats`, `a single side of 2 seats` or `the teams 1+3 and 2+4`.
pub(super) fn lineup(sides: Sides) -> String {
    let seats = counted(sides.seats() as u64, "seat");
    match sides.has_teams() {
        false => seats,
        true if sides.is_single() => format!("a single side of {seats}"),
        true => {
            let teams = sides.iter().map(|team| team.iter().join("+"));
            format!("the teams {}", whole_phrase(teams.collect()))
        }
    }
}

/// Where to find the `rest` of some things, if a list leaves any out.
pub(super) fn left_out(rest: usize, noun: &str) -> Option<String> {
    (rest > 0)
        .then(|| format!("summary.json has {}.", counted(rest as u64, &format!("more {noun}"))))
}

/// The first few of `items` as a phrase: `a, b and c`, or `a, b, c, d, e and 3 more`.
pub(super) fn phrase(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MAX_NAMED: usize = 5;
    let mut items = items.into_iter();
    let mut named: Vec<_> = items.by_ref().take(MAX_NAMED).map(|it| it.to_string()).collect();
    named.extend(Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
    whole_phrase(named)
}

/// All of `items` as a phrase.
pub(super) fn whole_phrase(items: Vec<String>) -> String {
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
