//! What the terminal and the manual both say of a title.

use itertools::Itertools;
use ludometer_rules::options::Declaration;
use ludometer_rules::{Preset, Spec, Strategy};

pub(super) fn own_options(spec: &Spec) -> impl Iterator<Item = &Declaration> {
    spec.options.iter().filter(|option| !option.is_amendment())
}

pub(super) fn assumed(option: &Declaration) -> &'static str {
    if option.assumed { " (assumed)" } else { "" }
}

/// A preset's settings, each between two of `mark`.
pub(super) fn settings(preset: &Preset, mark: &str) -> String {
    match preset.settings {
        "" => "the defaults".to_owned(),
        settings => {
            settings.split(',').map(|setting| format!("{mark}{}{mark}", setting.trim())).join(", ")
        }
    }
}

pub(super) fn particulars(spec: &Spec) -> Vec<String> {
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
    notation.into_iter().chain(strategies).chain([bot]).chain(aliases).collect()
}
