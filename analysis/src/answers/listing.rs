//! The tables of an answer.

/// A table of an answer, written out for both the terminal and the report.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
}
