//! A matchup's differences and targets, as tables.

use ludometer_sim::study::check::{MatchupResult, MetricResult, TargetResult};

use crate::answers::Listing;
use crate::answers::phrases::{plus_or_minus, with_interval};
use crate::text::Wording;

/// The columns of words in a table of differences, and the columns of numbers that follow them.
pub(super) const DIFFERENCE_COLUMNS: [&[&str]; 2] =
    [&["figure", "verdict"], &["baseline", "now", "difference", "tolerance"]];
/// Those of a table of targets.
pub(super) const TARGET_COLUMNS: [&[&str]; 2] = [&["target", "verdict"], &["now"]];

/// The tables of `matchup`, which have no legends. One without a row is left out.
pub fn tables(matchup: &MatchupResult) -> impl Iterator<Item = Listing> {
    let differences = matchup.differences.iter().map(|it| difference_cells(it).into()).collect();
    let targets = matchup.targets.iter().map(|it| target_cells(it).into()).collect();
    let tables = [(DIFFERENCE_COLUMNS, differences), (TARGET_COLUMNS, targets)];
    let tables =
        tables.map(|([words, numbers], rows)| Listing { rows, ..Listing::new(words, numbers, "") });
    tables.into_iter().filter(|table| !table.rows.is_empty())
}

pub(super) fn difference_cells(result: &MetricResult) -> [String; 6] {
    let Wording { level, change, .. } = Wording::of(&result.metric);
    let figure = |value: Option<f64>| match (value, result.difference) {
        (Some(value), Some(it)) if it.low < it.high => level.value(value, it.low, it.high),
        (Some(value), _) => level.exact(value),
        (None, _) => "-".to_owned(),
    };
    let [was, now, difference] = match result.exact {
        Some(it) => [
            level.exact(it.baseline),
            level.exact(it.now),
            format!("{} (exact)", change.exact(it.now - it.baseline)),
        ],
        None => {
            [figure(result.baseline), figure(result.now), with_interval(change, result.difference)]
        }
    };
    let tolerance = plus_or_minus(change, result.tolerance);
    [result.metric.to_string(), result.verdict.word().to_owned(), was, now, difference, tolerance]
}

pub(super) fn target_cells(result: &TargetResult) -> [String; 3] {
    let Wording { level, noun, .. } = Wording::of(&result.require.metric);
    let now = match result.exact {
        Some(exact) => format!("{} (exact)", level.exact(exact)),
        None => with_interval(level, result.value),
    };
    // A limit is written as a share, so a figure in points must say that it is.
    let is_in_points = noun == "points" && !now.contains('%') && now != "-";
    let now = if is_in_points { now.replacen(" (", " points (", 1) } else { now };
    [result.require.to_string(), result.verdict.word().to_owned(), now]
}
