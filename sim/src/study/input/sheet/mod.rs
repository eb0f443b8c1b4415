//! A board as a spreadsheet exports it: a header that names two columns, and a pair a row.
//!
//! Titles and notes are passed over, but never a row that might be a pair or set an option.

mod rows;

use itertools::Itertools;
use ludometer_rules::board::{BoardOption, Row};
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{quoted, same_name, unknown, whole_number};

use self::rows::{find_separator, is_header, rows};
use super::LineError;

/// The options that the export in `text` sets, of those in `parts`.
pub(super) fn entries(text: &str, parts: &[&Declaration]) -> Result<Vec<BoardOption>, LineError> {
    let table = parts.iter().find_map(|part| match part.kind {
        Kind::Pairs { columns } => Some((part.name, columns)),
        _ => None,
    });
    let Some((table, columns)) = table else {
        return Err(LineError::at(
            1,
            "this title's board is not a table; write it as a .toml file",
        ));
    };
    let separator = find_separator(text, columns).ok_or_else(|| no_header(text, columns))?;
    let numbers = parts.iter().filter(|part| matches!(part.kind, Kind::Count(_)));
    let mut numbers = Numbers { keys: numbers.map(|part| part.name).collect(), found: Vec::new() };

    let mut header: Option<Header> = None;
    let mut pairs = BoardOption { key: table.to_owned(), line: 1, rows: Vec::new() };
    for row in rows(text, separator) {
        check_quotes(&row, separator)?;
        if is_header(&row, columns) {
            pairs.line = header.as_ref().map_or(row.line, |_| pairs.line);
            header = Some(Header::new(row, columns, &numbers)?);
        } else if let Some((key, value)) = numbers.named_in(&row)? {
            numbers.set(key, value, row.line)?;
        } else if let Some(header) = &header {
            header.numbers_in(&row).try_for_each(|(key, cell)| numbers.set(key, cell, row.line))?;
            pairs.rows.extend(header.pair_in(&row)?);
        } else if is_pair(filled(&row)) {
            return Err(LineError::at(row.line, "this row is above the header; move it below"));
        }
    }
    if pairs.rows.is_empty() {
        let cause = format!("there are no rows below the header; add some, or give {table}=none");
        return Err(LineError::at(pairs.line, cause));
    }
    numbers.found.push(pairs);
    Ok(numbers.found)
}

fn filled(row: &Row) -> impl Iterator<Item = &str> {
    row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

fn is_number(cell: &str) -> bool {
    whole_number(cell).is_some()
}

/// Whether two of the cells are numbers.
fn is_pair<'c>(cells: impl Iterator<Item = &'c str>) -> bool {
    cells.filter(|cell| is_number(cell)).nth(1).is_some()
}

/// A quote that is left open takes the rows below into its cell, where they would be lost.
fn check_quotes(row: &Row, separator: u8) -> Result<(), LineError> {
    let mut later_lines = filled(row).flat_map(|cell| cell.lines().skip(1));
    if later_lines.any(|line| is_pair(line.split(char::from(separator)))) {
        let cause = "a quote opens here and takes in the rows below; close it, or remove it";
        return Err(LineError::at(row.line, cause));
    }
    Ok(())
}

fn no_header(text: &str, [first, second]: [&str; 2]) -> LineError {
    // The header, if there is one, stands just above the first row with two numbers.
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let is_data = |line: &str| is_pair(line.split(|c: char| !c.is_ascii_digit()));
    let above_data = lines().take_while(|(_, line)| !is_data(line)).last();
    let (number, line) = above_data.or_else(|| lines().next()).unwrap_or((1, ""));
    let cause = format!(
        "no row names the columns `{first}` and `{second}`, and this one is {}; put a header with \
         those names above the numbers",
        quoted(line.trim())
    );
    LineError::at(number, cause)
}

/// The row that names the columns. Joined files may have several, each for the rows below it.
struct Header {
    width: usize,
    pair: [usize; 2],
    /// The columns that are named after an option, each with its place.
    numbers: Vec<(&'static str, usize)>,
}

impl Header {
    fn new(row: Row, [first, second]: [&str; 2], options: &Numbers) -> Result<Self, LineError> {
        let place = |name| {
            let places = row.cells.iter().positions(|cell| same_name(cell, name));
            places.exactly_one().map_err(|_| {
                LineError::at(row.line, format!("two columns are called `{name}`; rename one"))
            })
        };
        let mut numbers = Vec::new();
        for (place, cell) in row.cells.iter().enumerate() {
            numbers.extend(options.key(cell, row.line)?.map(|key| (key, place)));
        }
        Ok(Self { width: row.cells.len(), pair: [place(first)?, place(second)?], numbers })
    }

    fn numbers_in<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&'static str, &'r str)> {
        let cells = self.numbers.iter().map(|&(key, place)| (key, cell_at(row, place)));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    /// The row's two cells, unless it is a heading, a note or a comment.
    fn pair_in(&self, row: &Row) -> Result<Option<Row>, LineError> {
        let cells = self.pair.map(|place| cell_at(row, place));
        let is_note = if cells == ["", ""] {
            !is_pair(filled(row))
        } else {
            // A formula's error, as `#REF!`, stands where a number was meant.
            let is_words = |cell: &str| !cell.contains(char::is_numeric) && !cell.starts_with('#');
            cells.contains(&"") && filled(row).all(is_words)
        };
        if is_note || is_comment(cell_at(row, 0)) {
            return Ok(None);
        }
        if row.cells.iter().skip(self.width).any(|cell| is_number(cell)) {
            let cause = "this row has more numbers than the header has columns; name every column, \
                         and write numbers without commas";
            return Err(LineError::at(row.line, cause));
        }
        Ok(Some(Row { line: row.line, cells: cells.map(str::to_owned).into() }))
    }
}

fn cell_at(row: &Row, place: usize) -> &str {
    row.cells.get(place).map_or("", String::as_str)
}

/// The space tells a comment from a row's number, `#1`, and from a formula's error.
fn is_comment(first_cell: &str) -> bool {
    first_cell.starts_with("# ")
}

/// The options that are single numbers, which a sheet may set in a row or a column of their own.
struct Numbers {
    keys: Vec<&'static str>,
    found: Vec<BoardOption>,
}

impl Numbers {
    /// The option that `written` names. A name that is one typing error from an option's is refused.
    fn key(&self, written: &str, line: usize) -> Result<Option<&'static str>, LineError> {
        let keys = || self.keys.iter().copied();
        let is_near = |key: &str| {
            written.len() <= 2 * key.len()
                && strsim::damerau_levenshtein(key, &written.to_lowercase()) <= 1
        };
        match keys().find(|key| same_name(key, written)) {
            None if keys().any(is_near) => {
                Err(LineError::at(line, unknown("key", written, keys())))
            }
            key => Ok(key),
        }
    }

    /// The option and value of a row such as `squares;30`, `squares = 30` or `Squares: 30`.
    fn named_in<'r>(&self, row: &'r Row) -> Result<Option<(&'static str, &'r str)>, LineError> {
        let words = filled(row).flat_map(|cell| cell.split(['=', ':'])).map(str::trim);
        let Some((name, value)) = words.filter(|word| !word.is_empty()).next_tuple() else {
            return Ok(None);
        };
        Ok(self.key(name, row.line)?.map(|key| (key, value)))
    }

    fn set(&mut self, key: &str, value: &str, line: usize) -> Result<(), LineError> {
        let Some(earlier) = self.found.iter().find(|entry| entry.key == key) else {
            let rows = vec![Row { line, cells: vec![value.to_owned()] }];
            self.found.push(BoardOption { key: key.to_owned(), line, rows });
            return Ok(());
        };
        let first = cell_at(&earlier.rows[0], 0);
        if whole_number(first) == whole_number(value) {
            return Ok(());
        }
        let (value, first, first_line) = (quoted(value), quoted(first), earlier.line);
        let cause = format!("`{key}` is {value} here and {first} on line {first_line}; keep one");
        Err(LineError::at(line, cause))
    }
}
