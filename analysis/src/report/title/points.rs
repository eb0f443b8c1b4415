//! The points that the seats make.

use ludometer_sim::study::Metric;

use super::seating::Seating;
use crate::chart::{Histogram, Plot, Stack, colour};
use crate::document::{Section, Table};
use crate::report::words;
use crate::text::{Unit, count, counted};

pub(super) fn add(section: &mut Section, seating: &Seating) {
    let figures = seating.figures;
    let Some(points) = &figures.points else { return };
    let is_solo = figures.totals.seats() == 1;
    section.subheading(seating.heading("Points"));
    if points.games < figures.totals.games {
        section.paragraph(format!(
            "These figures are from the {} of {} that ended with points.",
            count(points.games),
            counted(figures.totals.games, "game")
        ));
    }

    let mut table = Table::new(&["Measure"], &["Points", "Exact points"]);
    let mean = |it| Unit::Plain.with_interval(it);
    let name = if is_solo { "Mean" } else { "Mean for a seat" };
    let exact = words::exact(Unit::Plain, figures.exact_metric(&Metric::MeanPoints));
    table.row([name.to_owned(), mean(points.mean), exact]);
    let mut row = |name: &str, figure| table.row([name.to_owned(), figure, String::new()]);
    if let holders @ [_, _, ..] = &figures.points_by_holder()[..] {
        holders.iter().for_each(|&(seats, it)| row(&format!("Mean for {seats}"), mean(it)));
    }
    if let Some(sd) = points.sd {
        row("Standard deviation", Unit::Plain.value(sd, points.mean.low, points.mean.high));
    }
    for (name, value) in
        [("Lowest", points.min), ("Median", points.median), ("Highest", points.max)]
    {
        row(name, Unit::Plain.exact(value));
    }
    if let Some(margin) = points.margin {
        row("Mean margin", mean(margin));
    }
    section.table(table);
    if points.margin.is_some() {
        section.paragraph(match figures.sides().has_teams() {
            true => "The margin is the highest seat's lead over the best seat of another team.",
            false => "The margin is the highest seat's lead over the next.",
        });
    }

    if points.min == points.max {
        return;
    }
    if points.min.abs().max(points.max.abs()) > Histogram::MAX_VALUE {
        return section.paragraph("These points are too large for a histogram.");
    }
    let (noun, caption) = match is_solo {
        true => ("game", "Each bar is a share of the games that ended with points."),
        false => ("seat", "Each seat's points count once in every game that ended with points."),
    };
    let (label, counts) = (format!("{noun}s"), points.counts.clone());
    let whole = (noun, counts.iter().map(|it| it.1).sum());
    let stacks = vec![Stack { label, colour: colour::SERIES[0], counts }];
    let histogram = Histogram { unit: "points", whole, round: None, stacks, exact: Vec::new() };
    section.chart(seating.chart("Points", Plot::Histogram(histogram)), caption);
}
