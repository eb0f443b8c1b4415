//! A board as a spreadsheet has it: tables of pairs, with options, titles and notes around them.
//!
//! Every cell that holds a digit is used, or is named in a warning or a refusal.

mod captions;
mod cells;
mod columns;
mod header;
mod headless;
mod kinds;
mod reader;
mod sections;
mod settings;

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::text::{grouped, quoted, same_name};

use self::captions::Captions;
pub(super) use self::cells::Sheet;
use self::cells::{Line, numbers_in, unused, warn_of_unused};
use super::draft::{BoardDraft, JUMPS, SQUARES};
use super::words;
use crate::study::input::{LineError, LineResult, refuse};

/// The most cells of a row that hold anything. Each is weighed against the others.
const MAX_ROW_CELLS: usize = 1000;

pub(super) fn is_too_wide(row: &Row) -> bool {
    row.cells.iter().filter(|cell| !cell.is_empty()).nth(MAX_ROW_CELLS).is_some()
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
    (lines.iter().any(is_own), header_line(&lines, draft).is_some(), pairs, settings)
}

/// The line of the first header.
fn header_line(lines: &[Line<'_>], draft: &BoardDraft<'_>) -> Option<usize> {
    let begins_table =
        |line: &&Line<'_>| header::tables(line, &[], draft).map_or(true, |it| !it.is_empty());
    let mut wordy =
        lines.iter().filter(|line| line.numbers().nth(1).is_none() && !line.is_comment());
    wordy.find(begins_table).map(|line| line.number)
}

/// Of the sheets that are shown, reads the first with a table or those that are named after a kind of
/// jump, and those with no table.
pub(super) fn read(sheets: &[Sheet], draft: &mut BoardDraft<'_>) -> LineResult {
    let Some((key, [from, to])) = draft.table() else {
        refuse!(1, "this title's board is not a table; write it as a .toml file");
    };
    if let Some(row) = sheets.iter().flat_map(|sheet| &sheet.rows).find(|row| is_too_wide(row)) {
        refuse!(
            row.line,
            "this row is beyond the limit of {} cells; split it",
            grouped(MAX_ROW_CELLS)
        );
    }
    let (hidden, shown): (Vec<_>, Vec<_>) = sheets
        .iter()
        .map(|it| (it, it.rows.iter().map(Line::new).collect_vec()))
        .partition(|(sheet, _)| sheet.is_hidden);
    for (sheet, lines) in &hidden {
        leave_out(sheet, lines, "it is hidden", draft);
    }
    let first_header = shown.iter().find_map(|(_, lines)| header_line(lines, draft));
    let has_both_kinds = captions::have_both_kinds(&shown);
    let (mut has_table, mut whole_board, mut read) = (false, None, Vec::new());
    for (sheet, mut lines) in shown {
        let (name, is_headed) = (sheet.name.as_deref(), header_line(&lines, draft).is_some());
        let is_of_a_kind = name.and_then(words::kind_named).is_some();
        let may_have_table = is_of_a_kind || !has_table && (is_headed || first_header.is_none());
        let assumed = if is_headed { Ok(Vec::new()) } else { headless::tables(&lines, draft) };
        let is_tabular = is_headed || !assumed.as_ref().is_ok_and(Vec::is_empty);
        if is_tabular && !may_have_table {
            refuse_other_list(name, &lines, draft).map_err(|it| it.in_sheet(name))?;
            leave_out(sheet, &lines, "another sheet is the board", draft);
            continue;
        }
        if let Some(other) = whole_board.filter(|_| is_tabular) {
            let cause = format!(
                "these jumps could add to those of {}, or replace them; hide the sheets that are \
                 not the board, or put all its jumps on one",
                quoted(other)
            );
            return Err(LineError::at(lines[0].number, cause).in_sheet(name));
        }
        has_table |= is_tabular;
        let captions = Captions::new(name, has_both_kinds);
        let outcome = assumed.and_then(|it| reader::read(name, &mut lines, it, captions, draft));
        outcome.map_err(|it| it.in_sheet(name))?;
        warn_of_unused(&lines, name, draft);
        read.push((name, lines));
        if is_tabular && !is_of_a_kind && draft.get(key).is_some() {
            whole_board = name;
        }
    }
    match (draft.get(key), first_header) {
        (Some(_), _) => read.iter().try_for_each(|(name, lines)| {
            refuse_unread_size(lines, draft).map_err(|it| it.in_sheet(*name))
        }),
        (None, Some(line)) => {
            refuse!(line, "there are no rows below the header; add some, or give {key}=none")
        }
        (None, None) => {
            let rows = if hidden.is_empty() { "no row" } else { "outside hidden sheets, no row" };
            refuse!(1, "{rows} has two numbers; give each pair a row, under `{from}` and `{to}`")
        }
    }
}

/// Refuses an unused cell of `lines` that could be the size, if 100 would otherwise be assumed.
fn refuse_unread_size(lines: &[Line<'_>], draft: &BoardDraft<'_>) -> LineResult {
    const ASSUMED: u64 = 100;
    let highest = draft.highest_square();
    let is_assumed = draft.get(SQUARES).is_none() && (81..=ASSUMED).contains(&highest);
    let Some(option) = draft.option(SQUARES).filter(|_| is_assumed) else { return Ok(()) };
    let is_year = |number| (1900..2100).contains(&number);
    let could_be = |&size: &u64| {
        size >= highest && size != ASSUMED && !is_year(size) && option.accepts(&size.to_string())
    };
    unused(lines).try_for_each(|(_, (line, cell))| {
        let mut sizes = numbers_in(cell).chain(cell.split(' ').filter_map(settings::area));
        let Some(size) = sizes.find(could_be) else { return Ok(()) };
        refuse!(
            line,
            "{} is not understood, and could be the board's size; add a row with `squares` and \
             then {size}, or {ASSUMED}",
            quoted(cell)
        )
    })
}

/// Refuses a sheet that is to be left out, if it holds a part of the board and not other jumps.
fn refuse_other_list(name: Option<&str>, lines: &[Line<'_>], draft: &BoardDraft<'_>) -> LineResult {
    let tables = lines.iter().flat_map(|line| header::tables(line, &[], draft).unwrap_or_default());
    let headed = tables.map(|table| table.key).all_equal_value().ok().filter(|&key| key != JUMPS);
    let Some(key) = headed.or_else(|| Some(&draft.other_option(name?)?.name)) else {
        return Ok(());
    };
    refuse!(lines[0].number, "this table of `{key}` would be left out; move it beside the jumps")
}

/// Warns that `sheet` is not read, and `why`, if its `lines` hold any number.
fn leave_out(sheet: &Sheet, lines: &[Line<'_>], why: &str, draft: &mut BoardDraft<'_>) {
    if let Some((_, (line, _))) = unused(lines).next() {
        let name = quoted(sheet.name.as_deref().unwrap_or_default());
        draft.warn(line, format_args!("the sheet {name} is not used, since {why}"));
    }
}
