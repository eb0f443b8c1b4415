//! A section for each grid: how the figures move with the options or the bots.

mod answer;
mod charts;
mod contrast;

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::Metric;

use super::case::{Case, GroupFigures};
use super::part::Part;
use super::source::Source;
use super::terms::Measure;
use super::{layout, rules, skipped, title, words};
use crate::document::{Section, Table, Text, code, strong, text};
use crate::stats::{Estimate, ROUNDING};
use crate::text::{count, counted};
use answer::{extremes, fairest};
use contrast::Found;

const MAX_GRIDS: usize = 12;
/// A grid of more cells has only its notable ones in a table.
const MAX_ROWS: usize = 16;

/// `drawn_already` are the groups whose first seat's score another section shows and sums up.
pub(super) fn part(source: &Source, drawn_already: &BTreeSet<usize>) -> Result<Part> {
    let grids: Vec<&GroupFigures> = source.grids().collect();
    let described = source.described();
    let mut part = Part::default();
    for (place, entry) in grids.iter().take(MAX_GRIDS).enumerate() {
        let measures = charts::measures(entry);
        let answer = answer::sentences(source, entry, &measures)?;
        let is_drawn = drawn_already.contains(&entry.place);
        let label = words::short(&entry.group.label);
        let kind = (is_drawn || grids.len() < source.entries.len()).then_some("Grid: ");
        let mut section = Section::new(text![kind, &label]);
        if grids.len() == 1 && !is_drawn {
            part.findings.extend(answer);
        } else {
            let ends = answer.first().into_iter().chain(answer.last()).map(Text::unstressed);
            let finding = text![strong(format!("{label}.")), " ", Text::joined(ends, " ")];
            part.findings.extend((!is_drawn).then_some(finding));
            section.paragraph(Text::joined(answer, " "));
        }
        section.paragraph(plan(entry));
        let undrawn =
            measures.iter().filter(|&it| !(is_drawn && it.metric == Metric::FirstMoveAdvantage));
        undrawn.for_each(|measure| add_charts(&mut section, source, entry, measure));
        section.table(table(entry, &shown(entry, &measures, MAX_ROWS), &measures));
        skipped::add(&mut section, &entry.group.skipped);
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

/// The findings of a grid, and a table of up to `max_rows` if it is to have one.
pub(super) fn for_terminal(
    source: &Source,
    entry: &GroupFigures,
    max_rows: Option<usize>,
) -> Result<Section> {
    let measures = charts::measures(entry);
    let mut section = Section::new(words::short(&entry.group.label));
    section.list(answer::sentences(source, entry, &measures)?);
    if let Some(max_rows) = max_rows {
        let cases = shown(entry, &measures, max_rows);
        let numbers = cases.iter().map(|case| case.figures().matchup);
        section.table(table(entry, &cases, &measures).numbered(numbers));
        section.paragraph(plan(entry));
    }
    Ok(section)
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

/// Whether `measure` is what the grid is chiefly read for.
fn is_chief(entry: &GroupFigures, measure: &Measure) -> bool {
    entry.group.metric.is_some()
        || measure.is_win_rate
        || matches!(measure.metric, Metric::FirstMoveAdvantage | Metric::Imbalance)
}

fn add_charts(section: &mut Section, source: &Source, entry: &GroupFigures, measure: &Measure) {
    let points: Vec<_> = entry.cases.iter().map(|case| case.measured(measure)).collect();
    let level = source.level();
    let mut caption = if entry.axes().len() == 1 {
        format!("Estimates with their {level} intervals.")
    } else {
        let widest = points
            .iter()
            .filter_map(|it| it.sampled)
            .map(|it| it.high - it.low)
            .fold(0.0, f64::max);
        let (scale, noun) =
            (if measure.metric.is_share() { 50.0 } else { 0.5 }, measure.wording.noun);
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
    section.chart(charts::sampled(entry, measure), caption);
    if let Some(chart) = charts::exact(entry, measure).filter(|_| is_chief(entry, measure)) {
        section.chart(chart, "The same grid, worked out from the rules for random play.");
    }
}

/// Every cell of a grid of up to `max_rows`, or the fairest and the extremes of a larger one.
fn shown<'e>(entry: &'e GroupFigures, measures: &[Measure], max_rows: usize) -> Vec<&'e Case<'e>> {
    if entry.cases.len() <= max_rows {
        return entry.cases.iter().collect();
    }
    let ends = measures.iter().filter_map(|measure| extremes(entry, measure));
    let notable = ends.flat_map(<[Found; 2]>::from).chain(fairest(entry)).map(|(case, _)| case);
    let number = |case: &&Case| case.figures().matchup;
    notable.sorted_by_key(number).unique_by(number).collect()
}

fn table(entry: &GroupFigures, cases: &[&Case], measures: &[Measure]) -> Table {
    let heading = match (cases.len() == entry.cases.len(), fairest(entry)) {
        (true, _) => "Cell",
        (false, Some(_)) => "Extreme or fairest cell",
        (false, None) => "Extreme cell",
    };
    let table = Table::default().words(heading, cases.iter().map(|it| code(layout::settings(it))));
    measures.iter().fold(table, |table, measure| {
        let cell =
            |case: &&Case| measure.wording.level.with_interval(case.measured(measure).sampled);
        table.figures(&measure.wording.label(), cases.iter().map(cell))
    })
}
