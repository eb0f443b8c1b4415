//! A document as plain data, rendered for a terminal, as one self-contained HTML page and as Markdown.
//!
//! Every string is text, never markup, so callers may pass users' words as they are.

mod html;
mod markdown;
mod model;
mod names;
mod table;
mod terminal;
mod terminal_table;
#[cfg(test)]
mod tests;
mod text;

use rayon::prelude::*;

pub use model::{Document, Section};
pub use table::Table;
pub(crate) use text::text;
pub use text::{Text, code, strong};

use crate::chart::Drawing;
use model::Block;
use names::Names;

/// A document's files.
pub(crate) struct Rendered {
    pub html: String,
    pub markdown: String,
    /// Each chart as SVG, PNG and CSV, by its file's name in the folder of charts.
    pub charts: Vec<(String, Vec<u8>)>,
}

impl Document {
    pub(crate) fn render(mut self) -> Rendered {
        let (mut anchors, mut stems) = (Names::default(), Names::default());
        let mut figures = Vec::new();
        for Section { heading, anchor, blocks, .. } in &mut self.sections {
            *anchor = anchors.claim(&heading.words(), "section");
            for block in blocks {
                if let Block::Figure(figure) = block {
                    figure.stem = stems.claim(&figure.chart.name, "chart");
                    figures.push(&**figure);
                }
            }
        }
        let drawings: Vec<(String, Drawing)> =
            figures.par_iter().map(|figure| (figure.stem.clone(), figure.chart.draw())).collect();
        let html = html::render(&self, &drawings);

        let files = |(stem, drawing): (String, Drawing)| {
            [("svg", drawing.svg.into_bytes()), ("png", drawing.png), ("csv", drawing.csv)]
                .map(|(extension, bytes)| (format!("{stem}.{extension}"), bytes))
        };
        let charts = drawings.into_iter().flat_map(files).collect();
        Rendered { html, markdown: self.markdown(), charts }
    }
}
