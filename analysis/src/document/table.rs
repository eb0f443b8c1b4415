//! A table, built row by row or column by column.

use serde::Serialize;

use super::Text;
use crate::text::visible;

/// A table whose first column names its rows. On a phone, a wide one becomes a card for each row.
#[derive(Debug, Default, Serialize)]
pub struct Table {
    pub(super) columns: Vec<Column>,
}

#[derive(Debug, Serialize)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) is_numeric: bool,
    pub(super) cells: Vec<Text>,
    #[serde(skip)]
    pub(super) need: Need,
}

/// What becomes of a column in a terminal that is too narrow for its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    Always,
    Shared,
    Spare,
}

impl Table {
    /// A table without rows, with columns of `words` and then columns of `figures`.
    pub fn new(words: &[&str], figures: &[&str]) -> Self {
        let table = words.iter().fold(Self::default(), |table, name| table.words(name, [""; 0]));
        figures.iter().fold(table, |table, name| table.figures(name, [""; 0]))
    }

    /// Adds a row, with a cell for each column.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>) {
        let mut cells = cells.into_iter().map(Into::into);
        self.columns.iter_mut().for_each(|it| it.cells.push(cells.next().unwrap_or_default()));
    }

    /// With one more column of words, which has a cell for each row.
    pub fn words(self, name: &str, cells: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        self.column(name, false, cells.into_iter().map(Into::into).collect())
    }

    /// With one more column of figures, which are set to the right.
    pub fn figures(self, name: &str, cells: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        self.column(name, true, cells.into_iter().map(Into::into).collect())
    }

    fn column(mut self, name: &str, is_numeric: bool, cells: Vec<Text>) -> Self {
        let name = visible(name).into_owned();
        self.columns.push(Column { name, is_numeric, cells, need: Need::Always });
        self
    }

    /// Lets a narrow terminal give the last column's value once, if every row has the same.
    pub fn shared(self) -> Self {
        self.needing(Need::Shared)
    }

    /// Lets a narrow terminal do without the last column. Of several such, the later go first.
    pub(crate) fn spare(self) -> Self {
        self.needing(Need::Spare)
    }

    fn needing(mut self, need: Need) -> Self {
        self.columns.last_mut().expect("a column has been added").need = need;
        self
    }

    /// With a first column of the rows' `matchups`, by the numbers that `replay` takes.
    pub fn numbered(self, matchups: impl Iterator<Item = usize>) -> Self {
        let mut table = self.words("#", matchups.map(|it| it.to_string()));
        table.columns.rotate_right(1);
        table
    }
}
