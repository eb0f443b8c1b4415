//! Titles as JSON.

use itertools::Itertools;
use ludometer_rules::Spec;
use serde_json::{Map, Value, json};

pub(crate) fn json(specs: &[&Spec]) -> Value {
    json!({ "titles": specs.iter().map(|spec| described(spec)).collect_vec() })
}

fn described(spec: &Spec) -> Value {
    let options = spec.options.iter().map(|option| {
        json!({
            "name": option.name,
            "default": option.default,
            "values": option.kind.to_string(),
            "help": option.help,
            "assumed": option.assumed,
        })
    });
    let settings = spec.strategies.iter().filter(|it| !it.settings.is_empty()).map(|strategy| {
        let defaults = strategy.settings.iter().map(|it| (it.name.clone(), json!(it.default)));
        (strategy.name.clone(), defaults.collect())
    });
    json!({
        "name": spec.name,
        "summary": spec.summary,
        "aliases": spec.aliases,
        "presets": spec.presets.iter().map(|preset| preset.name).collect_vec(),
        "options": options.collect_vec(),
        "rules": spec.rules,
        "assumptions": spec.assumptions,
        "caveat": spec.caveat,
        "notation": spec.notation,
        "strategies": spec.strategy_names(),
        "strategy_settings": settings.collect::<Map<_, _>>(),
        "default_bot": spec.default_bot,
        "revision": spec.revision,
    })
}
