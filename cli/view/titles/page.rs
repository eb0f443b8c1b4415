//! What the terminal and the manual both say of a title.

use itertools::Itertools;
use ludometer_analysis::document::{Section, Table, Text, code, strong};
use ludometer_rules::options::Declaration;
use ludometer_rules::{Preset, Spec, Strategy};

/// Makes text of a title's sentences, in which backticks enclose code.
pub(super) type Words = fn(&str) -> Text;

/// Its rules, its own options and its presets.
pub(super) fn section(spec: &Spec, words: Words) -> Section {
    let mut section = Section::new(&spec.name);
    section.paragraph(words(spec.summary.trim_end_matches('.')).and("."));
    if let Some(caveat) = &spec.caveat {
        section.warning(words(caveat));
    }
    let assumptions = spec.assumptions.iter().map(|it| strong("Assumed:").and(" ").and(words(it)));
    let rules = spec.rules.iter().map(|it| words(it)).chain(assumptions);
    section.list(rules.chain(particulars(spec).map(|it| words(&it))));
    section.table(options(spec.options.iter().filter(|option| !option.is_amendment()), words));
    let mut presets = Table::new(&["Preset", "Sets", "Game"], &[]);
    spec.presets
        .iter()
        .for_each(|it| presets.row([code(it.name), settings(it), words(it.summary)]));
    section.table(presets);
    section
}

pub(super) fn options<'o>(options: impl Iterator<Item = &'o Declaration>, words: Words) -> Table {
    let mut table = Table::new(&["Option", "Default", "Values", "Meaning"], &[]);
    for Declaration { name, default, kind, help, assumed, .. } in options {
        let default = code(default).and(assumed.then_some(" (assumed)"));
        table.row([code(name), default, words(&kind.to_string()), words(help)]);
    }
    table
}

fn settings(preset: &Preset) -> Text {
    match preset.settings {
        "" => "the defaults".into(),
        settings => Text::joined(settings.split(',').map(|setting| code(setting.trim())), ", "),
    }
}

fn particulars(spec: &Spec) -> impl Iterator<Item = String> {
    let notation = spec.notation.as_ref().map(|notation| format!("Notation: {notation}"));
    let aliases =
        (!spec.aliases.is_empty()).then(|| format!("Other names: {}.", spec.aliases.join(", ")));
    let bot = format!("Default bot: `{}`.", spec.default_bot);
    let strategy = |Strategy { name, summary, settings }: &Strategy| match summary {
        Some(summary) => format!("`{name}` {summary}"),
        None if !settings.is_empty() => {
            let defaults = settings.iter().map(|it| format!("{}={}", it.name, it.default));
            format!("`{name}:{}`", defaults.format(","))
        }
        None => format!("`{name}`"),
    };
    let separator = if spec.strategies.iter().all(|it| it.summary.is_none()) { ", " } else { "; " };
    let strategies = spec.strategies.iter().map(strategy).join(separator);
    let strategies =
        (!strategies.is_empty()).then(|| format!("Strategies, for --bot: {strategies}."));
    notation.into_iter().chain(strategies).chain([bot]).chain(aliases)
}
