//! A section for each grid: how the figures move with the options or the bots.

mod answer;
mod bots;
mod contrast;

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::Metric;

use super::case::{Case, GroupFigures};
use super::part::Part;
use super::source::Source;
use super::terms::Measure;
use super::{findings, layout, rules, title, words};
use crate::chart::{Axis, Chart, Plot, Point};
use crate::document::{Section, Table, Text, code, text};
use crate::stats::Estimate;
use crate::text::{count, counted};

const MAX_GRIDS: usize = 12;
/// A grid of more cells has only its notable ones in a table.
const MAX_ROWS: usize = 16;

/// `drawn_already` are the groups whose first seat's score another section shows and sums up.
pub(super) fn part(source: &Source, drawn_already: &BTreeSet<usize>) -> Result<Part> {
    let grids: Vec<&GroupFigures> = source.grids().collect();
    let described = source.described();
    let mut part = Part::default();
    for (place, entry) in grids.iter().take(MAX_GRIDS).enumerate() {
        let measures = measures(entry);
        let answer = answer::sentences(source, entry, &measures)?;
        let is_drawn = drawn_already.contains(&entry.place);
        let label = words::short(&entry.group.label);
        let kind = (is_drawn || grids.len() < source.entries.len()).then_some("Grid: ");
        let mut section = Section::new(text![kind, &label]);
        if grids.len() == 1 && !is_drawn {
            part.findings.extend(answer);
        } else {
            let finding = text![&label, ": ", answer.first().cloned()];
            part.findings.extend((!is_drawn).then_some(finding));
            section.paragraph(Text::joined(answer, " "));
        }
        section.paragraph(plan(entry));
        let undrawn =
            measures.iter().filter(|&it| !(is_drawn && it.metric == Metric::FirstMoveAdvantage));
        undrawn.for_each(|measure| add_charts(&mut section, source, entry, measure));
        section.table(table(entry, &shown(entry, &measures, MAX_ROWS), &measures));
        findings::add_skipped(&mut section, &entry.group.skipped);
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
    part.leave_out(grids.len().saturating_sub(MAX_GRIDS), "grid");
    Ok(part)
}

/// The findings of a grid, and a table of up to `max_rows` if it is to have one.
pub(super) fn for_terminal(
    source: &Source,
    entry: &GroupFigures,
    max_rows: Option<usize>,
) -> Result<Section> {
    let measures = measures(entry);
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
    let (fewest, most) =
        entry.cases.iter().map(Case::games).minmax().into_option().unwrap_or_default();
    let games = (fewest < most)
        .then(|| count(fewest))
        .into_iter()
        .chain([counted(most, "game")])
        .join(" to ");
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
    let is_flat = points.iter().filter_map(|it| it.sampled).map(|it| it.estimate).all_equal();
    if is_flat && !is_chief(entry, measure) {
        return;
    }
    let level = source.level();
    let caption = if entry.axes().len() == 1 {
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

    section.chart(chart(entry, measure, &measure.wording.heading(), |it| it), caption);
    // A map of estimates has no room to mark the exact values.
    if points.iter().any(|it| it.exact.is_some())
        && entry.axes().len() > 1
        && is_chief(entry, measure)
    {
        let exact =
            |it: Point| Point { sampled: it.exact.map(|it| Estimate::around(it, 0.0)), ..it };
        let chart = chart(entry, measure, &format!("Exact {}", measure.wording.name), exact);
        section.chart(chart, "The same grid, worked out from the rules for random play.");
    }
}

/// Every cell of a grid of up to `max_rows`, or a larger one's extremes, of fairness too.
fn shown<'e>(entry: &'e GroupFigures, measures: &[Measure], max_rows: usize) -> Vec<&'e Case<'e>> {
    if entry.cases.len() <= max_rows {
        return entry.cases.iter().collect();
    }
    let fairness = Measure::new(Metric::Imbalance, &entry.figures());
    let notable = measures.iter().chain([&fairness]).flat_map(|measure| {
        let is_telling = |it: &&Case| measure.metric != Metric::Imbalance || !it.is_mirror_match();
        let cases = entry.cases.iter().filter(is_telling);
        let known = cases.filter_map(|it| Some((it, it.measured(measure).sampled?.estimate)));
        let ends = known.minmax_by(|a, b| a.1.total_cmp(&b.1)).into_option();
        ends.into_iter().flat_map(|(low, high)| [low.0, high.0])
    });
    let number = |case: &&Case| case.figures().matchup;
    notable.sorted_by_key(number).unique_by(number).collect()
}

fn table(entry: &GroupFigures, cases: &[&Case], measures: &[Measure]) -> Table {
    let heading = if cases.len() == entry.cases.len() { "Cell" } else { "Extreme cell" };
    let table = Table::default().words(heading, cases.iter().map(|it| code(layout::settings(it))));
    measures.iter().fold(table, |table, measure| {
        let cell =
            |case: &&Case| measure.wording.level.with_interval(case.measured(measure).sampled);
        table.figures(&measure.wording.label(), cases.iter().map(cell))
    })
}

/// The metric that the user chose, or else those that have something to show in `entry`.
fn measures(entry: &GroupFigures) -> Vec<Measure> {
    use Metric::{DrawRate, UnfinishedRate};
    let all = entry.figures();
    let measure = |metric| Measure::new(metric, &all);
    if let Some(chosen) = &entry.group.metric {
        return vec![measure(chosen.clone())];
    }
    let shows = |measure: &Measure| {
        let is_rate = matches!(measure.metric, DrawRate | UnfinishedRate);
        let mut sampled = entry.cases.iter().filter_map(|case| case.measured(measure).sampled);
        sampled.any(|it| !is_rate || it.estimate > 0.0)
    };
    let rates = [DrawRate, UnfinishedRate].map(measure);
    answer::usual(entry).into_iter().chain(rates).filter(shows).collect()
}

/// The value at which neither side is favoured.
fn even(entry: &GroupFigures, measure: &Measure) -> Option<f64> {
    match measure.metric {
        Metric::BotScore(_) => {
            Some(entry.cases.iter().find(|it| it.has_rivals())?.sides().fair_share())
        }
        Metric::FirstMoveAdvantage => Some(0.0),
        _ => None,
    }
}

/// A curve for one axis, and heat maps for more, of what `point` makes of each cell's figure.
fn chart(entry: &GroupFigures, measure: &Measure, topic: &str, point: fn(Point) -> Point) -> Chart {
    let cell = |index: usize| point(entry.cases[index].measured(measure)).into();
    let grid = layout::grid(entry, Axis::of(&measure.wording), even(entry, measure), cell);
    let (label, played) = (words::short(&entry.group.label), words::played_by(entry));
    Chart::new(format!("{topic} {label}"), format!("{topic}: {label}{played}"), Plot::Grid(grid))
}
