//! A sheet's cells, with a record of those that have been used, so that no number goes unnoticed.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::text::{a_few, quoted, whole_number};

use crate::study::input::board::draft::BoardDraft;

/// A sheet of a workbook, or the whole of a delimited text, which has no name.
pub(crate) struct Sheet {
    pub(crate) name: Option<String>,
    pub(crate) rows: Vec<Row>,
    pub(crate) is_hidden: bool,
}

pub(super) fn is_number(cell: &str) -> bool {
    whole_number(cell).is_some()
}

pub(super) fn has_digit(cell: &str) -> bool {
    cell.contains(char::is_numeric)
}

/// The whole numbers among the words of `cell`.
pub(super) fn numbers_in(cell: &str) -> impl Iterator<Item = u64> {
    let runs = cell.split(|c: char| !c.is_ascii_digit() && c != '.');
    runs.filter_map(|run| run.trim_matches('.').parse().ok())
}

/// One row. A cell that has been taken is empty from then on.
pub(super) struct Line<'s> {
    pub(super) number: usize,
    cells: Vec<&'s str>,
}

impl<'s> Line<'s> {
    pub(super) fn new(row: &'s Row) -> Self {
        Self { number: row.line, cells: row.cells.iter().map(String::as_str).collect() }
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn get(&self, column: usize) -> &'s str {
        self.cells.get(column).copied().unwrap_or("")
    }

    pub(super) fn take(&mut self, column: usize) -> &'s str {
        self.cells.get_mut(column).map_or("", std::mem::take)
    }

    /// Whether there is a cell to the left of `column`, and it is empty.
    pub(super) fn has_gap_before(&self, column: usize) -> bool {
        column.checked_sub(1).is_some_and(|before| self.get(before).is_empty())
    }

    /// The cells that are left, with their columns.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &'s str)> {
        self.cells.iter().copied().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// The columns of the whole numbers that are left.
    pub(super) fn numbers(&self) -> impl Iterator<Item = usize> {
        self.filled().filter(|(_, cell)| is_number(cell)).map(|(column, _)| column)
    }

    /// The space tells a comment from a row's number, `#1`, and from a formula's error.
    pub(super) fn is_comment(&self) -> bool {
        self.get(0).starts_with("# ")
    }
}

/// By column, the cells with a digit that nothing has used, each with its line.
#[derive(Default)]
pub(super) struct Unused<'s>(BTreeMap<usize, Vec<(usize, &'s str)>>);

impl<'s> Unused<'s> {
    pub(super) fn add(&mut self, line: usize, column: usize, cell: &'s str) {
        if has_digit(cell) {
            self.0.entry(column).or_default().push((line, cell));
        }
    }

    pub(super) fn add_rest(&mut self, line: &Line<'s>) {
        line.filled().for_each(|(column, cell)| self.add(line.number, column, cell));
    }

    /// The cells with their lines, but for columns of many, which say something of each jump.
    pub(super) fn scattered(&self, jump_lines: &HashSet<usize>) -> Vec<(usize, &'s str)> {
        let mut scattered = Vec::new();
        for cells in self.0.values() {
            let (beside, apart): (Vec<_>, Vec<_>) =
                cells.iter().copied().partition(|(line, _)| jump_lines.contains(line));
            let is_of_jumps = beside.len() > 1 && 2 * beside.len() > jump_lines.len();
            scattered.extend(apart.into_iter().chain(beside.into_iter().filter(|_| !is_of_jumps)));
        }
        scattered.sort_unstable();
        scattered
    }

    /// Gives a warning for each column of the sheet called `name`.
    pub(super) fn warn(self, name: Option<&str>, draft: &mut BoardDraft<'_>) {
        let sheet = name.map(|name| format!(" of the sheet {}", quoted(name))).unwrap_or_default();
        for (column, mut cells) in self.0 {
            cells.sort_unstable();
            let shown = cells.iter().enumerate().map(|(place, &(line, cell))| match place {
                0 => quoted(cell),
                _ => format!("{} on line {line}", quoted(cell)),
            });
            let (shown, column) = (a_few(&shown.collect_vec()), letters(column));
            draft.warn(cells[0].0, format_args!(
                "not used, in column {column}{sheet}: {shown}; if it is part of the board, put it \
                 under a heading or after an option's name"
            ));
        }
    }
}

/// A column as spreadsheets name it: `A`, `Z`, `AA`.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    format!("{}{last}", (column / 26).checked_sub(1).map(letters).unwrap_or_default())
}
