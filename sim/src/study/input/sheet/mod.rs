//! A board as a spreadsheet exports it: a header that names two columns, and a pair a row.
//!
//! Titles and notes are passed over, but never a row that might be a pair or set an option.

mod rows;
mod settings;

use itertools::Itertools;
use ludometer_rules::board::{BoardOption, Row};
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{quoted, same_name};

use self::rows::{filled, find_separator, is_header, is_number, rows};
use self::settings::Settings;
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
    let mut settings = Settings::new(parts.iter().copied().filter(|part| part.name != table));

    let mut header: Option<Header> = None;
    let mut pairs = BoardOption { key: table.to_owned(), line: 1, rows: Vec::new() };
    for row in rows(text, separator) {
        check_quotes(&row, separator)?;
        if is_header(&row, columns) {
            pairs.line = header.as_ref().map_or(row.line, |_| pairs.line);
            header = Some(Header::new(row, columns, &settings)?);
            continue;
        }
        if header.as_ref().is_some_and(|header| header.has_pair(&row)) {
            settings.refuse_beside_pair(&row)?;
        } else if settings.read_row(&row)? {
            continue;
        }
        if let Some(header) = &header {
            header
                .settings_in(&row)
                .try_for_each(|(key, it)| settings.set(key, &[it], row.line))?;
            pairs.rows.extend(header.pair_in(&row)?);
        } else if is_pair(filled(&row)) {
            return Err(LineError::at(row.line, "this row is above the header; move it below"));
        }
    }
    if pairs.rows.is_empty() {
        let cause = format!("there are no rows below the header; add some, or give {table}=none");
        return Err(LineError::at(pairs.line, cause));
    }
    Ok(settings.found.into_iter().chain([pairs]).collect())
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
    settings: Vec<(&'static str, usize)>,
}

impl Header {
    fn new(row: Row, [first, second]: [&str; 2], options: &Settings) -> Result<Self, LineError> {
        let place = |name| {
            let places = row.cells.iter().positions(|cell| same_name(cell, name));
            places.exactly_one().map_err(|_| {
                LineError::at(row.line, format!("two columns are called `{name}`; rename one"))
            })
        };
        let mut settings = Vec::new();
        for (place, cell) in row.cells.iter().enumerate() {
            settings.extend(options.column(cell, row.line)?.map(|key| (key, place)));
        }
        Ok(Self { width: row.cells.len(), pair: [place(first)?, place(second)?], settings })
    }

    fn settings_in<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&'static str, &'r str)> {
        let cells = self.settings.iter().map(|&(key, place)| (key, cell_at(row, place)));
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    fn has_pair(&self, row: &Row) -> bool {
        self.pair.iter().all(|&place| is_number(cell_at(row, place)))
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
