//! The first page of a study of one game: what a designer would hand to a publisher.

mod rows;
mod targets;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::{Metric, Question};

use super::case::Case;
use super::source::Source;
use super::{findings, title, words};
use crate::chart::{BoardMap, Chart, Plot, Point};
use crate::document::{Section, Table, Text, text};
use crate::text::Unit;
use rows::{differ_in_seats, row_name};

/// The most variants that fit on the page.
const MAX_CASES: usize = 8;

/// `None` for a study of several titles or of many variants, or one that weighs them against each other.
pub(super) fn section(source: &Source) -> Result<Option<Section>> {
    let cases = source.entries.iter().flat_map(|entry| &entry.cases).take(MAX_CASES + 1);
    let cases = cases.sorted_by_key(|case| case.seats()).collect_vec();
    let is_one_game = cases.iter().all(|case| case.matchup.shares_title_with(cases[0].matchup));
    let describes =
        matches!(source.study.question, Question::Run | Question::Sweep | Question::Check { .. });
    if !(describes && is_one_game && (1..=MAX_CASES).contains(&cases.len())) {
        return Ok(None);
    }
    let mut section = Section::first_page("At a glance");
    findings::add_folder_warnings(&mut section, source);
    if let Some(spec) = source.title(cases[0]).filter(|spec| !spec.summary.is_empty()) {
        section
            .paragraph(text![Text::ticked(&words::short(spec.summary.trim_end_matches('.'))), "."]);
    }
    add_board(&mut section, source, &cases)?;
    add_shares(&mut section, &cases);
    targets::add(&mut section, source, &cases);
    Ok(Some(section))
}

fn add_board(section: &mut Section, source: &Source, cases: &[&Case]) -> Result<()> {
    let board = match source.inspector.board(cases[0].figures().matchup)? {
        None => title::implied_board(source, cases[0])?,
        Some(board) => board.is_drawable().then(|| {
            let chart = Chart::new("board", "The board", Plot::Board(BoardMap::at_start(&board)));
            let which = (cases.len() > 1).then(|| format!(": {}", row_name(cases[0], cases)));
            (chart, format!("As a game starts{}.", which.unwrap_or_default()).into())
        }),
    };
    if let Some((chart, caption)) = board {
        section.chart(chart, caption);
    }
    Ok(())
}

fn add_shares(section: &mut Section, cases: &[&Case]) {
    let seats = cases.iter().map(|case| case.seats()).max().unwrap_or(0);
    let seat_names = (1..=seats).map(|seat| format!("Seat {seat}")).collect_vec();
    let columns = seat_names.iter().map(String::as_str).chain(["Rounds", "Drawn", "Unfinished"]);
    let first_column = if differ_in_seats(cases) { "Players" } else { "Variant" };
    let mut table = Table::new(&[first_column], &columns.collect_vec());
    let (mut widest, mut has_exact) = (0.0_f64, false);
    for case in cases {
        let shares = (0..seats).map(|seat| match seat < case.seats() {
            true => case.point(&Metric::Score(seat)),
            false => Point::default(),
        });
        let shares = shares.collect_vec();
        for score in shares.iter().filter(|it| it.exact.is_none()).filter_map(|it| it.sampled) {
            widest = widest.max(score.high - score.estimate).max(score.estimate - score.low);
        }
        has_exact |= shares[0].exact.is_some();
        let shares = shares.into_iter().map(|share| cell(Unit::Percent, share));
        let rounds = cell(Unit::Plain, case.point(&Metric::MeanRounds));
        let rates = [Metric::DrawRate, Metric::UnfinishedRate].map(|metric| {
            let rate = case.point(&metric);
            let is_met = rate.sampled.is_some_and(|it| it.estimate > 0.0);
            if is_met { cell(Unit::Percent, rate) } else { String::new() }
        });
        table.row([row_name(case, cases)].into_iter().chain(shares).chain([rounds]).chain(rates));
    }
    section.table(table);
    let bots = match cases.iter().map(|case| words::bots(&case.matchup.bots)).all_equal() {
        true => words::with_bots(cases[cases.len() - 1]),
        false => "With each variant's own bots".into(),
    };
    let margin = words::margin(100.0 * widest);
    let accuracy = match (widest > 0.0, has_exact) {
        (false, false) => String::new(),
        (false, true) => " The shares are exact.".to_owned(),
        (true, false) => format!(" The shares are known to within {margin} points."),
        (true, true) => format!(" The shares are exact, or known to within {margin} points."),
    };
    section.paragraph(text![
        bots,
        ": each seat's share of the finished games, with a draw shared equally, and their mean \
         length in rounds.",
        accuracy,
    ]);
}

/// The exact figure if it is known, and otherwise the estimate, to at most one decimal.
fn cell(unit: Unit, point: Point) -> String {
    match (point.exact, point.sampled) {
        (Some(exact), _) => unit.fixed(exact, 1),
        (None, Some(it)) => unit.fixed(it.estimate, unit.decimals(it.low, it.high).min(1)),
        (None, None) => String::new(),
    }
}
