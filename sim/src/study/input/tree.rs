//! TOML as a tree that remembers its lines and leaves every value as text.
//!
//! So `27`, `27.0` and `"27"` all reach the parser that reads the same value on the command line.

use itertools::Itertools;
use ludometer_rules::text::quoted;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{LineError, LineResult, refuse};

/// The most lists and tables that a value may lie within.
const MAX_NESTING: usize = 16;

const NO_BREAK_SPACE: char = '\u{A0}';

/// A key with its value.
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) line: usize,
    pub(crate) node: Node,
}

/// A value, and the line on which it starts.
#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) line: usize,
    pub(crate) shape: Shape,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Text(String),
    List(Vec<Node>),
    Table(Vec<Field>),
}

impl Node {
    /// The one value that stands here for `key`.
    pub(crate) fn text(&self, key: &str) -> LineResult<&str> {
        let found = match &self.shape {
            Shape::Text(text) => return Ok(text),
            Shape::List(_) => "a list",
            Shape::Table(_) => "a table",
        };
        refuse!(self.line, "{} has {found} where one value belongs", quoted(key))
    }

    /// The items of a list. Anything else is a list of itself.
    pub(crate) fn items(&self) -> &[Node] {
        match &self.shape {
            Shape::List(items) => items,
            Shape::Text(_) | Shape::Table(_) => std::slice::from_ref(self),
        }
    }
}

/// The top-level fields of a document.
pub(crate) fn parse(text: &str) -> LineResult<Vec<Field>> {
    let lines = Lines::of(text);
    match DeTable::parse(text) {
        Ok(table) => lines.fields(table.get_ref(), 0),
        // Text that is pasted from a web page has these, and nobody can see them.
        Err(_) if text.contains(NO_BREAK_SPACE) => parse(&text.replace(NO_BREAK_SPACE, " ")),
        Err(error) => {
            let line = lines.at(error.span().map_or(0, |span| span.start));
            let written = text.lines().nth(line - 1).unwrap_or("").trim();
            let cause = format!("{} is not valid TOML: {}", quoted(written), error.message());
            Err(LineError::at(line, cause + remedy(written)))
        }
    }
}

/// Advice on the mistakes that the parser does not explain.
fn remedy(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’', '«', '»', '„']) {
        "; use straight quotes"
    } else if line.contains('\\') {
        "; write a path with `/`, or in single quotes"
    } else if line.starts_with("```") {
        "; remove the fence around the text"
    } else {
        ""
    }
}

/// The offset of each line end.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub(super) fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    pub(super) fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }

    fn fields(&self, table: &DeTable<'_>, depth: usize) -> LineResult<Vec<Field>> {
        let fields = table.iter().map(|(key, value)| {
            let (line, node) = (self.at(key.span().start), self.node(value, depth)?);
            Ok(Field { key: key.get_ref().to_string(), line, node })
        });
        fields.collect()
    }

    fn node(&self, value: &Spanned<DeValue<'_>>, depth: usize) -> LineResult<Node> {
        let line = self.at(value.span().start);
        if depth > MAX_NESTING {
            refuse!(line, "lists and tables are nested more than {MAX_NESTING} deep; flatten them");
        }
        let shape = match value.get_ref() {
            DeValue::String(text) => Shape::Text(text.to_string()),
            DeValue::Integer(integer) => {
                let decimal = i128::from_str_radix(integer.as_str(), integer.radix());
                Shape::Text(decimal.map_or_else(|_| integer.to_string(), |n| n.to_string()))
            }
            DeValue::Float(float) => Shape::Text(float.as_str().trim_start_matches('+').to_owned()),
            DeValue::Boolean(flag) => Shape::Text(flag.to_string()),
            DeValue::Datetime(moment) => Shape::Text(moment.to_string()),
            DeValue::Array(items) => {
                Shape::List(items.iter().map(|item| self.node(item, depth + 1)).try_collect()?)
            }
            DeValue::Table(table) => Shape::Table(self.fields(table, depth + 1)?),
        };
        Ok(Node { line, shape })
    }
}
