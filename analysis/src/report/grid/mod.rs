//! A section for each grid: how the figures move with the options or the bots.

mod answer;
mod charts;

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::Metric;

use super::case::{Case, GroupFigures};
use super::part::Part;
use super::source::Source;
use super::{layout, rules, skipped, title, words};
use crate::document::{Section, Table, Text, code, strong, text};
use crate::stats::{Estimate, ROUNDING};
use crate::text::{Wording, count, counted};
use answer::{Found, extremes, fairest};

const MAX_GRIDS: usize = 12;
/// The most grids whose answers are among the findings.
const MAX_FINDINGS: usize = 4;
/// A grid of more cells has only its notable ones in a table.
const MAX_ROWS: usize = 16;

/// `drawn_already` are the groups whose first seat's score another section shows and sums up.
pub(super) fn part(source: &Source, drawn_already: &BTreeSet<usize>) -> Result<Part> {
    let grids: Vec<&GroupFigures> = source.grids().collect();
    let described = source.described();
    let mut part = Part::default();
    for (place, entry) in grids.iter().take(MAX_GRIDS).enumerate() {
        let metrics = charts::metrics(entry);
        let answer = answer::sentences(source, entry, &metrics);
        let is_drawn = drawn_already.contains(&entry.place);
        let label = words::short(&entry.group.label);
        let mut section = Section::new(if is_drawn || grids.len() < source.entries.len() {
            format!("Grid: {label}")
        } else {
            label.clone()
        });
        if grids.len() == 1 && !is_drawn {
            part.findings.extend(answer);
        } else {
            if !is_drawn && part.findings.len() < MAX_FINDINGS {
                let ends = answer.first().into_iter().chain(answer.last()).map(Text::unstressed);
                part.findings.push(text![
                    strong(format!("{label}.")),
                    " ",
                    Text::joined(ends, " ")
                ]);
            }
            section.paragraph(Text::joined(answer, " "));
        }
        section.paragraph(plan(entry));
        let undrawn = metrics.iter().filter(|&it| !(is_drawn && *it == Metric::FirstMoveAdvantage));
        undrawn.for_each(|metric| add_charts(&mut section, source, entry, metric));
        section.table(table(entry, &metrics));
        skipped::add(&mut section, entry.group);
        // No other section then looks inside the games.
        if source.entries.len() == 1 && source.summary.answer.is_none() && !is_drawn {
            title::add_inside(&mut section, source, entry.first())?;
        }

        let earlier = described.iter().chain(&grids[..place]);
        let mut earlier =
            earlier.filter(|it| it.first().matchup.shares_title_with(entry.first().matchup));
        rules::add(&mut section, source, entry.first(), earlier.next().map(|it| &*it.group.label));
        part.sections.push(section);
    }
    if let Some(more @ 1..) = grids.len().checked_sub(MAX_GRIDS) {
        let mut section = Section::new("The other grids");
        let left_out =
            format!("The report has no room for {}; see ", counted(more as u64, "more grid"));
        section.paragraph(text![left_out, code("summary.csv"), "."]);
        part.sections.push(section);
    }
    Ok(part)
}

/// What was varied, and how much was played.
fn plan(entry: &GroupFigures) -> Text {
    let keys = Text::listing(entry.axes().iter().map(|(_, axis)| &axis.key).unique().map(code));
    let games = entry.cases.iter().map(Case::games).minmax().into_option().unwrap_or_default();
    let games = match games {
        (fewest, most) if fewest == most => counted(most, "game"),
        (fewest, most) => format!("{} to {}", count(fewest), counted(most, "game")),
    };
    let rotated = match entry.cases.iter().any(|case| case.pooled.is_some()) {
        true => {
            " Scores are pooled over the rotations of the bots; other figures are for the seating given."
        }
        false => "",
    };
    let cells = count(entry.cases.len() as u64);
    text!["The grid varies ", keys, format!(" over {cells} cells, with {games} in each.{rotated}")]
}

/// Whether `metric` is what the grid is chiefly read for.
fn is_chief(entry: &GroupFigures, metric: &Metric) -> bool {
    entry.group.metric.is_some() || matches!(metric, Metric::FirstMoveAdvantage | Metric::Imbalance)
}

fn add_charts(section: &mut Section, source: &Source, entry: &GroupFigures, metric: &Metric) {
    let points: Vec<_> = entry.cases.iter().map(|case| case.point(metric)).collect();
    let level = source.level();
    let mut caption = if entry.axes().len() == 1 {
        format!("Estimates with their {level} intervals.")
    } else {
        let widest = points
            .iter()
            .filter_map(|it| it.sampled)
            .map(|it| it.high - it.low)
            .fold(0.0, f64::max);
        let (scale, noun) = (if metric.is_share() { 50.0 } else { 0.5 }, Wording::of(metric).noun);
        let margin = words::margin(widest * scale);
        format!("The widest {level} interval reaches {margin} {noun} each way.")
    };
    // Rounding must not count against an interval of no width.
    let holds =
        |it: Estimate, exact: f64| (it.low - ROUNDING..=it.high + ROUNDING).contains(&exact);
    let checks: Vec<bool> =
        points.iter().filter_map(|it| Some(holds(it.sampled?, it.exact?))).collect();
    if !checks.is_empty() {
        let held = count(checks.iter().filter(|&&holds| holds).count() as u64);
        let known = counted(checks.len() as u64, "cell");
        caption += &format!(
            " The exact value is known in {known}, and lies within the interval in {held}."
        );
    }
    section.chart(charts::sampled(entry, metric), caption);
    if let Some(chart) = charts::exact(entry, metric).filter(|_| is_chief(entry, metric)) {
        section.chart(chart, "The same grid, worked out from the rules for random play.");
    }
}

/// Every cell of a small grid, or the fairest and the extremes of a large one.
fn table(entry: &GroupFigures, metrics: &[Metric]) -> Table {
    let is_small = entry.cases.len() <= MAX_ROWS;
    let cases: Vec<&Case> = if is_small {
        entry.cases.iter().collect()
    } else {
        let ends = metrics.iter().filter_map(|metric| extremes(entry, metric));
        let notable = ends.flat_map(<[Found; 2]>::from).chain(fairest(entry)).map(|(case, _)| case);
        let number = |case: &&Case| case.figures().matchup;
        notable.sorted_by_key(number).unique_by(number).collect()
    };
    let names: Vec<String> = metrics.iter().map(|it| charts::axis(it).label).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut table =
        Table::new(&[if is_small { "Cell" } else { "Extreme or fairest cell" }], &names);
    for case in cases {
        let figures = metrics
            .iter()
            .map(|it| words::figure(charts::axis(it).unit, case.point(it).sampled).into());
        table.row([code(layout::settings(case))].into_iter().chain(figures));
    }
    table
}
