//! The options that a sheet sets by a name and then a value.

use itertools::Itertools;
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{unknown, whole_number};

use super::cells::{Line, has_digit, is_number, numbers_in};
use crate::study::input::board::draft::{BoardDraft, JUMPS, MISS, SQUARES, inline_items};
use crate::study::input::board::words::{End, is_typo_of};
use crate::study::input::{LineError, LineResult};

/// Takes each of `squares;30`, `Finish: any`, `30 squares` or `again,5,9` that `line` has outside
/// the `busy` columns, which belong to tables.
pub(super) fn read(line: &mut Line<'_>, busy: &[usize], draft: &mut BoardDraft<'_>) -> LineResult {
    let has_pair = !line.lengths.is_empty();
    for column in (0..line.width()).filter(|column| !busy.contains(column)) {
        let (name, own_value) = split(line.get(column));
        if name.is_empty() {
            continue;
        }
        let later = (column + 1..line.width()).take_while(|later| !busy.contains(later));
        let mut later =
            later.map(|it| (it, line.get(it))).filter(|it| !it.1.is_empty() && it.1 != "=");
        let Some((at, value)) = own_value.map(|value| (column, value)).or_else(|| later.next())
        else {
            continue;
        };
        let Some((option, kind)) = draft.option_meant(name) else {
            let mut meant = draft.keys().filter(|key| is_typo_of(key, name));
            if has_digit(value)
                || meant.any(|key| draft.option(key).is_some_and(|it| it.accepts(value)))
            {
                refuse_typo(name, line.number, draft)?;
            }
            continue;
        };
        // Such a row can be nothing but a setting.
        let is_alone = line.filled().count() <= 2 && busy.is_empty();
        if option.kind.is_list() {
            let mut items = [(at, value)].into_iter().chain(later).collect_vec();
            if let (MISS, false, &[square, turns]) = (&*option.name, has_pair, &items[..])
                && is_number(square.1)
                && is_number(turns.1)
            {
                draft.add_missed_turns(line.number, line.take(square.0), line.take(turns.0))?;
                line.take(column);
                continue;
            }
            items.truncate(items.iter().take_while(|(_, text)| option.accepts(text)).count());
            // Beside a pair, `ladder,3-22` only says it again.
            if items.is_empty() || has_pair && option.name == JUMPS {
                continue;
            }
            draft.extend(&option.name, line.number, []);
            for row in items.iter().flat_map(|(_, text)| inline_items(text, line.number)) {
                match option.kind {
                    Kind::Pairs { .. } => draft.add_pair(&option.name, row, End::From, kind)?,
                    _ => draft.extend(&option.name, row.line, [row]),
                }
            }
            items.iter().map(|item| item.0).chain([column]).for_each(|it| _ = line.take(it));
        } else if has_digit(value)
            || option.accepts(value)
            || is_alone && draft.option(name).is_some() && draft.option_meant(value).is_none()
        {
            take_value(line, at, value, option, draft)?;
            if at != column {
                line.take(column);
            }
        }
    }
    Ok(())
}

/// Takes the cell at `column`, which holds a `value` or an item for `option`, unless it is a note.
///
/// A value that the option cannot take is set all the same, and so is refused.
pub(super) fn take_value(
    line: &mut Line<'_>,
    column: usize,
    value: &str,
    option: &Declaration,
    draft: &mut BoardDraft<'_>,
) -> LineResult {
    let (key, is_list) = (&*option.name, option.kind.is_list());
    // Beside a pair, `19 squares` may be how far it leads.
    let is_length = line.lengths.iter().any(|&length| numbers_in(value).eq([length]));
    match key {
        _ if value.is_empty() || is_list && !has_digit(value) => return Ok(()),
        SQUARES if is_length => return Ok(()),
        SQUARES if let Some(area) = area(value) => {
            draft.set(key, line.number, &area.to_string())?
        }
        MISS => draft.add_missed_turns(line.number, value, "1")?,
        _ if is_list => draft.add_item(key, line.number, value),
        _ => draft.set(key, line.number, value)?,
    }
    line.take(column);
    Ok(())
}

/// A cell as a name, with the value if it holds that too: `dice: 2`, `dice=2` or `2 dice`.
fn split(cell: &str) -> (&str, Option<&str>) {
    let (name, value) = match (cell.split_once(['=', ':']), cell.split_once(' ')) {
        (Some(parts), _) => parts,
        (None, Some((number, name))) if whole_number(number).is_some() => (name, number),
        (None, _) => (cell, ""),
    };
    (name.trim(), Some(value.trim()).filter(|value| !value.is_empty()))
}

/// The squares of a board whose size is given as `6x5`.
pub(super) fn area(size: &str) -> Option<u64> {
    let (columns, rows) = size.split_once(['x', 'X', '×', '*', 'х', 'Х'])?;
    whole_number(columns)?.checked_mul(whole_number(rows)?)
}

/// Refuses a `name` that is one typing error from an option's, since its value would be lost.
pub(super) fn refuse_typo(name: &str, line: usize, draft: &BoardDraft<'_>) -> LineResult {
    if draft.keys().any(|key| is_typo_of(key, name)) {
        return Err(LineError::at(line, unknown("key", name, draft.keys())));
    }
    Ok(())
}
