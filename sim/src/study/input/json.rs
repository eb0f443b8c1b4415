//! JSON as the tree that TOML gives, with its lines, and with any key that comes twice.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::LineError;
use super::tree::{Field, Node, Shape};

pub(super) fn parse(text: &str) -> Result<Node, LineError> {
    let line = Cell::new(1);
    let bytes = Counting { rest: text.as_bytes(), ends_line: false, line: &line };
    let mut parser = serde_json::Deserializer::from_reader(bytes);
    let node = Builder(&line).deserialize(&mut parser).and_then(|node| parser.end().map(|()| node));
    node.map_err(|error| {
        let whole = error.to_string();
        let cause = whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause);
        LineError::at(error.line(), format!("this is not valid JSON: {cause}"))
    })
}

/// Hands over a byte at a time, and keeps the line of the latest.
struct Counting<'a> {
    rest: &'a [u8],
    ends_line: bool,
    line: &'a Cell<usize>,
}

impl io::Read for Counting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ([byte, rest @ ..], [slot, ..]) = (self.rest, buffer) else { return Ok(0) };
        self.line.update(|line| line + usize::from(self.ends_line));
        (*slot, self.rest, self.ends_line) = (*byte, rest, *byte == b'\n');
        Ok(1)
    }
}

#[derive(Clone, Copy)]
struct Builder<'a>(&'a Cell<usize>);

impl Builder<'_> {
    fn text<E>(self, value: impl ToString) -> Result<Node, E> {
        Ok(Node { line: self.0.get(), shape: Shape::Text(value.to_string()) })
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a word, a list or an object")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        self.text(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (line, mut items) = (self.0.get(), Vec::new());
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Node { line, shape: Shape::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Node, A::Error> {
        let (line, mut fields) = (self.0.get(), Vec::new());
        while let Some(key) = object.next_key()? {
            fields.push(Field { key, line: self.0.get(), node: object.next_value_seed(self)? });
        }
        Ok(Node { line, shape: Shape::Table(fields) })
    }
}
