//! The first page's table: who wins, with how many points, and after how long.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use crate::chart::Point;
use crate::document::{Section, Table, text};
use crate::figures::Figures;
use crate::report::case::{Case, each};
use crate::report::words::{self, differ_in_seats, row_name};
use crate::text::{Unit, capitalised, side_noun};

pub(super) fn add(section: &mut Section, cases: &[&Case]) {
    let first_column = if differ_in_seats(cases) { "Players" } else { "Variant" };
    let mut table =
        Table::default().words(first_column, cases.iter().map(|it| row_name(it, cases)));
    let has_win_rate = cases.iter().any(|case| case.has_win_rate());
    let contested = cases.iter().filter(|case| case.has_rivals());
    let sides = contested.flat_map(|case| case.sides().iter()).unique();
    let mut shares = Vec::new();
    // No side stands for the win rate.
    for side in has_win_rate.then_some(None).into_iter().chain(sides.map(Some)) {
        let share = |case: &Case| match side {
            None => (!case.has_rivals()).then(|| case.first_score()),
            Some(side) if !(case.has_rivals() && case.sides().iter().contains(&side)) => None,
            Some(side) => Some(case.point(&Metric::Score(side.first()?.index()))),
        };
        shares.extend(cases.iter().filter_map(|case| share(case)));
        let cells = each(cases, |case| cell(Unit::Percent, share(case)?, case.is_cut_short()));
        table = table.figures(&side.map_or("Win rate".to_owned(), capitalised), cells);
    }
    let points = each(cases, |case| match case.point(&Metric::MeanPoints) {
        Point { sampled: Some(_), .. } if case.is_cut_short() => Some("unknown".to_owned()),
        mean => cell(Unit::Plain, mean, false),
    });
    let rounds =
        each(cases, |it| cell(Unit::Plain, it.point(&Metric::MeanRounds), it.is_cut_short()));
    let rates = |metric: Metric| {
        let is_met = |rate: &Point| rate.sampled.is_some_and(|it| it.estimate > 0.0);
        each(cases, |case| cell(Unit::Percent, Some(case.point(&metric)).filter(is_met)?, false))
    };
    let table = table.figures("Points", points).figures("Rounds", rounds);
    let table = table.figures("Drawn", rates(Metric::DrawRate));
    section.table(table.figures("Unfinished", rates(Metric::UnfinishedRate)));

    let accuracy = match cases.iter().any(|case| case.is_cut_short()) {
        true => " A range holds however the unfinished games would end.".to_owned(),
        false => accuracy(&shares),
    };
    section.paragraph(text![capitalised(legend(cases)), ".", accuracy]);
}

/// What the columns hold.
fn legend(cases: &[&Case]) -> String {
    let all = || cases.iter().flat_map(|case| case.rotations);
    let draw = match all().any(|it| it.totals.leaders_draws() + it.joint_wins() > 0) {
        true => "first place shared equally by those who reach it",
        false => "a draw shared equally",
    };
    let scores = format!("each {}'s share of the games, with {draw}", side_noun(all()));

    let parts = [
        (all().any(Figures::has_win_rate), "the share of the games that were won"),
        (all().any(Figures::has_rivals), &scores),
        (all().any(|it| it.points.is_some()), "a player's mean points"),
    ];
    let parts = parts.iter().filter(|it| it.0).map(|it| it.1);
    parts.chain(["the mean length in rounds"]).join("; ")
}

/// How well the `shares` are known.
fn accuracy(shares: &[Point]) -> String {
    let sampled = shares.iter().filter(|it| it.exact.is_none()).filter_map(|it| it.sampled);
    let widest =
        sampled.map(|it| (it.high - it.estimate).max(it.estimate - it.low)).fold(0.0, f64::max);
    let within = format!("known to within {} percentage points", words::margin(100.0 * widest));
    match (widest > 0.0, shares.iter().any(|it| it.exact.is_some())) {
        (false, false) => String::new(),
        (false, true) => " The shares are exact.".to_owned(),
        (true, false) => format!(" The shares are {within}."),
        (true, true) => format!(" The shares are exact, or {within}."),
    }
}

/// The exact figure if it is known, and otherwise the estimate, to at most one decimal.
/// One that `is_open`, since many games went unfinished, is given as a range.
fn cell(unit: Unit, point: Point, is_open: bool) -> Option<String> {
    Some(match (point.exact, point.sampled) {
        (_, Some(it)) if is_open => unit.brief(it, true),
        (Some(exact), _) => unit.fixed(exact, 1),
        (None, Some(it)) => unit.fixed(it.estimate, unit.decimals(it.low, it.high).min(1)),
        (None, None) => return None,
    })
}
