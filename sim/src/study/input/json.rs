//! JSON as the tree that TOML gives, with its lines, and with any key that comes twice.

use itertools::Itertools;
use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::tree::{Field, Lines, Node, Shape};
use super::{LineError, LineResult, refuse};

pub(super) fn parse(text: &str) -> LineResult<Node> {
    // With commas left out, `[1 000]` would be two numbers.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        LineError::at(error.line_display(), format!("this is not valid JSON: {}", error.kind()))
    })?;
    node(parsed.value.ok_or_else(|| LineError::at(1, "this is empty"))?, &Lines::of(text))
}

fn node(value: Value<'_>, lines: &Lines) -> LineResult<Node> {
    let line = lines.at(value.start());
    let field = |ObjectProp { name, value, .. }| {
        let line = lines.at(name.start());
        Ok(Field { key: name.into_string(), line, node: node(value, lines)? })
    };
    let shape = match value {
        Value::StringLit(text) => Shape::Text(text.value.into()),
        Value::NumberLit(number) => {
            Shape::Text(number.value.parse().map_or(number.value.into(), |it: f64| it.to_string()))
        }
        Value::BooleanLit(flag) => Shape::Text(flag.value.to_string()),
        Value::NullKeyword(_) => refuse!(line, "give a value in place of `null`"),
        Value::Array(list) => {
            Shape::List(list.elements.into_iter().map(|item| node(item, lines)).try_collect()?)
        }
        Value::Object(object) => {
            Shape::Table(object.properties.into_iter().map(field).try_collect()?)
        }
    };
    Ok(Node { line, shape })
}
