//! The options of a board, gathered from wherever its file sets them.

use itertools::Itertools;
use ludometer_rules::board::{BoardOption, Row};
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{quoted, same_name, whole_number};

use super::words::{self, End, JumpKind};
use crate::study::input::{LineError, LineResult, refuse};

/// The options that a race's own words stand for, in a title that has them.
pub(super) const JUMPS: &str = "jumps";
pub(super) const SQUARES: &str = "squares";
pub(super) const MISS: &str = "miss";
pub(super) const AGAIN: &str = "again";
/// The usual keys that give the jumps of one kind.
const JUMPS_BY_KIND: [&str; 2] = ["ladders", "snakes"];
/// Few games miss more turns than this, so a greater number may be a square.
const USUAL_MISSED_TURNS: u64 = 3;
/// The most warnings that are told in full.
const MAX_WARNINGS: usize = 20;

pub(super) struct BoardDraft<'d> {
    declared: &'d [&'d Declaration],
    options: Vec<BoardOption>,
    warnings: Vec<LineError>,
}

impl<'d> BoardDraft<'d> {
    pub(super) fn new(declared: &'d [&'d Declaration]) -> Self {
        Self { declared, options: Vec::new(), warnings: Vec::new() }
    }

    pub(super) fn finish(mut self) -> (Vec<BoardOption>, Vec<LineError>) {
        self.warnings.sort_by_key(|warning| warning.line);
        if let Some(next) = self.warnings.get(MAX_WARNINGS) {
            let more = self.warnings.len() - MAX_WARNINGS;
            let last = LineError::at(next.line, format!("{more} more warnings start here"));
            self.warnings.splice(MAX_WARNINGS.., [last]);
        }
        (self.options, self.warnings)
    }

    /// The keys to offer in place of an unknown one.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'d str> {
        let by_kind = self.option(JUMPS).map(|_| JUMPS_BY_KIND);
        self.declared.iter().map(|option| option.name.as_str()).chain(by_kind.into_iter().flatten())
    }

    /// The option whose own name is `written`.
    pub(super) fn option(&self, written: &str) -> Option<&'d Declaration> {
        self.declared.iter().copied().find(|option| same_name(&option.name, written))
    }

    /// The option that `written` names in any words, and the kind of its jumps if the words say.
    pub(super) fn option_meant(
        &self,
        written: &str,
    ) -> Option<(&'d Declaration, Option<JumpKind>)> {
        if let Some(option) = self.option(written) {
            return Some((option, None));
        }
        let kind = words::kind_named(written);
        let key = match kind {
            Some(_) => JUMPS,
            None if words::names_size(written) => SQUARES,
            None if words::names_missed_turns(written) => MISS,
            None if words::names_extra_roll(written) => AGAIN,
            None => words::count_named(written)?,
        };
        Some((self.option(key)?, kind))
    }

    /// The option that `written` names in any words, unless that is the jumps.
    pub(super) fn other_option(&self, written: &str) -> Option<&'d Declaration> {
        self.option_meant(written).map(|(option, _)| option).filter(|option| option.name != JUMPS)
    }

    /// The list of pairs that a sheet's table fills, with the names of its two columns.
    pub(super) fn table(&self) -> Option<(&'d str, [&'static str; 2])> {
        self.declared.iter().find_map(|option| match option.kind {
            Kind::Pairs { columns } => Some((option.name.as_str(), columns)),
            _ => None,
        })
    }

    pub(super) fn get(&self, key: &str) -> Option<&BoardOption> {
        self.options.iter().find(|option| option.key == key)
    }

    /// The highest square that a jump touches, or 0.
    pub(super) fn highest_square(&self) -> u64 {
        let ends = self.get(JUMPS).into_iter().flat_map(|it| &it.rows).flat_map(|row| &row.cells);
        ends.filter_map(|cell| whole_number(cell)).max().unwrap_or(0)
    }

    pub(super) fn warn(&mut self, line: usize, cause: impl std::fmt::Display) {
        self.warnings.push(LineError::at(line, cause));
    }

    /// Sets an option, and leaves any clash for the title to refuse.
    pub(super) fn push(&mut self, option: BoardOption) {
        self.options.push(option);
    }

    /// Adds `rows` to the list called `key`, which is set from `line` on even if there are none.
    pub(super) fn extend(&mut self, key: &str, line: usize, rows: impl IntoIterator<Item = Row>) {
        let place = self.options.iter().position(|option| option.key == key).unwrap_or_else(|| {
            self.options.push(BoardOption { key: key.to_owned(), line, rows: Vec::new() });
            self.options.len() - 1
        });
        self.options[place].rows.extend(rows);
    }

    /// Adds a single `value` to the list `key`.
    pub(super) fn add_item(&mut self, key: &str, line: usize, value: &str) {
        self.extend(key, line, [Row { line, cells: vec![value.into()] }]);
    }

    /// Adds a pair to the list `key`. Its first cell is the end `first`, and the file calls it a `kind`.
    pub(super) fn add_pair(
        &mut self,
        key: &str,
        mut row: Row,
        first: End,
        kind: Option<JumpKind>,
    ) -> LineResult {
        let start = if kind == Some(JumpKind::Snake) { End::High } else { End::Low };
        if first != End::From && first != start {
            row.cells.reverse();
        }
        let ends = row.cells.iter().map(|cell| whole_number(cell)).collect_tuple();
        if let Some((Some(from), Some(to))) = ends {
            let contradiction = |kind, way| {
                format!(
                    "this {kind} goes {way}, from {from} to {to}; swap its ends, or correct its kind"
                )
            };
            let fault = match kind {
                Some(JumpKind::Snake) if from < to => Some(contradiction("snake", "up")),
                Some(JumpKind::Ladder) if from > to => Some(contradiction("ladder", "down")),
                None if matches!(first, End::Low | End::High) => Some(format!(
                    "{from}-{to} could be a ladder or a snake; give its `kind`, or call its ends \
                     `from` and `to`"
                )),
                _ => None,
            };
            fault.map_or(Ok(()), |cause| Err(LineError::at(row.line, cause)))?;
        }
        self.extend(key, row.line, [row]);
        Ok(())
    }

    /// Makes `square` cost so many `turns`, where no heading says which number is which.
    pub(super) fn add_missed_turns(
        &mut self,
        line: usize,
        square: &str,
        turns: &str,
    ) -> LineResult {
        if whole_number(turns) > Some(USUAL_MISSED_TURNS) {
            return Err(turns_or_square(line, square, turns));
        }
        self.extend(MISS, line, [Row { line, cells: vec![square.into(), turns.into()] }]);
        Ok(())
    }

    /// Sets an option to a single `value`. It may be set again, but only to the same.
    pub(super) fn set(&mut self, key: &str, line: usize, value: &str) -> LineResult {
        let Some(earlier) = self.get(key) else {
            self.add_item(key, line, value);
            return Ok(());
        };
        let first = &earlier.rows[0].cells[0];
        let meaning = |text: &str| whole_number(text).ok_or_else(|| text.to_lowercase());
        if meaning(first) == meaning(value) {
            return Ok(());
        }
        let (value, first, first_line) = (quoted(value), quoted(first), earlier.line);
        refuse!(line, "`{key}` is {value} here and {first} on line {first_line}; keep one")
    }
}

/// The refusal of a `number` beside `square` that can be read in two ways.
pub(super) fn turns_or_square(line: usize, square: &str, number: &str) -> LineError {
    let cause = format!(
        "{number} could be the turns missed on square {square}, or another square; give such \
         squares two columns, `square` and `turns`"
    );
    LineError::at(line, cause)
}

/// The refusal of two `cells` that may be meant for the option `key`.
pub(super) fn jump_or_option(line: usize, cells: [&str; 2], key: &str) -> LineError {
    let [one, other] = cells.map(quoted);
    let cause = format!(
        "{one} and {other} could be a jump, or be meant for `{key}`; write that name and then its \
         value in a row above the jumps, or remove the name"
    );
    LineError::at(line, cause)
}

/// The end that `heading` stands for in the list `key`, whose own two `names` are known too, and the
/// kind of jump that it implies.
pub(super) fn end_of(
    heading: &str,
    key: &str,
    names: [&str; 2],
) -> Option<(End, Option<JumpKind>)> {
    let own = names.iter().zip([End::From, End::To]).find(|(name, _)| same_name(name, heading));
    own.map(|(_, end)| (end, None)).or_else(|| words::end_named(heading).filter(|_| key == JUMPS))
}

/// The items of a list as the command line has it: `3-22+27-1`, or `none`.
pub(super) fn inline_items(text: &str, line: usize) -> impl Iterator<Item = Row> {
    let items = text.split('+').filter(|_| !same_name(text, "none"));
    items.map(move |item| Row {
        line,
        cells: item.split('-').map(|it| it.trim().to_owned()).collect(),
    })
}
