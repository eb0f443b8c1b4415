//! A check's differences and targets, as tables.

use itertools::Itertools;
use ludometer_sim::study::check::{CheckResult, MatchupResult, MetricResult, TargetResult};

use super::words;
use crate::document::{Section, Table};
use crate::text::{UNDEFINED, Wording, left_out};

/// The most matchups that get rows in a table of all.
const MAX_LISTED: usize = 50;

/// The differences and the targets of `matchups`, with a column that names them if they `are_named`.
pub(super) fn tables(matchups: &[&MatchupResult], are_named: bool) -> [Table; 2] {
    let figures = ["Baseline", "Now", "Difference", "Tolerance"];
    let mut differences = Table::new(&["Matchup", "Figure", "Verdict"], &figures);
    let mut targets = Table::new(&["Matchup", "Target", "Verdict"], &["Now"]);
    for matchup in matchups {
        let name = if are_named { words::name(matchup) } else { String::new() };
        let named = |cells: &[String]| [std::slice::from_ref(&name), cells].concat();
        matchup.differences.iter().for_each(|it| differences.row(named(&difference_cells(it))));
        matchup.targets.iter().for_each(|it| targets.row(named(&target_cells(it))));
        if are_named && matchup.differences.is_empty() && matchup.targets.is_empty() {
            differences.row([&name, "every move and roll", &matchup.verdict.to_string()]);
        }
    }
    [differences, targets]
}

/// Adds the tables of all the matchups, each with its legend.
pub(in crate::answers) fn add_tables(section: &mut Section, result: &CheckResult, level: &str) {
    let listed = words::worst_first(result).take(MAX_LISTED).collect_vec();
    let [differences, targets] = tables(&listed, true);
    let rest = left_out(result.matchups.len() - listed.len(), "matchup", "summary.json");
    if listed.iter().any(|it| !it.differences.is_empty() || it.targets.is_empty()) {
        section.table(differences);
        section.paragraph(format!(
            "A difference is the figure now less that in {}. A matchup whose games are unchanged \
             passes, however wide its intervals.",
            result.baseline
        ));
    }
    if listed.iter().any(|it| !it.targets.is_empty()) {
        section.table(targets);
        section
            .paragraph("A target passes if its whole interval meets it, and fails if none does.");
    }
    section.paragraph(
        format!("The intervals hold all together at {level} confidence. {rest}").trim_end(),
    );
}

pub(super) fn difference_cells(result: &MetricResult) -> [String; 6] {
    let wording @ Wording { level, change, .. } = Wording::of(&result.metric);
    let figure = |value: Option<f64>| match (value, result.difference) {
        (Some(value), Some(it)) if it.low < it.high => level.value(value, it.low, it.high),
        (Some(value), _) => level.exact(value),
        (None, _) => UNDEFINED.to_owned(),
    };
    let [was, now, difference] = match result.exact {
        Some(it) => [
            level.exact(it.baseline),
            level.exact(it.now),
            format!("{}{} (exact)", change.exact(it.now - it.baseline), wording.suffix()),
        ],
        None => {
            [figure(result.baseline), figure(result.now), wording.difference(result.difference)]
        }
    };
    let unit = if level.is_points() { " (% points)" } else { "" };
    let (metric, tolerance) =
        (format!("{}{unit}", result.metric), wording.tolerance(result.tolerance));
    [metric, result.verdict.to_string(), was, now, difference, tolerance]
}

pub(super) fn target_cells(result: &TargetResult) -> [String; 3] {
    let level = Wording::of(&result.require.metric).level;
    // A limit is written as a share, so a figure in points must say that it is.
    let unit = if level.is_points() { " points" } else { "" };
    let now = match (result.exact, result.value) {
        (Some(exact), _) => format!("{}{unit} (exact)", level.exact(exact)),
        (None, Some(it)) if !unit.is_empty() => level.amount(it, "points"),
        (None, value) => level.with_interval(value),
    };
    [result.require.to_string(), result.verdict.to_string(), now]
}
