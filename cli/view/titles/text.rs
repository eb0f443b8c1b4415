//! Titles for the terminal.

use itertools::Itertools;
use ludometer_rules::options::Declaration;
use ludometer_rules::{Preset, Spec};

use super::words::{assumed, own_options, particulars, settings};
use crate::view::{TextTable, note, wrapped};

/// A line for each title.
pub(crate) fn list(specs: &[&Spec]) -> String {
    let mut table = TextTable::new(&["title", "game", "presets"], &[]);
    for spec in specs {
        let presets = spec.presets.iter().map(|preset| preset.name).join(", ");
        table.row([spec.name.clone(), spec.summary.clone(), presets]);
    }
    let caveats = specs.iter().filter_map(|spec| spec.caveat.as_deref());
    let notes = caveats.map(note).join("");
    format!("{table}\n{notes}\n`titles NAME` gives a title's rules, options and assumptions.\n")
}

/// Everything about one title.
pub(crate) fn page(spec: &Spec) -> String {
    let section = |heading: &str, items: Vec<String>| {
        let items = items.iter().map(|item| wrapped(&format!("  - {item}"), "    ")).join("");
        if items.is_empty() { items } else { format!("\n{heading}\n{items}") }
    };
    let option = |option: &Declaration| {
        let Declaration { name, default, kind, help, .. } = option;
        format!("{name}={default}{}: {help} ({kind})", assumed(option))
    };
    let amendments = spec.options.iter().filter(|option| option.is_amendment());
    let preset =
        |preset: &Preset| format!("{}: {} ({})", preset.name, preset.summary, settings(preset, ""));
    [
        wrapped(&format!("{}: {}", spec.name, spec.summary), "  "),
        spec.caveat.as_ref().map(|caveat| format!("\n{}", note(caveat))).unwrap_or_default(),
        section("Rules", spec.rules.clone()),
        section("Assumed, where the printed rules are silent", spec.assumptions.clone()),
        section("Options, with their defaults", own_options(spec).map(option).collect()),
        section("Options that every title has", amendments.map(option).collect()),
        section("Presets", spec.presets.iter().map(preset).collect()),
        section("Also", particulars(spec)),
    ]
    .concat()
}
