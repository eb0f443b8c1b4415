//! Delimited text as rows of cells, each row with its line.

use std::cmp::Reverse;

use ludometer_rules::board::Row;
use ludometer_rules::text::{grouped, whole_number};

use super::sheet::is_too_wide;
use crate::study::input::{LineResult, refuse};

/// What may part the cells. Spaces come last, since a title or a note may hold them too.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// The rows by which a separator is judged.
const SAMPLE_ROWS: usize = 1000;
/// The most rows that hold anything. The largest board needs 30,000.
const MAX_ROWS: usize = 50_000;

/// The rows under the separator that gives the most `likeness` to a board. Excel's `sep=` line wins a tie.
pub(super) fn rows<L: Ord>(text: &str, likeness: impl Fn(&[Row]) -> L) -> LineResult<Vec<Row>> {
    let declared = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let separators = declared.filter(u8::is_ascii_punctuation).into_iter().chain(SEPARATORS);
    let best = separators.min_by_key(|&separator| {
        // A sentence may have a header's words too.
        let sample = split(text, separator).filter(|row| separator != b' ' || row.cells.len() == 2);
        let sample = sample.filter(|row| !is_too_wide(row));
        Reverse(likeness(&sample.take(SAMPLE_ROWS).collect::<Vec<_>>()))
    });
    let separator = best.unwrap_or(b',');
    let mut rows = split(text, separator);
    let read = rows.by_ref().take(MAX_ROWS).map(|row| check_quotes(row, separator)).collect();
    rows.next().map_or(read, |Row { line, .. }| {
        refuse!(
            line,
            "this is beyond the limit of {} rows; is it the right file?",
            grouped(MAX_ROWS)
        )
    })
}

/// A quote that is left open takes the rows below into its cell, where they would be lost.
fn check_quotes(row: Row, separator: u8) -> LineResult<Row> {
    let is_pair =
        |line: &str| line.split(char::from(separator)).filter_map(whole_number).count() >= 2;
    if row.cells.iter().flat_map(|cell| cell.lines().skip(1)).any(is_pair) {
        refuse!(row.line, "a quote opens here and takes in the rows below; close it, or remove it");
    }
    Ok(row)
}

/// The rows that hold anything, with their cells trimmed.
fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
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
