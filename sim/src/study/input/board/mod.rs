//! A board file, in any of its formats, as the options that it sets.

mod delimited;
mod document;
mod draft;
mod sheet;
mod words;
mod workbook;

use std::path::Path;

use itertools::Itertools;
use ludometer_rules::board::Contents;
use ludometer_rules::options::Declaration;

use self::draft::BoardDraft;
use self::sheet::Sheet;
use super::text::{decode, is_archive, read_bytes, unreadable, within};
use super::{LineResult, json, tree};
use crate::{Result, bail};

/// The most bytes in a board that is not a workbook.
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// Reads the file at `path`, which the user has `written` so, and which may set the `declared` options.
pub(super) fn read(path: &Path, written: &str, declared: &[&Declaration]) -> Result<Contents> {
    let bytes = read_bytes(path).map_err(|cause| unreadable(path, cause))?;
    let mut draft = BoardDraft::new(declared);
    let outcome = if is_archive(&bytes) {
        sheet::read(&workbook::sheets(&bytes).map_err(|cause| unreadable(path, cause))?, &mut draft)
    } else {
        read_text(&text_of(&bytes).map_err(|cause| unreadable(path, cause))?, path, &mut draft)
    };
    outcome.map_err(|fault| fault.in_file(written))?;
    let (options, warnings) = draft.finish();
    if options.is_empty() {
        let keys = declared.iter().map(|option| &option.name).join(", ");
        bail!("{written} is empty; a board sets some of: {keys}");
    }
    let warnings = warnings.into_iter().map(|warning| warning.in_file(written).to_string());
    Ok(Contents { path: path.to_owned(), options, warnings: warnings.collect() })
}

/// The text, if it is within the limit. A spreadsheet may export a million empty rows after a board.
fn text_of(bytes: &[u8]) -> Result<String, String> {
    let mut text = decode(bytes)?;
    let filled = text.trim_end_matches([',', ';', '\t', '\n']).len();
    text.truncate(text[filled..].find('\n').map_or(text.len(), |end| filled + end + 1));
    within(MAX_TEXT_BYTES, text)
}

/// The text decides the format where it can, since editors add `.txt` unasked.
fn read_text(text: &str, path: &Path, draft: &mut BoardDraft<'_>) -> LineResult {
    let is_named = |ends: &[&str]| {
        ends.iter().any(|end| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end)))
    };
    let toml_fault = match tree::parse(text) {
        Ok(fields) => return document::read_fields(&fields, draft),
        Err(fault) => fault,
    };
    let is_bracketed = text.trim_start().starts_with(['{', '[']);
    match (is_bracketed || is_named(&["json"])).then(|| json::parse(text)) {
        Some(Ok(node)) => document::read(&node, draft),
        _ if is_named(&["csv", "tsv", "txt"]) => {
            let rows = delimited::rows(text, |rows| sheet::likeness(rows, draft))?;
            sheet::read(&[Sheet { name: None, rows, is_hidden: false }], draft)
        }
        Some(Err(fault)) if !is_named(&["toml"]) => Err(fault),
        _ => Err(toml_fault),
    }
}
