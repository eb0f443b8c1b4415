//! A document as plain data, rendered for a terminal, as one self-contained HTML page and as Markdown.
//!
//! Every string is text, never markup, so callers may pass users' words as they are.

mod markdown;
mod model;
mod names;
mod table;
mod terminal;
mod terminal_table;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{Environment, context};
use rayon::prelude::*;

/// The most bytes of charts that the page holds. Charts beyond it are linked instead.
const CHART_BUDGET: usize = 3_000_000;

/// One page that loads nothing. `drawings` are the charts, each with its files' name.
fn html(document: &Document, drawings: &[(String, Drawing)]) -> String {
    let mut budget = CHART_BUDGET;
    let mut afford = |svg: &str| budget.checked_sub(svg.len()).map(|left| budget = left).is_some();
    let shown: Vec<_> = drawings.iter().filter(|(_, drawing)| afford(&drawing.svg)).collect();
    // Layouts for a phone come second, since the wide one can shrink to stand in for them.
    let pictures = shown.into_iter().map(|(stem, drawing)| {
        let narrow = if afford(&drawing.narrow_svg) { &drawing.narrow_svg } else { "" };
        (stem, BTreeMap::from([("wide", &*drawing.svg), ("narrow", narrow)]))
    });
    let pictures: BTreeMap<_, _> = pictures.collect();
    let values = context! {
        document => Serde(document),
        name => document.title.words(),
        pictures => Serde(pictures),
        style => include_str!("page.css"),
    };
    // The name's extension turns on the escaping of every value that is not marked safe.
    Environment::new()
        .render_named_str("page.html", include_str!("page.html"), values)
        .expect("the built-in template renders any document")
}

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
        let html = html(&self, &drawings);

        let files = |(stem, drawing): (String, Drawing)| {
            [("svg", drawing.svg.into_bytes()), ("png", drawing.png), ("csv", drawing.csv)]
                .map(|(extension, bytes)| (format!("{stem}.{extension}"), bytes))
        };
        let charts = drawings.into_iter().flat_map(files).collect();
        Rendered { html, markdown: self.markdown(), charts }
    }
}
