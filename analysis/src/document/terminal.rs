//! The document as plain text that fits a terminal. It has no title and no charts.

use itertools::Itertools;

use super::model::{Block, Document, Section};
use super::{Text, terminal_table};
use crate::text::wrap;

impl Document {
    /// Its text, in lines of up to `width` columns, which must be 40 or more.
    pub fn terminal(&self, width: usize) -> String {
        let subtitle = paragraph(&self.subtitle, ["", ""], width);
        let sections = self.sections.iter().map(|it| section(it, width));
        [subtitle].into_iter().chain(sections).filter(|it| !it.is_empty()).join("\n")
    }
}

/// What stands under a heading is indented.
fn section(Section { heading, blocks, .. }: &Section, width: usize) -> String {
    let (indent, bullet) =
        if heading.is_empty() { ("", ["", "  "]) } else { ("  ", ["  - ", "    "]) };
    let mut text = paragraph(heading, ["", "    "], width);
    for (place, block) in blocks.iter().enumerate() {
        let is_joined = matches!(
            (blocks[..place].last(), block),
            (None | Some(Block::Subheading(_)), _)
                | (_, Block::Verbatim(_))
                | (Some(Block::Paragraph(_)), Block::List(_))
        );
        text += if is_joined { "" } else { "\n" };
        text += &match block {
            Block::Subheading(it) | Block::Paragraph(it) | Block::Warning(it) => {
                paragraph(it, [indent; 2], width)
            }
            Block::List(items) => items.iter().map(|it| paragraph(it, bullet, width)).collect(),
            Block::Table(table) => terminal_table::render(table, indent, width),
            Block::Verbatim(line) => format!("{indent}{indent}{line}\n"),
            Block::Figure(_) => String::new(),
        };
    }
    text
}

fn paragraph(text: &Text, indents: [&str; 2], width: usize) -> String {
    if text.is_empty() {
        String::new()
    } else {
        wrap::paragraph(&text.words(), indents, width) + "\n"
    }
}
