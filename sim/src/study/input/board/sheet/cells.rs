//! A sheet's cells, with a record of those that have been used, so that no number goes unnoticed.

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
    /// How far each of its pairs leads.
    pub(super) lengths: Vec<u64>,
    cells: Vec<&'s str>,
}

impl<'s> Line<'s> {
    pub(super) fn new(row: &'s Row) -> Self {
        let cells = row.cells.iter().map(String::as_str).collect();
        Self { number: row.line, lengths: Vec::new(), cells }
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

/// The cells with a digit that are left in `lines`, each after its column and with its line.
pub(super) fn unused<'s>(lines: &[Line<'s>]) -> impl Iterator<Item = (usize, (usize, &'s str))> {
    let cells = lines.iter().flat_map(|it| it.filled().map(|(at, cell)| (at, (it.number, cell))));
    cells.filter(|(_, (_, cell))| has_digit(cell))
}

/// Gives a warning for each column of the sheet called `name` that has [`unused`] cells.
pub(super) fn warn_of_unused(lines: &[Line<'_>], name: Option<&str>, draft: &mut BoardDraft<'_>) {
    let sheet = name.map(|name| format!(" of the sheet {}", quoted(name))).unwrap_or_default();
    for (column, cells) in unused(lines).into_group_map().into_iter().sorted() {
        let shown = cells.iter().enumerate().map(|(place, &(line, cell))| match place {
            0 => quoted(cell),
            _ => format!("{} on line {line}", quoted(cell)),
        });
        let (shown, column) = (a_few(&shown.collect_vec()), letters(column));
        let cause = format!(
            "not used, in column {column}{sheet}: {shown}; if it is part of the board, put it \
             under a heading or after an option's name"
        );
        draft.warn(cells[0].0, cause);
    }
}

/// A column as spreadsheets name it: `A`, `Z`, `AA`.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    format!("{}{last}", (column / 26).checked_sub(1).map(letters).unwrap_or_default())
}
