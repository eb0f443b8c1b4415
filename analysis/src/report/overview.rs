//! All the entries of one cell, side by side.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use super::case::{Case, GroupFigures, each};
use super::lean::Lean;
use super::part::Part;
use super::source::Source;
use super::terms::{self, Party};
use super::words;
use crate::answers::Answer;
use crate::chart::{Axis, Chart, Plot};
use crate::document::{Section, Table, Text, strong, text};
use crate::figures::Figures;
use crate::stats::Estimate;
use crate::text::{Unit, Wording, capitalised, count, left_out, side_noun};

const MAX_ROWS: usize = 100;
/// How many names a sentence lists.
const MAX_NAMED: usize = 3;

/// None if there is nothing to set side by side. A ladder's own section does that for its bots.
fn cases<'s>(source: &'s Source) -> Vec<&'s Case<'s>> {
    let has_overview =
        source.single_count > 1 && !matches!(source.summary.answer, Some(Answer::Ladder(_)));
    source.singles().map(GroupFigures::first).filter(|_| has_overview).collect()
}

pub(super) fn part(source: &Source) -> Part {
    let cases = cases(source);
    if cases.is_empty() {
        return Part::default();
    }
    let mut section = Section::new("Overview");
    // Without an answer, the charts open the findings.
    if source.summary.answer.is_some() {
        add_charts(&mut section, source);
    }
    add_table(&mut section, &cases, MAX_ROWS, table);
    Part { findings: findings(source, &cases), sections: vec![section] }
}

pub(super) fn add_charts(section: &mut Section, source: &Source) {
    let cases = cases(source);
    let (level, by_advantage) = (source.level(), ranked(&cases, |case| case.advantage().sampled));
    if !by_advantage.is_empty() {
        let caption = format!(
            "{} less an equal share, with {level} intervals, some of which are narrower than their \
             dots. Right of the line, moving first helps.",
            capitalised(Party::moving_first(figures(&cases)).score()),
        );
        section
            .chart(chart(&by_advantage, &cases, &Metric::FirstMoveAdvantage, Some(0.0)), caption);
    }
    if let shown @ [_, _, ..] = &by_win_rate(&cases)[..] {
        let caption = format!("The share of finished games that were won, with {level} intervals.");
        section.chart(chart(shown, &cases, &Metric::Score(0), None), caption);
    }
}

/// Adds a `table` of the first so many `cases`, and what to know in reading it.
pub(super) fn add_table(
    section: &mut Section,
    cases: &[&Case],
    max_rows: usize,
    table: fn(&[&Case]) -> Table,
) {
    section.table(table(&cases[..cases.len().min(max_rows)]));
    let score = Party::moving_first(figures(cases)).score();
    let advantage = format!("The advantage is {score} less an equal share.");
    let pooled = "Where bots rotate, who wins is pooled over the rotations, and the other \
                  figures are for the seating shown.";
    let legend = [
        (figures(cases).any(Figures::has_rivals), &*advantage),
        (cases.iter().any(|it| it.pooled.is_some()), pooled),
    ];
    section.paragraph(legend.iter().filter(|it| it.0).map(|it| it.1).join(" "));
    section.paragraph(left_out(cases.len().saturating_sub(max_rows), "row", "summary.csv"));
}

/// What sets several `cases` apart.
pub(super) fn findings(source: &Source, cases: &[&Case]) -> Vec<Text> {
    let points =
        |case: &Case| Some(case.figures().points.as_ref()?.mean).filter(|_| !case.is_cut_short());
    let draws = |case: &Case| case.figures().draw_rate.filter(|it| it.estimate > 0.0);
    let listing = |topic: &str, link: &str, unit, cases: Ranked| {
        (!cases.is_empty()).then(|| text![strong(topic), link, named(unit, &cases), "."])
    };
    let others = [
        listing("Win rates", ": ", Unit::Percent, by_win_rate(cases)),
        listing("Mean points", " for a seat: ", Unit::Plain, ranked(cases, points)),
        listing("Draws", " occur in ", Unit::Percent, ranked(cases, draws)),
        lengths(cases),
    ];
    let findings = uneven_tables(source, cases).into_iter().chain(fairness(source, cases));
    let mut findings = findings.chain(others.into_iter().flatten());
    // No figure means much without the bots.
    let bots = words::distinct(cases.iter().map(|case| words::bots(case.matchup)));
    findings
        .next()
        .map(|first| text![first, " The bots are ", bots, "."])
        .into_iter()
        .chain(findings)
        .collect()
}

type Ranked<'c> = Vec<(&'c Case<'c>, Estimate)>;

/// The cases that have a `figure`, highest first.
fn ranked<'c>(cases: &[&'c Case<'c>], figure: impl Fn(&Case) -> Option<Estimate>) -> Ranked<'c> {
    let known = cases.iter().filter_map(|&case| Some((case, figure(case)?)));
    known.sorted_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate)).collect()
}

fn figures<'c>(cases: &[&Case<'c>]) -> impl Iterator<Item = &'c Figures> {
    cases.iter().flat_map(|case| case.rotations)
}

/// A chart of `metric` in the `shown` cases. A row names its bots unless they are the first of `all`'s.
fn chart(shown: &[(&Case, Estimate)], all: &[&Case], metric: &Metric, line: Option<f64>) -> Chart {
    let wording = Wording::among(metric, shown[0].0.sides());
    let usual = words::bots(all[0].matchup).words();
    let label = |case: &Case| match (case.label(), words::bots(case.matchup).words()) {
        (label, bots) if bots == usual || label.contains(&bots) => label.to_owned(),
        (label, bots) => format!("{label} ({bots})"),
    };
    let is_uniform = all.iter().map(|case| words::bots(case.matchup)).all_equal();
    let others = if is_uniform { "" } else { " where no other bot is named" };
    let rows = shown.iter().map(|(case, _)| (label(case), case.point(metric))).collect();
    let title = format!("{}, played by {usual}{others}", wording.heading());
    Chart::new(&wording.name, title, Plot::forest(Axis::of(&wording), rows, line))
}

fn by_win_rate<'c>(cases: &[&'c Case<'c>]) -> Ranked<'c> {
    let shows_win_rate = terms::shows_win_rate(figures(cases));
    ranked(cases, |case| case.scores()[0].filter(|_| shows_win_rate(case.figures())))
}

pub(super) fn table(cases: &[&Case]) -> Table {
    let any = |is_so: fn(&Figures) -> bool| figures(cases).any(is_so);
    let (shows_win_rate, has_scores) =
        (terms::shows_win_rate(figures(cases)), any(Figures::needs_every_score));
    let win_rates = each(cases, |case| {
        shows_win_rate(case.figures()).then(|| Unit::Percent.with_interval(case.scores()[0]))
    });
    let scores = each(cases, |case| {
        let mut scores = case.side_scores().map(|it| Unit::Percent.brief(it, case.is_cut_short()));
        (has_scores && case.has_rivals()).then(|| scores.join(", "))
    });
    let advantages = each(cases, |case| {
        case.has_rivals().then(|| Unit::Points.with_interval(case.advantage().sampled))
    });
    let points = each(cases, |case| {
        let mean = case.figures().points.as_ref()?.mean;
        Some(Unit::Plain.rounded(Some(mean).filter(|_| !case.is_cut_short())))
    });
    let rates = |metric: Metric, is_shown: bool| {
        each(cases, |case| is_shown.then(|| Unit::Percent.rounded(case.figures().metric(&metric))))
    };
    let turns =
        cases.iter().map(|it| Unit::Plain.brief(it.figures().mean_turns, it.is_cut_short()));
    Table::default()
        .words("Game", cases.iter().map(|case| words::short(case.label())))
        .words("Bots", cases.iter().map(|case| words::bots(case.matchup)))
        .shared()
        .figures("Games", cases.iter().map(|case| count(case.games())))
        .shared()
        .figures("Win rate", win_rates)
        .figures(&format!("Scores by {}", side_noun(figures(cases))), scores)
        .figures("Advantage (% points)", advantages)
        .figures("Mean points", points)
        .figures("Draws", rates(Metric::DrawRate, any(|it| it.has_rivals() || it.totals.draws > 0)))
        .shared()
        .figures("Unfinished", rates(Metric::UnfinishedRate, any(|it| it.totals.unfinished > 0)))
        .figures("Mean turns", turns)
}

/// The first few of `cases`, each with its figure.
fn named(unit: Unit, cases: &Ranked) -> Text {
    let each = cases.iter().map(|&(case, it)| {
        format!("{} ({})", words::name(case.label()), unit.brief(it, case.is_cut_short()))
    });
    Text::some_of(each, MAX_NAMED)
}

/// The starter may have its share while some sides do not.
fn uneven_tables(source: &Source, cases: &[&Case]) -> Option<Text> {
    let uneven = ranked(cases, |case| {
        let leans = source.leans(case).filter(|_| case.needs_every_score())?;
        let is_uneven = leans.iter().any(|lean| matches!(lean, Lean::Ahead | Lean::Behind));
        case.point(&Metric::Imbalance).sampled.filter(|_| is_uneven)
    });
    let names = named(Unit::Distance, &uneven);
    let noun = side_noun(uneven.iter().flat_map(|it| it.0.rotations));
    let among =
        if uneven.iter().all(|it| it.0.sides().count() > 2) { " among three or more" } else { "" };
    let start =
        format!("{among}, with some {noun} this many percentage points from an equal share: ");
    (!uneven.is_empty())
        .then(|| text![strong(format!("The {noun}s are uneven")), start, names, "."])
}

fn fairness(source: &Source, cases: &[&Case]) -> Vec<Text> {
    let by_advantage = ranked(cases, |case| case.advantage().sampled);
    let contested = cases.iter().filter(|case| case.has_rivals()).count();
    let is = capitalised(Party::moving_first(figures(cases)).does("is", "are"));
    let leaning = |leans: &[Lean]| -> Ranked {
        let has_one = |case| source.lean(case).is_some_and(|lean| leans.contains(&lean));
        by_advantage.iter().filter(|(case, _)| has_one(case)).copied().collect()
    };
    let share =
        |some: &Ranked| format!(" in {} of {}", count(some.len() as u64), count(contested as u64));
    let behind = leaning(&[Lean::Behind]).into_iter().rev().collect();

    let mut findings = Vec::new();
    for (verdict, cases) in
        [(format!("{is} ahead"), leaning(&[Lean::Ahead])), (format!("{is} behind"), behind)]
    {
        if !cases.is_empty() {
            let link = share(&cases) + ", by these percentage points: ";
            findings.push(text![strong(verdict), link, named(Unit::Points, &cases), "."]);
        }
    }
    let unsettled = leaning(&[Lean::Unsettled]);
    if !unsettled.is_empty() {
        let names = Text::some_of(unsettled.iter().map(|it| words::name(it.0.label())), MAX_NAMED);
        findings.push(text![strong("Too many games went unfinished"), " to judge ", names, "."]);
    }
    let unclear = leaning(&[Lean::Chance, Lean::Unseen]);
    if let Some(reach) = unclear.iter().map(|(_, it)| it.high.max(-it.low)).reduce(f64::max) {
        let names = Text::some_of(unclear.iter().map(|it| words::name(it.0.label())), MAX_NAMED);
        let (verdict, reach) =
            ("No clear first-move advantage shows", words::margin(reach * 100.0));
        let ending = format!(". The intervals allow up to {reach} percentage points.");
        findings.push(text![strong(verdict), share(&unclear), ": ", names, ending]);
    }
    findings
}

fn lengths(cases: &[&Case]) -> Option<Text> {
    let [longest, .., shortest] =
        &ranked(cases, |case| case.figures().mean_turns.filter(|_| !case.is_cut_short()))[..]
    else {
        return None;
    };
    let end = |(case, it): &(&Case, Estimate)| {
        format!("{} in {}", Unit::Plain.quantity(*it, "turns"), words::name(case.label()))
    };
    Some(text![strong("Mean length"), format!(" runs from {} to {}.", end(shortest), end(longest))])
}
