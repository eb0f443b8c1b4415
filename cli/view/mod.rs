//! Results as text for the terminal. It fits the terminal's width, and ignores the locale.

mod answer;
mod cells;
mod check;
mod grid;
mod matchups;
mod plan;
mod points;
pub(crate) mod solution;
mod summary;
mod table;
mod tallies;
pub(crate) mod titles;
mod transcript;

use console::Term;
use ludometer_analysis::stats::Estimate;
use ludometer_analysis::text::{Unit, visible};
use ludometer_sim::study::Matchup;

use crate::wrap;

pub(crate) use check::check;
pub(crate) use plan::Plan;
pub(crate) use summary::summary;
pub(crate) use table::TextTable;
pub(crate) use transcript::{Games, write_json_transcript, write_page, write_transcript};

/// A paragraph, wrapped, with `indent` before each line but the first, and a newline at its end.
pub(crate) fn wrapped(text: &str, indent: &str) -> String {
    wrap::paragraph(&visible(text), indent, &Term::stdout()) + "\n"
}

/// A title's caveat, as a paragraph.
fn note(caveat: &str) -> String {
    wrapped(&format!("Note: {caveat}"), "  ")
}

/// A figure to the digits that its interval supports, or a dash if it is undefined.
fn rounded(unit: Unit, figure: Option<Estimate>) -> String {
    brief(unit, figure, false)
}

/// That, or its range where it `is_open` because many games went unfinished.
fn brief(unit: Unit, figure: Option<Estimate>, is_open: bool) -> String {
    figure.map_or("-".to_owned(), |f| unit.brief(f.estimate, f.low, f.high, is_open))
}

/// A matchup's label and its bots, for neighbouring columns. The label does not name them again.
fn label_and_bots(matchup: &Matchup) -> [String; 2] {
    let (label, bots) = (&matchup.label, matchup.lineup());
    [label.strip_suffix(&format!(", {bots}")).unwrap_or(label).to_owned(), bots]
}
