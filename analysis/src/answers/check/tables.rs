//! A check's differences and targets, as tables.

use itertools::Itertools;
use ludometer_sim::study::check::{CheckResult, MatchupResult, MetricResult, TargetResult};

use super::words;
use crate::answers::phrases::{left_out, plus_or_minus};
use crate::document::{Section, Table};
use crate::text::{UNDEFINED, Unit, Wording};

/// The most matchups that get rows in a table of all.
const MAX_LISTED: usize = 50;

/// Empty tables for differences and for targets, which start with the columns of `names`.
fn blank(names: &[&str]) -> [Table; 2] {
    let table = |words: [&str; 2], figures| Table::new(&[names, &words].concat(), figures);
    [
        table(["Figure", "Verdict"], &["Baseline", "Now", "Difference", "Tolerance"]),
        table(["Target", "Verdict"], &["Now"]),
    ]
}

/// The tables of one `matchup`.
pub(super) fn of_matchup(matchup: &MatchupResult) -> [Table; 2] {
    let [mut differences, mut targets] = blank(&[]);
    matchup.differences.iter().for_each(|it| differences.row(difference_cells(it)));
    matchup.targets.iter().for_each(|it| targets.row(target_cells(it)));
    [differences, targets]
}

/// Adds the tables of all the matchups, each with its legend.
pub(in crate::answers) fn add_tables(section: &mut Section, result: &CheckResult, level: &str) {
    let [mut differences, mut targets] = blank(&["Matchup"]);
    let listed = words::worst_first(result).take(MAX_LISTED).collect_vec();
    for matchup in &listed {
        let named = |cells: &[String]| [&[words::name(matchup)], cells].concat();
        matchup.differences.iter().for_each(|it| differences.row(named(&difference_cells(it))));
        matchup.targets.iter().for_each(|it| targets.row(named(&target_cells(it))));
        if matchup.differences.is_empty() && matchup.targets.is_empty() {
            differences.row([&words::name(matchup), "every move and roll", matchup.verdict.word()]);
        }
    }
    let rest = left_out(result.matchups.len() - listed.len(), "matchup").unwrap_or_default();
    let ending = format!("The intervals hold all together at {level} confidence. {rest}");
    if listed.iter().any(|it| !it.differences.is_empty() || it.targets.is_empty()) {
        section.table(differences);
        section.paragraph(format!(
            "A difference is the figure now less that in {}, in percentage points or in its own unit. \
             A matchup whose games are unchanged passes, however wide its intervals. {}",
            result.baseline,
            ending.trim_end()
        ));
    }
    if listed.iter().any(|it| !it.targets.is_empty()) {
        section.table(targets);
        section.paragraph(format!(
            "A target passes if its whole interval meets it, and fails if none of it does. {}",
            ending.trim_end()
        ));
    }
}

pub(super) fn difference_cells(result: &MetricResult) -> [String; 6] {
    let Wording { level, change, .. } = Wording::of(&result.metric);
    let figure = |value: Option<f64>| match (value, result.difference) {
        (Some(value), Some(it)) if it.low < it.high => level.value(value, it.low, it.high),
        (Some(value), _) => level.exact(value),
        (None, _) => UNDEFINED.to_owned(),
    };
    let [was, now, difference] = match result.exact {
        Some(it) => [
            level.exact(it.baseline),
            level.exact(it.now),
            format!("{} (exact)", change.exact(it.now - it.baseline)),
        ],
        None => {
            [figure(result.baseline), figure(result.now), change.with_interval(result.difference)]
        }
    };
    let tolerance = plus_or_minus(change, result.tolerance);
    [result.metric.to_string(), result.verdict.word().to_owned(), was, now, difference, tolerance]
}

pub(super) fn target_cells(result: &TargetResult) -> [String; 3] {
    let level = Wording::of(&result.require.metric).level;
    // A limit is written as a share, so a figure in points must say that it is.
    let unit = if matches!(level, Unit::Points | Unit::Distance) { " points" } else { "" };
    let now = match (result.exact, result.value) {
        (Some(exact), _) => format!("{}{unit} (exact)", level.exact(exact)),
        (None, Some(it)) if !unit.is_empty() => level.amount(it, "points"),
        (None, value) => level.with_interval(value),
    };
    [result.require.to_string(), result.verdict.word().to_owned(), now]
}
