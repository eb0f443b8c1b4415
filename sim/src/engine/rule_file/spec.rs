//! What users are told about a rule file.

use itertools::Itertools;
use ludometer_rules::options::{Declaration, Kind, Value};
use ludometer_rules::{Spec, Strategy};

use crate::python::{Description, OptionValues};

/// The docstring's first line is the summary, and each later paragraph or bullet a rule.
pub(crate) fn spec_of(name: &str, description: &Description) -> Spec {
    let Description { doc, options, strategies, settings } = description;
    let mut paragraphs = paragraphs(doc).into_iter();
    let summary = paragraphs.next().unwrap_or_else(|| "A rule file".to_owned());
    let mut spec = Spec::new(name, summary.trim_end_matches('.'));
    spec.rules = paragraphs.collect();
    for name in strategies {
        let settings = settings.get(name).into_iter().flatten().map(setting).collect();
        spec.strategies.push(Strategy { name: name.clone(), summary: None, settings });
    }
    for option in options {
        let kind = match &option.values {
            OptionValues::Flag => Kind::Flag,
            &OptionValues::Range { first, last, step } => Kind::Integers { first, last, step },
            OptionValues::Numbers(numbers) => Kind::Listed(numbers.clone()),
            OptionValues::Words(words) => Kind::Keyword(words.clone()),
        };
        spec.options.push(Declaration::new(
            &option.name,
            &option.help,
            kind,
            option.default.clone(),
        ));
    }
    spec.with_amendments()
}

fn setting((name, default): (&String, &Value)) -> Declaration {
    let kind = match default {
        Value::Flag(_) => Kind::Flag,
        Value::Word(_) => Kind::Text,
        _ => Kind::Number,
    };
    Declaration::new(name, "", kind, default.clone())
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
