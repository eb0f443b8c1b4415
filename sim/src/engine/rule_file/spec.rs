//! What users are told about a rule file.

use itertools::Itertools;
use ludometer_rules::Spec;
use ludometer_rules::options::{Declaration, Kind, Value};

use crate::python::{Description, OptionValues};

/// The docstring's first line is the summary, and each later paragraph or bullet a rule.
///
/// A [`Spec`] holds its texts for good, so call this once for a file.
pub(crate) fn spec_of(name: &str, description: &Description) -> Spec {
    let Description { doc, options, strategies, settings } = description;
    let mut paragraphs = paragraphs(doc).into_iter();
    let summary = paragraphs.next().unwrap_or_else(|| "A rule file".to_owned());
    let mut spec = Spec::new(leaked(name), leaked(summary.trim_end_matches('.')));
    spec.rules = paragraphs.map(|rule| leaked(&rule)).collect();
    spec.strategies = strategies.iter().map(|name| leaked(name)).collect();
    for (strategy, defaults) in settings {
        spec.strategy_settings.insert(leaked(strategy), defaults.iter().map(setting).collect());
    }
    for option in options {
        let kind = match &option.values {
            OptionValues::Flag => Kind::Flag,
            &OptionValues::Range { first, last, step } => Kind::Integers { first, last, step },
            OptionValues::Numbers(numbers) => Kind::Listed(numbers.clone()),
            OptionValues::Words(words) => {
                Kind::Keyword(words.iter().map(|it| leaked(it)).collect())
            }
        };
        let (name, help) = (leaked(&option.name), leaked(&option.help));
        spec.options.push(Declaration::new(name, help, kind, option.default.clone()));
    }
    spec.with_amendments()
}

fn setting((name, default): (&String, &Value)) -> Declaration {
    let kind = match default {
        Value::Flag(_) => Kind::Flag,
        Value::Word(_) => Kind::Text,
        _ => Kind::Number,
    };
    Declaration::new(leaked(name), "", kind, default.clone())
}

fn paragraphs(doc: &str) -> Vec<String> {
    let mut paragraphs: Vec<Vec<&str>> = vec![Vec::new()];
    for line in doc.lines().map(str::trim) {
        let item = line.strip_prefix("- ").or_else(|| line.strip_prefix("* "));
        if line.is_empty() || item.is_some() {
            paragraphs.push(Vec::new());
        }
        let words = item.unwrap_or(line).split(|c: char| c.is_whitespace() || c.is_control());
        paragraphs.last_mut().into_iter().for_each(|last| last.extend(words.clone()));
    }
    let joined = paragraphs.iter().map(|words| words.iter().filter(|it| !it.is_empty()).join(" "));
    joined.filter(|paragraph| !paragraph.is_empty()).collect()
}

fn leaked(text: &str) -> &'static str {
    text.to_owned().leak()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paragraphs_and_bullets_are_rules() {
        let doc = "A race.\n\nRoll, and\n  move.\n- A goose\n  doubles.\n- A well holds.\n";
        assert_eq!(
            paragraphs(doc),
            ["A race.", "Roll, and move.", "A goose doubles.", "A well holds."]
        );
    }
}
