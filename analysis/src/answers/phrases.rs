//! Phrases that the answers share.

use itertools::Itertools;
use ludometer_rules::Sides;

use crate::text::{counted, listed};

/// Who plays with whom: `3 seats`, `a single side of 2 seats` or `the teams 1+3 and 2+4`.
pub(super) fn lineup(sides: Sides) -> String {
    let seats = counted(sides.seats() as u64, "seat");
    match sides.has_teams() {
        false => seats,
        true if sides.is_single() => format!("a single side of {seats}"),
        true => {
            let teams = sides.iter().map(|team| team.iter().join("+"));
            format!("the teams {}", whole_phrase(teams))
        }
    }
}

/// The first few of `items` as a phrase: `a, b and c`, or `a, b, c, d, e and 3 more`.
pub(super) fn phrase(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items.into_iter().map(|it| it.to_string()), 5).collect()
}

/// All of `items` as a phrase.
pub(super) fn whole_phrase(items: impl IntoIterator<Item = String>) -> String {
    listed(items, usize::MAX).collect()
}
