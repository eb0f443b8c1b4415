//! The document as one HTML page that loads nothing.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{Environment, context};

use super::Document;
use crate::chart::Drawing;

/// The most bytes of charts that the page holds. Charts beyond it are linked instead.
const CHART_BUDGET: usize = 3_000_000;

/// `drawings` are the charts, each with its files' name.
pub(super) fn render(document: &Document, drawings: &[(String, Drawing)]) -> String {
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
