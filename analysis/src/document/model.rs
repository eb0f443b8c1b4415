//! What a document is made of.

use serde::Serialize;

use super::Text;
use crate::chart::Chart;
use crate::text::{command_line, visible};

#[derive(Debug, Serialize)]
pub(crate) struct Document {
    pub title: Text,
    /// A line under the title.
    pub subtitle: Text,
    /// A list of contents follows the first.
    pub sections: Vec<Section>,
}

/// A heading and what stands under it, in the order added.
#[derive(Debug, Serialize)]
pub(crate) struct Section {
    pub(super) heading: Text,
    /// What links call it; given when the document is rendered.
    pub(super) anchor: String,
    pub(super) blocks: Vec<Block>,
    /// Whether it is printed on a sheet of its own.
    pub(super) is_first_page: bool,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", content = "it", rename_all = "lowercase")]
pub(super) enum Block {
    Subheading(Text),
    Paragraph(Text),
    Warning(Text),
    List(Vec<Text>),
    Table(Table),
    Figure(Box<Figure>),
    Command(String),
}

#[derive(Debug, Serialize)]
pub(super) struct Figure {
    #[serde(skip)]
    pub(super) chart: Chart,
    pub(super) caption: Text,
    /// The chart's title, for those who cannot see it.
    pub(super) description: String,
    /// Its files' name without the extension; given when the document is rendered.
    pub(super) stem: String,
}

/// A table whose first column names its rows. On a phone, a wide one becomes a card for each row.
#[derive(Debug, Serialize)]
pub(crate) struct Table {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<Text>>,
}

#[derive(Debug, Serialize)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) is_numeric: bool,
}

impl Table {
    /// A table with columns of `words`, then columns of `figures`, which are set to the right.
    pub(crate) fn new(words: &[&str], figures: &[&str]) -> Self {
        let columns = words.iter().chain(figures).enumerate().map(|(place, name)| Column {
            name: visible(name).into_owned(),
            is_numeric: place >= words.len(),
        });
        Self { columns: columns.collect(), rows: Vec::new() }
    }

    /// Adds a row, with a cell for each column.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>) {
        let cells: Vec<Text> = cells.into_iter().map(Into::into).collect();
        debug_assert_eq!(cells.len(), self.columns.len());
        self.rows.push(cells);
    }

    fn drop_empty_columns(&mut self) {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
    }
}

impl Section {
    pub(crate) fn new(heading: impl Into<Text>) -> Self {
        Self {
            heading: heading.into(),
            anchor: String::new(),
            blocks: Vec::new(),
            is_first_page: false,
        }
    }

    pub(crate) fn first_page(heading: impl Into<Text>) -> Self {
        Self { is_first_page: true, ..Self::new(heading) }
    }

    pub(crate) fn subheading(&mut self, text: impl Into<Text>) {
        self.blocks.push(Block::Subheading(text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<Text>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn warning(&mut self, text: impl Into<Text>) {
        self.blocks.push(Block::Warning(text.into()));
    }

    /// Adds a list, unless it is empty.
    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = impl Into<Text>>) {
        let items: Vec<Text> = items.into_iter().map(Into::into).collect();
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    /// Adds a table, unless it has no rows, and without the columns that are empty throughout.
    pub(crate) fn table(&mut self, mut table: Table) {
        if !table.rows.is_empty() {
            table.drop_empty_columns();
            self.blocks.push(Block::Table(table));
        }
    }

    /// Adds a chart, with a caption that says how to read it.
    pub(crate) fn chart(&mut self, chart: Chart, caption: impl Into<Text>) {
        let description = visible(&chart.title).into_owned();
        let figure = Figure { chart, caption: caption.into(), description, stem: String::new() };
        self.blocks.push(Block::Figure(Box::new(figure)));
    }

    /// Adds a command, with each of its `words` quoted for a POSIX shell.
    pub(crate) fn command(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        self.quoted_command(&command_line(words));
    }

    /// Adds a command whose words are quoted already.
    pub(crate) fn quoted_command(&mut self, line: &str) {
        self.blocks.push(Block::Command(visible(line).into_owned()));
    }
}
