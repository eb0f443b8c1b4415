//! All the entries of one cell, side by side.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use super::case::{Case, GroupFigures};
use super::lean::Lean;
use super::part::Part;
use super::source::Source;
use super::words;
use crate::answers::Answer;
use crate::chart::{Chart, Forest, Plot};
use crate::document::{Section, Table, Text, code, strong, text};
use crate::stats::Estimate;
use crate::text::{Unit, count};

const MAX_ROWS: usize = 100;
/// How many names a sentence lists.
const MAX_NAMED: usize = 6;

pub(super) fn part(source: &Source) -> Part {
    let cases: Vec<&Case> = source.singles().map(GroupFigures::first).collect();
    // A ladder's own section sets its bots side by side.
    if cases.len() < 2 || matches!(source.summary.answer, Some(Answer::Ladder(_))) {
        return Part::default();
    }
    let mut section = Section::new("Overview");
    let by_advantage = ranked(&cases, |case| case.advantage().sampled);
    if !by_advantage.is_empty() {
        let usual = words::bots(&cases[0].matchup.bots).words();
        let label = |case: &Case| match (case.label(), words::bots(&case.matchup.bots).words()) {
            (label, bots) if bots == usual || label.contains(&bots) => label.to_owned(),
            (label, bots) => format!("{label} ({bots})"),
        };
        let rows = by_advantage.iter().map(|(case, _)| (label(case), case.advantage()));
        let is_uniform = cases.iter().map(|case| words::bots(&case.matchup.bots)).all_equal();
        let others = if is_uniform { "" } else { " where no other bot is named" };
        let title = format!("First-move advantage, played by {usual}{others}");
        let (axis, rows) = (words::advantage_axis(), rows.collect());
        let forest = Forest { axis, rows, reference: Some(0.0), tolerance: None };
        section.chart(
            Chart::new("first-move-advantage", title, Plot::Forest(forest)),
            format!(
                "Seat 1's score less an equal share, with {} intervals, some of which are narrower \
                 than their dots. Right of the line, moving first helps.",
                source.level()
            ),
        );
    }
    section.table(table(&cases[..cases.len().min(MAX_ROWS)]));
    if cases.iter().any(|case| case.pooled.is_some()) {
        section.paragraph(
            "Where bots rotate, the advantage is pooled over the rotations, and the other figures \
             are for the seating shown.",
        );
    }
    if cases.len() > MAX_ROWS {
        let shown =
            format!("The table has the first {MAX_ROWS} of {} rows; ", count(cases.len() as u64));
        section.paragraph(text![shown, code("summary.csv"), " has them all."]);
    }

    let findings = uneven_tables(source, &cases).into_iter().chain(fairness(source, &by_advantage));
    let findings = findings.chain(draws(&cases));
    let findings = findings.chain(lengths(&cases)).chain([players(&cases)]).collect();
    Part { findings, sections: vec![section] }
}

type Ranked<'c> = Vec<(&'c Case<'c>, Estimate)>;

/// The cases that have a `figure`, highest first.
fn ranked<'c>(cases: &[&'c Case<'c>], figure: impl Fn(&Case) -> Option<Estimate>) -> Ranked<'c> {
    let known = cases.iter().filter_map(|&case| Some((case, figure(case)?)));
    known.sorted_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate)).collect()
}

fn table(cases: &[&Case]) -> Table {
    let figures =
        ["Games", "Scores by seat", "Advantage (points)", "Draws", "Unfinished", "Mean turns"];
    let mut table = Table::new(&["Game", "Bots"], &figures);
    let any_unfinished = cases.iter().any(|case| case.figures().totals.unfinished > 0);
    let any_table = cases.iter().any(|case| case.seats() > 2);
    for case in cases {
        let brief =
            |unit, it: Option<Estimate>| it.map_or("n/a".into(), |it| words::value(unit, it));
        let rate = |it: Option<Estimate>| match it {
            Some(it) if it.estimate == 0.0 => "none".to_owned(),
            _ => brief(Unit::Percent, it),
        };
        table.row([
            words::short(case.label()).into(),
            words::bots(&case.matchup.bots),
            count(case.games()).into(),
            if any_table {
                case.scores().iter().map(|&it| brief(Unit::Percent, it)).join(", ").into()
            } else {
                Text::default()
            },
            words::figure(Unit::Points, case.advantage().sampled).into(),
            rate(case.figures().draw_rate).into(),
            if any_unfinished {
                rate(case.figures().unfinished_rate).into()
            } else {
                Text::default()
            },
            brief(Unit::Plain, case.figures().mean_turns).into(),
        ]);
    }
    table
}

fn named(unit: Unit, (case, estimate): &(&Case, Estimate)) -> String {
    format!("{} ({})", words::name(case.label()), words::value(unit, *estimate))
}

/// Among three seats or more, the first may have its share while others do not.
fn uneven_tables(source: &Source, cases: &[&Case]) -> Option<Text> {
    let uneven = ranked(cases, |case| {
        let leans = source.leans(case).filter(|_| case.seats() > 2)?;
        let is_uneven = leans.iter().any(|lean| matches!(lean, Lean::Ahead | Lean::Behind));
        case.point(&Metric::Imbalance).sampled.filter(|_| is_uneven)
    });
    let names = words::some_of(uneven.iter().map(|it| named(Unit::Distance, it)), MAX_NAMED);
    let start = " among three or more, with some seat this many points from an equal share: ";
    (!uneven.is_empty()).then(|| text![strong("The seats are uneven"), start, names, "."])
}

fn fairness(source: &Source, by_advantage: &Ranked) -> Vec<Text> {
    let leaning = |leans: &[Lean]| -> Ranked {
        let has_one = |case| source.lean(case).is_some_and(|lean| leans.contains(&lean));
        by_advantage.iter().filter(|(case, _)| has_one(case)).copied().collect()
    };
    let share = |some: &Ranked| {
        format!(" in {} of {}", count(some.len() as u64), count(source.single_count as u64))
    };
    let behind = leaning(&[Lean::Behind]).into_iter().rev().collect();

    let mut findings = Vec::new();
    for (verdict, cases) in
        [("Seat 1 is ahead", leaning(&[Lean::Ahead])), ("Seat 1 is behind", behind)]
    {
        if !cases.is_empty() {
            let names = words::some_of(cases.iter().map(|it| named(Unit::Points, it)), MAX_NAMED);
            findings.push(text![
                strong(verdict),
                share(&cases),
                ", by these percentage points: ",
                names,
                "."
            ]);
        }
    }
    let unsettled = leaning(&[Lean::Unsettled]);
    if !unsettled.is_empty() {
        let names = words::some_of(unsettled.iter().map(|it| words::name(it.0.label())), MAX_NAMED);
        findings.push(text![strong("Too many games went unfinished"), " to judge ", names, "."]);
    }
    let unclear = leaning(&[Lean::Chance, Lean::Unseen]);
    if let Some(reach) = unclear.iter().map(|(_, it)| it.high.max(-it.low)).reduce(f64::max) {
        let names = words::some_of(unclear.iter().map(|it| words::name(it.0.label())), MAX_NAMED);
        let ending =
            format!(". The intervals allow up to {} points.", words::margin(reach * 100.0));
        findings.push(text![
            strong("No clear first-move advantage shows"),
            share(&unclear),
            ": ",
            names,
            ending
        ]);
    }
    findings
}

fn draws(cases: &[&Case]) -> Option<Text> {
    let drawn = ranked(cases, |case| case.figures().draw_rate.filter(|it| it.estimate > 0.0));
    let names = words::some_of(drawn.iter().map(|it| named(Unit::Percent, it)), MAX_NAMED);
    (!drawn.is_empty()).then(|| text![strong("Draws"), " occur in ", names, "."])
}

fn lengths(cases: &[&Case]) -> Option<Text> {
    let [longest, .., shortest] = &ranked(cases, |case| case.figures().mean_turns)[..] else {
        return None;
    };
    let end = |(case, it): &(&Case, Estimate)| {
        format!("{} in {}", words::quantity(Unit::Plain, *it, "turns"), words::name(case.label()))
    };
    Some(text![strong("Mean length"), format!(" runs from {} to {}.", end(shortest), end(longest))])
}

/// Who played, since no figure means much without that.
fn players(cases: &[&Case]) -> Text {
    let usual = words::bots(&cases[0].matchup.bots);
    let others = cases.iter().map(|case| (case, words::bots(&case.matchup.bots)));
    let others: Vec<_> = others.filter(|(_, bots)| *bots != usual).collect();
    let who = match others.len() {
        0 => text![" are ", usual, " throughout"],
        1..=3 if 2 * others.len() < cases.len() => {
            let each = others
                .into_iter()
                .map(|(case, bots)| text![bots, " in ", words::name(case.label())]);
            text![" are ", usual, ", but for ", Text::listing(each)]
        }
        _ => " differ, and the overview names them".into(),
    };
    text![strong("The bots"), who, ". Other players may find another balance."]
}
