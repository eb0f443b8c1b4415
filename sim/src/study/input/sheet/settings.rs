//! The options that a sheet sets beside its table: each in a row, or a single value in a column.

use itertools::Itertools;
use ludometer_rules::board::{BoardOption, Row};
use ludometer_rules::options::Declaration;
use ludometer_rules::text::{quoted, same_name, unknown, whole_number};

use super::rows::{filled, is_number};
use crate::study::input::LineError;

pub(super) struct Settings<'d> {
    options: Vec<&'d Declaration>,
    pub(super) found: Vec<BoardOption>,
}

impl<'d> Settings<'d> {
    pub(super) fn new(options: impl Iterator<Item = &'d Declaration>) -> Self {
        Self { options: options.collect(), found: Vec::new() }
    }

    fn named(&self, written: &str) -> Option<&'d Declaration> {
        self.options.iter().copied().find(|option| same_name(option.name, written))
    }

    /// The option that `written` names. A name that is one typing error from an option's is refused.
    fn option(&self, written: &str, line: usize) -> Result<Option<&'d Declaration>, LineError> {
        let keys = || self.options.iter().map(|option| option.name);
        let is_near = |key: &str| {
            written.len() <= 2 * key.len()
                && strsim::damerau_levenshtein(key, &written.to_lowercase()) <= 1
        };
        match self.named(written) {
            None if keys().any(is_near) => {
                Err(LineError::at(line, unknown("key", written, keys())))
            }
            option => Ok(option),
        }
    }

    /// Refuses words such as `miss a turn` where they may stand for a list, which they cannot set.
    fn refuse_list_in(&self, words: &str, line: usize) -> Result<(), LineError> {
        let mut named = words.split(|c: char| !c.is_alphanumeric()).filter_map(|it| self.named(it));
        named.find(|it| it.kind.is_list()).map_or(Ok(()), |list| Err(misplaced(words, list, line)))
    }

    /// The option that a column with this `heading` sets.
    pub(super) fn column(
        &self,
        heading: &str,
        line: usize,
    ) -> Result<Option<&'static str>, LineError> {
        self.refuse_list_in(heading, line)?;
        Ok(self.option(heading, line)?.map(|option| option.name))
    }

    /// Refuses a row of the table that seems to set an option too, or to be of another kind.
    pub(super) fn refuse_beside_pair(&self, row: &Row) -> Result<(), LineError> {
        let last = filled(row).count() - 1;
        let named = filled(row).enumerate().find_map(|(place, cell)| {
            Some((cell, self.named(cell).filter(|it| it.kind.is_list() || place < last)?))
        });
        named.map_or(Ok(()), |(cell, option)| Err(misplaced(cell, option, row.line)))
    }

    /// Takes a row such as `squares;30`, `Finish: any` or `again,5,9`, and says whether it was one.
    pub(super) fn read_row(&mut self, row: &Row) -> Result<bool, LineError> {
        let words = filled(row).flat_map(|cell| cell.split(['=', ':'])).map(str::trim);
        let words = words.filter(|word| !word.is_empty()).collect_vec();
        let [name, value, rest @ ..] = &words[..] else { return Ok(false) };
        let Some(option) = self.option(name, row.line)? else {
            if value.starts_with(|c: char| c.is_ascii_digit()) {
                self.refuse_list_in(name, row.line)?;
            }
            return Ok(false);
        };
        let items = if option.kind.is_list() {
            let items = words[1..].iter().flat_map(|word| word.split('+'));
            items.filter(|_| !(rest.is_empty() && same_name(value, "none"))).collect()
        } else if rest.iter().any(|word| is_number(word) || self.named(word).is_some()) {
            let cause = format!("`{}` takes one value; give it a row of its own", option.name);
            return Err(LineError::at(row.line, cause));
        } else {
            vec![*value]
        };
        self.set(option.name, &items, row.line).map(|()| true)
    }

    /// An option may be set again, but only to the same `items`.
    pub(super) fn set(&mut self, key: &str, items: &[&str], line: usize) -> Result<(), LineError> {
        let Some(earlier) = self.found.iter().find(|entry| entry.key == key) else {
            let is_list = self.named(key).is_some_and(|option| option.kind.is_list());
            let cells = |item: &str| item.split(|c| is_list && c == '-').map_into().collect();
            let rows = items.iter().map(|item| Row { line, cells: cells(item) }).collect();
            self.found.push(BoardOption { key: key.to_owned(), line, rows });
            return Ok(());
        };
        let first = earlier.rows.iter().map(|row| row.cells.join("-")).join("+");
        let value = items.join("+");
        let is_same = match (whole_number(&first), whole_number(&value)) {
            (None, None) => first.to_lowercase() == value.to_lowercase(),
            (first, value) => first == value,
        };
        if is_same {
            return Ok(());
        }
        let (value, first, first_line) = (quoted(&value), quoted(&first), earlier.line);
        let cause = format!("`{key}` is {value} here and {first} on line {first_line}; keep one");
        Err(LineError::at(line, cause))
    }
}

fn misplaced(
    written: &str,
    Declaration { name, kind, .. }: &Declaration,
    line: usize,
) -> LineError {
    let cause = format!(
        "{} cannot set `{name}` here; give that a row with its name and then its value ({kind}), \
         or change these words",
        quoted(written)
    );
    LineError::at(line, cause)
}
