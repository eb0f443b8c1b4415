//! The first page of a study of one game: what a designer would hand to a publisher.

mod shares;
mod targets;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::Question;

use super::case::Case;
use super::source::Source;
use super::words::{self, row_name};
use super::{findings, title};
use crate::chart::{BoardMap, Chart, Plot};
use crate::document::{Section, Text, text};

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
    shares::add(&mut section, &cases);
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
