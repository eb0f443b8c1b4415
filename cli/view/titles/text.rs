//! Titles for the terminal.

use itertools::Itertools;
use ludometer_analysis::document::{Section, Table};
use ludometer_rules::options::Declaration;
use ludometer_rules::{Preset, Spec};

use super::words::{assumed, own_options, particulars, settings};
use crate::view::rendered;

/// A line for each title.
pub(crate) fn list(specs: &[&Spec]) -> String {
    let presets = specs.iter().map(|spec| spec.presets.iter().map(|it| it.name).join(", "));
    let table = Table::default()
        .words("Title", specs.iter().map(|spec| &spec.name))
        .words("Game", specs.iter().map(|spec| &spec.summary))
        .words("Presets", presets);
    let mut section = Section::default();
    section.table(table);
    section.list(specs.iter().filter_map(|spec| note(spec)));
    section.paragraph("`titles NAME` gives a title's rules, options and assumptions.");
    rendered(vec![section])
}

fn note(spec: &Spec) -> Option<String> {
    spec.caveat.as_ref().map(|caveat| format!("Note: {caveat}"))
}

/// Everything about one title.
pub(crate) fn page(spec: &Spec) -> String {
    let option = |option: &Declaration| {
        let Declaration { name, default, kind, help, .. } = option;
        format!("{name}={default}{}: {help} ({kind})", assumed(option))
    };
    let amendments = spec.options.iter().filter(|option| option.is_amendment());
    let preset =
        |preset: &Preset| format!("{}: {} ({})", preset.name, preset.summary, settings(preset, ""));
    let lists: [(&str, Vec<String>); _] = [
        ("", [format!("{}: {}", spec.name, spec.summary)].into_iter().chain(note(spec)).collect()),
        ("Rules", spec.rules.clone()),
        ("Assumed, where the printed rules are silent", spec.assumptions.clone()),
        ("Options, with their defaults", own_options(spec).map(option).collect()),
        ("Options that every title has", amendments.map(option).collect()),
        ("Presets", spec.presets.iter().map(preset).collect()),
        ("Also", particulars(spec)),
    ];
    let mut sections = Vec::new();
    for (heading, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
        sections.push_mut(Section::new(heading)).list(items);
    }
    rendered(sections)
}
