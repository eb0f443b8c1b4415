//! The values that an option takes, and how they are read.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Value;
use super::value::EMPTY_LIST;
use crate::text::{a_few, quoted, same_name, signed_number, unknown, whole_number, yes_or_no};
use crate::{Error, bail};

/// The most items in a list of pairs or paths, and the most names in one path.
const MAX_LIST_ITEMS: usize = 10_000;
/// The most characters in a point's name.
const MAX_NAME_CHARS: usize = 32;

/// The values that an option takes. `Display` describes them in a few words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `true` or `false`.
    Flag,
    /// A whole number from `first` to `last` in steps.
    Integers {
        /// The least.
        first: i64,
        /// The greatest.
        last: i64,
        /// The distance between neighbours, which is above 0.
        step: i64,
    },
    /// One of these numbers, which need not be whole.
    Listed(Vec<Value>),
    /// Any number.
    Number,
    /// Any text that a phrase can hold.
    Text,
    /// One of these words.
    Keyword(Vec<String>),
    /// A list of whole numbers.
    Counts {
        /// The range of each number.
        each: RangeInclusive<u32>,
        /// The range of its length.
        lengths: RangeInclusive<usize>,
        /// Whether their order has a meaning.
        is_ordered: bool,
    },
    /// Pairs of whole numbers, in no order.
    Pairs {
        /// The headers of their two columns in a spreadsheet.
        columns: [&'static str; 2],
    },
    /// Lists of points' names.
    Paths,
    /// A point's name: letters and digits, in any script.
    Point,
    /// The name of the title's own board, or a file that sets other options.
    Board {
        /// The name of the title's own board.
        own: &'static str,
        /// The options that make up a board.
        parts: Vec<&'static str>,
    },
}

impl Kind {
    /// Reads a value written inline, with `+` between a list's items and `-` within one.
    pub(crate) fn parse(&self, text: &str) -> Result<Value, Error> {
        let (items, is_none) =
            (text.split('+'), text.trim().is_empty() || same_name(text, EMPTY_LIST));
        let items: Vec<Vec<&str>> = match self {
            Self::Pairs { .. } if is_none => vec![],
            Self::Counts { lengths, .. } if is_none && lengths.contains(&0) => vec![],
            Self::Pairs { .. } | Self::Paths => items.map(|i| i.split('-').collect()).collect(),
            Self::Counts { .. } => items.map(|item| vec![item]).collect(),
            _ => vec![vec![text]],
        };
        self.read(&items)
    }

    /// Reads a value from its items, each a row of cells. A single value is one row of one cell.
    pub(crate) fn read(&self, items: &[Vec<&str>]) -> Result<Value, Error> {
        match self {
            Self::Flag => flag(only_cell(items)?).map(Value::Flag),
            &Self::Integers { first, last, step } => {
                integer(only_cell(items)?, first..=last, step).map(Value::Integer)
            }
            Self::Listed(numbers) => listed(only_cell(items)?, numbers),
            Self::Number => number(only_cell(items)?),
            Self::Text => text(only_cell(items)?).map(Value::Word),
            Self::Keyword(words) => keyword(only_cell(items)?, words).map(Value::Word),
            Self::Point => point(only_cell(items)?).map(Value::Word),
            Self::Board { .. } => Ok(Value::Word(only_cell(items)?.to_owned())),
            Self::Counts { each, lengths, .. } => {
                let range = i64::from(*each.start())..=i64::from(*each.end());
                let count =
                    |cells: &[&str]| Ok(integer(cells.join("-").trim(), range.clone(), 1)? as u32);
                list(items, lengths.clone(), count).map(Value::of_numbers)
            }
            Self::Pairs { columns } => {
                list(items, 0..=MAX_LIST_ITEMS, |cells| pair(cells, *columns)).map(Value::Pairs)
            }
            Self::Paths => list(items, 1..=MAX_LIST_ITEMS, path).map(Value::Paths),
        }
    }

    /// Whether a value has items, which are joined by `+` when it is written inline.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Counts { .. } | Self::Pairs { .. } | Self::Paths)
    }

    /// Sorts a list whose order has no meaning, so that equal boards are spelled alike.
    pub(crate) fn make_canonical(&self, value: &mut Value) {
        match (self, value) {
            (_, Value::Pairs(pairs)) => pairs.sort_unstable(),
            (Self::Counts { is_ordered: false, .. }, Value::Counts(set)) => set.sort_unstable(),
            _ => {}
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true, false"),
            Self::Integers { first, last, step: 1 } => write!(f, "{first} to {last}"),
            Self::Integers { first, last, step } => {
                write!(f, "{first} to {last} in steps of {step}")
            }
            Self::Listed(numbers) => numbers.iter().format(", ").fmt(f),
            Self::Number => f.write_str("a number"),
            Self::Text => f.write_str("a text"),
            Self::Keyword(words) => f.write_str(&words.join(", ")),
            Self::Counts { each, lengths, .. } if !lengths.contains(&0) => {
                write!(
                    f,
                    "up to {} of {} to {}, joined by +",
                    lengths.end(),
                    each.start(),
                    each.end()
                )
            }
            Self::Counts { each, .. } => {
                write!(f, "{} to {} joined by +, or {EMPTY_LIST}", each.start(), each.end())
            }
            Self::Pairs { columns: [a, b] } => write!(f, "{a}-{b} joined by +, or {EMPTY_LIST}"),
            Self::Paths => f.write_str("lists of points as a-b-c, joined by +"),
            Self::Point => f.write_str("a point's name"),
            Self::Board { own, .. } => write!(f, "{own}, or a file"),
        }
    }
}

fn only_cell<'t>(items: &[Vec<&'t str>]) -> Result<&'t str, Error> {
    match items {
        [cells] if cells.len() == 1 => Ok(cells[0].trim()),
        _ => bail!("give one value, not a list"),
    }
}

fn list<T>(
    items: &[Vec<&str>],
    lengths: RangeInclusive<usize>,
    read: impl Fn(&[&str]) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    if !lengths.contains(&items.len()) {
        let (given, (fewest, most)) = (items.len(), lengths.into_inner());
        let message = format!("the list has {given} items; give {fewest} to {most}");
        return Err(Error::new(message).no_game());
    }
    let items = items.iter().enumerate();
    items.map(|(place, cells)| read(cells).map_err(|error| error.in_item(place))).collect()
}

fn flag(text: &str) -> Result<bool, Error> {
    yes_or_no(text).ok_or_else(|| Error::new(unknown("value", text, ["true", "false"])))
}

fn integer(text: &str, range: RangeInclusive<i64>, step: i64) -> Result<i64, Error> {
    let (first, last) = (*range.start(), *range.end());
    let kind = Kind::Integers { first, last, step };
    let refuse = |fault| Error::new(format!("{} is {fault}; give one from {kind}", quoted(text)));
    let number = signed_number(text).ok_or_else(|| refuse("not a whole number"))?;
    let is_on_step = |number: i64| number.abs_diff(first).is_multiple_of(step.unsigned_abs());
    let number = i64::try_from(number).ok().filter(|it| range.contains(it) && is_on_step(*it));
    number.ok_or_else(|| refuse("out of range").no_game())
}

fn listed(text: &str, numbers: &[Value]) -> Result<Value, Error> {
    let refuse =
        |fault| Error::new(format!("{} is {fault}; give one of {}", quoted(text), a_few(numbers)));
    let number = Value::read_number(text).ok_or_else(|| refuse("not a number"))?;
    numbers.contains(&number).then_some(number).ok_or_else(|| refuse("not listed").no_game())
}

fn number(text: &str) -> Result<Value, Error> {
    Value::read_number(text).ok_or_else(|| {
        Error::new(format!("{} is not a number below 2^63; give one, as 20 or -1.5", quoted(text)))
    })
}

fn text(text: &str) -> Result<String, Error> {
    let is_plain = !text.contains(|c: char| matches!(c, ',' | '=' | ':') || c.is_control());
    is_plain.then(|| text.to_owned()).ok_or_else(|| {
        Error::new(format!("{} cannot be stored; leave out `,`, `=` and `:`", quoted(text)))
    })
}

fn keyword(text: &str, words: &[String]) -> Result<String, Error> {
    let exact = words.iter().find(|word| word.to_lowercase() == text.to_lowercase());
    // `same_name` ignores dashes, which in a number would turn `-1` into `1`.
    let mut names = words.iter().filter(|word| word.contains(char::is_alphabetic));
    let word = exact.or_else(|| names.find(|word| same_name(word, text)));
    word.cloned()
        .ok_or_else(|| Error::new(unknown("value", text, words.iter().map(String::as_str))))
}

fn point(text: &str) -> Result<String, Error> {
    let name = text.trim();
    // Vowel signs and accents are not alphanumeric, yet many scripts cannot be written without them.
    let is_mark = |c: char| unicode_normalization::char::is_combining_mark(c);
    if name.is_empty()
        || name.chars().count() > MAX_NAME_CHARS
        || !name.chars().all(|c| c.is_alphanumeric() || is_mark(c))
    {
        bail!("{} cannot name a point; use 1 to {MAX_NAME_CHARS} letters and digits", quoted(name));
    }
    Ok(unicode_normalization::UnicodeNormalization::nfc(name).collect())
}

fn pair(cells: &[&str], [first, second]: [&str; 2]) -> Result<[u32; 2], Error> {
    let number = |cell: &str| whole_number(cell).and_then(|number| u32::try_from(number).ok());
    let filled: Vec<&str> = cells.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).collect();
    match cells {
        _ if let [only] = filled[..]
            && number(only).is_some() =>
        {
            bail!(
                "{only} is one number, not a pair; give two numbers, `{first}` and `{second}`, or leave it out"
            )
        }
        [a, b] if !filled.is_empty() => match (number(a), number(b)) {
            (Some(a), Some(b)) => Ok([a, b]),
            (read, _) => {
                let is_first = read.is_none() && !a.trim().is_empty();
                let (column, cell) = if is_first { (first, a) } else { (second, b) };
                bail!("`{column}` is {}; write a whole number in plain digits", quoted(cell.trim()))
            }
        },
        _ => bail!(
            "{} is not a pair; give two numbers, `{first}` and `{second}`",
            quoted(&cells.join("-"))
        ),
    }
}

fn path(cells: &[&str]) -> Result<Vec<String>, Error> {
    if cells.is_empty() || cells.len() > MAX_LIST_ITEMS {
        bail!("each list must name 1 to {MAX_LIST_ITEMS} points");
    }
    cells.iter().map(|cell| point(cell)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_is_read_loosely_unless_it_is_a_number() {
        let kind = Kind::Keyword(["king-first", "0.5", "-2"].map(String::from).into());
        let read = |text| kind.parse(text).ok().map(|value| value.to_string());
        assert_eq!(read("King first").as_deref(), Some("king-first"));
        assert_eq!(read(" -2").as_deref(), Some("-2"));
        assert_eq!([read("-0.5"), read("2")], [None, None]);
    }
}
