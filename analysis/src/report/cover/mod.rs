//! The first page of a study of one game: what a designer would hand to a publisher.

mod judgement;
mod shares;
mod skilled;
mod targets;
mod topics;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::study::Question;

use super::case::Case;
use super::source::Source;
use super::words::row_name;
use super::{findings, title};
use crate::answers::Answer;
use crate::answers::ladder::rungs;
use crate::chart::{BoardMap, Chart, Plot};
use crate::document::{Section, Text, text};

/// The most variants that fit on the page, and the most of a game's summary.
const MAX_CASES: usize = 8;
const MAX_SUMMARY_COLUMNS: usize = 300;

/// `None` for a study of several titles or of many variants, or one that weighs them against each other.
pub(super) fn section(source: &Source) -> Result<Option<Section>> {
    let cases = cases(source);
    let is_one_game = cases.iter().all(|case| case.matchup.shares_title_with(cases[0].matchup));
    if !(is_one_game && (1..=MAX_CASES).contains(&cases.len())) {
        return Ok(None);
    }
    let mut section = Section::first_page("At a glance");
    findings::add_folder_warnings(&mut section, source);
    section.paragraph(source.title(cases[0]).and_then(|spec| summary(&spec.summary)));
    let results = targets::judge(source, &cases);
    let judgements = targets::judgement(&results).into_iter().chain(topics::of(source, &cases));
    skilled::add_bots(&mut section, &cases);
    judgement::add(&mut section, judgements);
    skilled::add_caution(&mut section, source, &cases)?;
    add_board(&mut section, source, &cases)?;
    shares::add(&mut section, &cases);
    targets::add(&mut section, &results, &cases);
    Ok(Some(section))
}

/// A ladder's game is that of its strongest bot.
fn cases<'s>(source: &'s Source) -> Vec<&'s Case<'s>> {
    let all = source.entries.iter().flat_map(|entry| &entry.cases);
    match (&source.study.question, &source.summary.answer) {
        (_, Some(Answer::Ladder(ladder))) => {
            let top = rungs(&ladder.ratings).pop().and_then(|it| ladder.ratings[it].self_play);
            all.filter(|case| Some(case.figures().matchup) == top).collect()
        }
        (Question::Run | Question::Sweep | Question::Check { .. }, _) => {
            all.take(MAX_CASES + 1).sorted_by_key(|case| case.seats()).collect()
        }
        _ => Vec::new(),
    }
}

/// As a sentence, which is cut after a word if it is too long.
fn summary(whole: &str) -> Option<Text> {
    let lines = textwrap::wrap(whole.trim_end_matches('.'), MAX_SUMMARY_COLUMNS);
    let first = lines.first().filter(|line| !line.is_empty())?;
    Some(text![Text::ticked(first), if lines.len() > 1 { " …" } else { "." }])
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
