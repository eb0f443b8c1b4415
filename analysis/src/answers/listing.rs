//! The tables of an answer.

use crate::document::Table;

/// A table of an answer, written out for both the terminal and the report.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The names of its first columns, which hold words.
    pub words: Vec<String>,
    /// The names of the rest, which hold figures.
    pub figures: Vec<String>,
    /// A cell for each column.
    pub rows: Vec<Vec<String>>,
    /// How to read it.
    pub legend: String,
}

impl Listing {
    pub(super) fn new(words: &[&str], figures: &[&str], legend: &str) -> Self {
        let legend = legend.trim_end().to_owned();
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        Self { words: owned(words), figures: owned(figures), rows: Vec::new(), legend }
    }

    /// The names of its columns of words, and those of its columns of figures.
    pub fn columns(&self) -> [Vec<&str>; 2] {
        [&self.words, &self.figures].map(|names| names.iter().map(String::as_str).collect())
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
