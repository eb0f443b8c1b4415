//! What a document is made of.

use serde::Serialize;

use super::{Table, Text};
use crate::chart::Chart;
use crate::text::{command_line, visible};

/// What a command has to tell.
#[derive(Debug, Default, Serialize)]
pub struct Document {
    /// A terminal shows none, so that the answer comes first.
    pub title: Text,
    /// A line under the title.
    pub subtitle: Text,
    /// A list of contents follows the first.
    pub sections: Vec<Section>,
}

/// A heading and what stands under it, in the order added.
#[derive(Debug, Default, Serialize)]
pub struct Section {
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
    Verbatim(String),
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

impl From<Vec<Section>> for Document {
    fn from(sections: Vec<Section>) -> Self {
        Self { sections, ..Self::default() }
    }
}

impl Section {
    /// A section with nothing in it yet. The default one has no heading, which suits a terminal.
    pub fn new(heading: impl Into<Text>) -> Self {
        Self { heading: heading.into(), ..Self::default() }
    }

    pub(crate) fn first_page(heading: impl Into<Text>) -> Self {
        Self { is_first_page: true, ..Self::new(heading) }
    }

    pub(crate) fn subheading(&mut self, text: impl Into<Text>) {
        self.blocks.push(Block::Subheading(text.into()));
    }

    /// Adds a paragraph, unless it is empty.
    pub fn paragraph(&mut self, text: impl Into<Text>) {
        self.blocks.extend(Some(text.into()).filter(|it| !it.is_empty()).map(Block::Paragraph));
    }

    /// Adds a paragraph that stands out.
    pub fn warning(&mut self, text: impl Into<Text>) {
        self.blocks.push(Block::Warning(text.into()));
    }

    /// Adds a list, unless it is empty.
    pub fn list(&mut self, items: impl IntoIterator<Item = impl Into<Text>>) {
        let items: Vec<Text> = items.into_iter().map(Into::into).collect();
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    /// Adds a table without the columns that are empty throughout, unless that leaves none.
    pub fn table(&mut self, mut table: Table) {
        table.columns.retain(|column| !column.cells.iter().all(Text::is_empty));
        if !table.columns.is_empty() {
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
        self.verbatim(&command_line(words));
    }

    /// Adds a line that is never broken, so that it can be pasted.
    pub fn verbatim(&mut self, line: &str) {
        self.blocks.push(Block::Verbatim(visible(line).into_owned()));
    }
}
