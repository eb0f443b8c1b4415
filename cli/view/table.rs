//! Columns of plain text.

use std::fmt;

use comfy_table::{CellAlignment, presets};
use ludometer_analysis::answers::Listing;
use ludometer_analysis::text::visible;

/// A column of numbers: its name, whether it is shown, and how its cell is written for a row.
pub(super) type Column<'c, Row> = (&'c str, bool, &'c dyn Fn(&Row) -> String);

/// A table without rules: columns of words on the left, then columns of numbers set flush right.
pub(crate) struct Table(comfy_table::Table);

impl Table {
    pub(crate) fn new(words: &[&str], numbers: &[&str]) -> Self {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(words.iter().chain(numbers));
        for (place, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if place >= words.len() {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        Self(table)
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.add_row(cells.into_iter().map(|cell| visible(&cell).into_owned()));
    }

    /// A table of `rows`, each with its `words` and then the `columns` that are shown.
    pub(super) fn of<'r, Row: 'r>(
        words: &[&str],
        columns: &[Column<'_, Row>],
        rows: impl Iterator<Item = (Vec<String>, &'r Row)>,
    ) -> Self {
        let shown = || columns.iter().filter(|(_, is_shown, _)| *is_shown);
        let mut table = Self::new(words, &shown().map(|(name, ..)| *name).collect::<Vec<_>>());
        for (words, row) in rows {
            table.row(words.into_iter().chain(shown().map(|(.., cell)| cell(row))));
        }
        table
    }
}

impl From<Listing> for Table {
    /// Its cells, without its legend.
    fn from(listing: Listing) -> Self {
        let [words, figures] = listing.columns();
        let mut table = Self::new(&words, &figures);
        listing.rows.into_iter().for_each(|row| table.row(row));
        table
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.lines().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
