//! A board as a spreadsheet has it: tables of pairs, with options, titles and notes around them.
//!
//! Every cell that holds a digit is used, or is named in a warning or a refusal.

mod captions;
mod cells;
mod extras;
mod header;
mod headless;
mod reader;
mod sections;
mod settings;

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::text::same_name;

use self::cells::{Line, Unused};
use super::draft::BoardDraft;
use super::words;
use crate::study::input::LineError;

/// A sheet of a workbook, or the whole of a delimited text, which has no name.
pub(super) struct Sheet {
    pub(super) name: Option<String>,
    pub(super) rows: Vec<Row>,
}

/// How much `rows` look like a board: by the title's own header, any header, and rows of numbers.
pub(super) fn likeness(rows: &[Row], draft: &BoardDraft<'_>) -> impl Ord + use<> {
    let lines = rows.iter().map(Line::new).collect_vec();
    let names = draft.table().map(|(_, names)| names).unwrap_or_default();
    let is_own =
        |line: &Line<'_>| names.iter().all(|name| line.filled().any(|it| same_name(it.1, name)));
    let is_pair = |line: &&Line<'_>| line.numbers().nth(1).is_some();
    let is_setting =
        |line: &&Line<'_>| draft.option_meant(line.get(0)).is_some() && line.width() > 1;
    let (pairs, settings) =
        (lines.iter().filter(is_pair).count(), lines.iter().filter(is_setting).count());
    (lines.iter().any(is_own), has_header(&lines, draft), pairs, settings)
}

fn has_header(lines: &[Line<'_>], draft: &BoardDraft<'_>) -> bool {
    let begins_table =
        |line| header::tables(line, &[], draft).map_or(true, |tables| !tables.is_empty());
    lines
        .iter()
        .filter(|line| line.numbers().nth(1).is_none() && !line.is_comment())
        .any(begins_table)
}

/// Reads the first sheet that has a table, those that are named after a kind of jump, and those with none.
pub(super) fn read(sheets: &[Sheet], draft: &mut BoardDraft<'_>) -> Result<(), LineError> {
    let Some((key, [from, to])) = draft.table() else {
        return Err(LineError::at(
            1,
            "this title's board is not a table; write it as a .toml file",
        ));
    };
    let laid_out =
        sheets.iter().map(|it| (it, it.rows.iter().map(Line::new).collect_vec())).collect_vec();
    let is_any_headed = laid_out.iter().any(|(_, lines)| has_header(lines, draft));
    let (mut header_line, mut has_table) = (None, false);
    for (Sheet { name, rows }, lines) in &laid_out {
        let (name, is_headed) = (name.as_deref(), has_header(lines, draft));
        let is_of_a_kind = name.and_then(words::kind_named).is_some();
        let may_have_table = is_of_a_kind || !has_table && (is_headed || !is_any_headed);
        let assumed = if is_headed { Ok(Vec::new()) } else { headless::tables(lines, draft) };
        let is_tabular = is_headed || !assumed.as_ref().is_ok_and(Vec::is_empty);
        if is_tabular && !may_have_table {
            let mut unused = Unused::default();
            lines.iter().for_each(|line| unused.add_rest(line));
            unused.warn(name, draft);
            continue;
        }
        has_table |= is_tabular;
        let own_header =
            reader::read(name, rows, assumed?, draft).map_err(|it| it.in_sheet(name))?;
        header_line = header_line.or(own_header);
    }
    match (draft.get(key), header_line) {
        (Some(_), _) => Ok(()),
        (None, Some(line)) => {
            let cause = format!("there are no rows below the header; add some, or give {key}=none");
            Err(LineError::at(line, cause))
        }
        (None, None) => {
            let cause =
                format!("no row has two numbers; give each pair a row, under `{from}` and `{to}`");
            Err(LineError::at(1, cause))
        }
    }
}
