//! Titles, listed and described.

mod json;
mod markdown;
mod page;

use itertools::Itertools;
use ludometer_analysis::document::{Section, Table};
use ludometer_rules::Spec;

use super::rendered;
pub(crate) use json::json;
pub(crate) use markdown::markdown;

/// A line for each title.
pub(crate) fn list(specs: &[&Spec]) -> String {
    let mut table = Table::new(&["Title", "Game", "Presets"], &[]);
    for Spec { name, summary, presets, .. } in specs {
        table.row([name, summary, &presets.iter().map(|preset| preset.name).join(", ")]);
    }
    let mut section = Section::default();
    section.table(table);
    section.list(specs.iter().filter_map(|spec| Some(format!("Note: {}", spec.caveat.as_ref()?))));
    section.paragraph("`titles NAME` gives a title's rules, options and assumptions.");
    rendered(vec![section])
}

/// Everything about one title. Its backticks stay, since a terminal has no other mark for code.
pub(crate) fn page(spec: &Spec) -> String {
    let mut common = Section::new("Options that every title has");
    common.table(page::options(spec.options.iter().filter(|it| it.is_amendment()), |it| it.into()));
    rendered(vec![page::section(spec, |it| it.into()), common])
}
