//! Delimited text as rows of cells, each row with its line.

use ludometer_rules::board::Row;
use ludometer_rules::text::{same_name, whole_number};

/// What may part the cells. Spaces come last, since a title or a note may hold them too.
const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// The separator under which some row is a header of `columns`. Excel's `sep=` line is tried first.
pub(super) fn find_separator(text: &str, columns: [&str; 2]) -> Option<u8> {
    let declared = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    declared.filter(u8::is_ascii_punctuation).into_iter().chain(SEPARATORS).find(|&separator| {
        // A sentence may have both words too.
        let may_be_header = |row: &Row| separator != b' ' || row.cells.len() == columns.len();
        rows(text, separator).any(|row| may_be_header(&row) && is_header(&row, columns))
    })
}

pub(super) fn is_header(row: &Row, columns: [&str; 2]) -> bool {
    columns.iter().all(|name| row.cells.iter().any(|cell| same_name(cell, name)))
}

pub(super) fn filled(row: &Row) -> impl Iterator<Item = &str> {
    row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

pub(super) fn is_number(cell: &str) -> bool {
    whole_number(cell).is_some()
}

/// The rows that hold anything, with their cells trimmed.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator);
    // Reading text from memory, in rows of any length, cannot fail.
    let records = format.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let rows = records.map(move |record| {
        // A record's position is where the one before it ended, ahead of any empty lines.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let empty_lines = text.bytes().skip(byte as usize).take_while(|&b| b == b'\n').count();
        let cells = record.iter().map(bare).filter(|cell| separator != b' ' || !cell.is_empty());
        let cells = cells.map(|cell| in_plain_digits(cell).unwrap_or_else(|| cell.to_owned()));
        Row { line: line as usize + empty_lines, cells: cells.collect() }
    });
    let is_ruling = |c| matches!(c, '-' | '=' | ':');
    rows.filter(move |row| !row.cells.iter().all(|cell| cell.chars().all(is_ruling)))
}

/// A cell without its padding, or the `="27"` and `'27` by which spreadsheets keep a number as text.
fn bare(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix("=\"").unwrap_or(cell).trim_matches(['"', '\'']).trim()
}

/// `2.70E+01` as `27`. A number that does not show its units, as `3E+01`, may have been rounded.
fn in_plain_digits(cell: &str) -> Option<String> {
    let (mantissa, exponent) = cell.split_once(['e', 'E'])?;
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (moved, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    let digits = format!("{whole}{moved}");
    let is_whole = !whole.is_empty() && rest.bytes().all(|byte| byte == b'0');
    (is_whole && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}
