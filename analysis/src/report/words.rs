//! Phrases that several sections share.

use itertools::Itertools;
use ludometer_rules::Seats;
use ludometer_sim::Start;
use ludometer_sim::study::{Matchup, shortened};

use super::case::{Case, GroupFigures};
use crate::document::{Text, code, text};
use crate::text::Unit;

/// How far an interval reaches, to a digit or two.
pub(super) fn margin(reach: f64) -> String {
    Unit::Plain.value(reach, -reach, reach)
}

/// An exact value for a table; nothing if it is unknown.
pub(super) fn exact(unit: Unit, value: Option<f64>) -> String {
    value.map(|value| unit.exact(value)).unwrap_or_default()
}

/// Who plays against whom: one name if all the bots are alike.
pub(super) fn bots(matchup: &Matchup) -> Text {
    let side = |side: Seats| {
        let bots = || side.iter().map(|seat| code(matchup.bot_label(&matchup.bots[seat.index()])));
        Text::joined(bots().take(if bots().all_equal() { 1 } else { side.len() }), " with ")
    };
    let sides = if matchup.has_different_bots() { usize::MAX } else { 1 };
    Text::joined(matchup.sides().iter().take(sides).map(side), " vs ")
}

/// The start of a sentence that says who played: ``With `random` bots``.
pub(super) fn with_bots(case: &Case) -> Text {
    let ending = match (case.matchup.has_different_bots(), case.pooled) {
        (true, Some(_)) if case.side_noun() == "team" => " playing for each team in turn",
        (true, Some(_)) => " taking each seat in turn",
        (true, None) => "",
        (false, _) if case.seats() == 1 => "",
        (false, _) => " bots",
    };
    // Partners are joined by "with" already.
    let has_partners = case.matchup.has_different_bots() && !case.has_rivals();
    text![if has_partners { "Played by " } else { "With " }, bots(case.matchup), ending]
}

/// Where games start, if not at the beginning: ``after `b2` ``.
pub(super) fn start(start: &Start) -> Text {
    let position = start.position.iter().map(|it| text!["from ", code(short(it))]);
    let after = start.after.iter().map(|it| text!["after ", code(short(it))]);
    Text::joined(position.chain(after), ", ")
}

/// A label within a sentence: in quotes if it is several words, which would run into the rest.
pub(super) fn name(label: &str) -> String {
    if label.contains(' ') { format!("“{}”", short(label)) } else { short(label) }
}

/// `text` without its middle, if it is longer than a sentence or a table has room for.
pub(super) fn short(text: &str) -> String {
    const MAX_CHARS: usize = 91;
    shortened(text, MAX_CHARS)
}

/// The different ones among `items`, as a phrase.
pub(super) fn distinct(items: impl Iterator<Item = impl Into<Text>>) -> Text {
    Text::some_of(items.map(Into::into).unique(), 4)
}

/// The bots, if they are the same in every cell.
pub(super) fn fixed_bots(entry: &GroupFigures) -> Option<Text> {
    entry.cases.iter().map(|case| bots(case.matchup)).all_equal_value().ok()
}

/// The end of a chart's title, which names those bots if there are such.
pub(super) fn played_by(entry: &GroupFigures) -> String {
    fixed_bots(entry).map(|bots| format!(", played by {}", bots.words())).unwrap_or_default()
}

/// Whether the numbers of players are enough to tell `cases` apart.
pub(super) fn differ_in_seats(cases: &[&Case]) -> bool {
    cases.iter().map(|case| case.seats()).all_unique()
}

/// What the first page calls `case`.
pub(super) fn row_name(case: &Case, cases: &[&Case]) -> String {
    match case.seats() {
        _ if !differ_in_seats(cases) => short(case.label()),
        1 => "1 player".to_owned(),
        seats => format!("{seats} players"),
    }
}
