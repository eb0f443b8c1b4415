//! The options that a sheet sets beside its tables: by a name and then a value, or in a column.

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{quoted, same_name, unknown, whole_number};

use super::cells::{Line, Unused, has_digit};
use crate::study::input::LineError;
use crate::study::input::board::draft::{BoardDraft, JUMPS, SQUARES, inline_items, is_same_value};
use crate::study::input::board::words::End;

/// A cell that may give an option its value.
pub(super) struct Offer<'s> {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) cell: &'s str,
    pub(super) value: &'s str,
}

/// Single values that are weighed once the sheet has been read, since they may be only notes.
#[derive(Default)]
pub(super) struct Settings<'s, 'd> {
    /// Each option with the name that it was given, and the cells of one row or one column.
    offers: Vec<(&'d Declaration, &'s str, Vec<Offer<'s>>)>,
}

impl<'s, 'd> Settings<'s, 'd> {
    /// Takes each of `squares;30`, `Finish: any`, `30 squares` or `again,5,9` that `line` has,
    /// outside its `busy` columns.
    pub(super) fn read_line(
        &mut self,
        line: &mut Line<'s>,
        busy: &[usize],
        is_header: bool,
        draft: &mut BoardDraft<'d>,
    ) -> Result<(), LineError> {
        for column in (0..line.width()).filter(|column| !busy.contains(column)) {
            let (name, own_value) = split(line.get(column));
            if name.is_empty() {
                continue;
            }
            let later = (column + 1..line.width()).take_while(|later| !busy.contains(later));
            let mut later =
                later.map(|it| (it, line.get(it))).filter(|it| !it.1.is_empty() && it.1 != "=");
            let Some(first) = own_value.map(|value| (column, value)).or_else(|| later.next())
            else {
                continue;
            };
            let Some((option, kind)) = draft.option_meant(name) else {
                if has_digit(first.1) {
                    refuse_typo(name, line.number, draft)?;
                }
                continue;
            };
            // Such a row can be nothing but a setting, unless it is a header.
            let is_alone = line.filled().count() <= 2 && !is_header;
            if option.kind.is_list() {
                let items = [first]
                    .into_iter()
                    .chain(later)
                    .take_while(|it| option.accepts(it.1))
                    .collect_vec();
                let rows = items
                    .iter()
                    .flat_map(|(_, text)| inline_items(text, line.number))
                    .collect_vec();
                if items.is_empty() {
                    continue;
                }
                draft.extend(option.name, line.number, []);
                rows.into_iter().for_each(|row| match option.kind {
                    Kind::Pairs { .. } => draft.add_pair(option.name, row, End::From, kind),
                    _ => draft.extend(option.name, row.line, [row]),
                });
                items.iter().map(|item| item.0).chain([column]).for_each(|it| _ = line.take(it));
            } else if has_digit(first.1)
                || option.accepts(first.1)
                || is_alone && draft.option(name).is_some()
            {
                let offer = Offer {
                    line: line.number,
                    column: first.0,
                    cell: line.take(first.0),
                    value: first.1,
                };
                self.offers.push((option, name, vec![offer]));
                line.take(column);
            }
        }
        Ok(())
    }

    /// Opens a column under the `heading` of `option`, and gives the number by which to `offer` its cells.
    pub(super) fn open_column(&mut self, option: &'d Declaration, heading: &'s str) -> usize {
        self.offers.push((option, heading, Vec::new()));
        self.offers.len() - 1
    }

    pub(super) fn offer(&mut self, column: usize, offer: Offer<'s>) {
        self.offers[column].2.push(offer);
    }

    /// Sets the options whose cells make sense, and leaves the others `unused`.
    pub(super) fn apply(
        self,
        draft: &mut BoardDraft<'d>,
        unused: &mut Unused<'s>,
    ) -> Result<(), LineError> {
        let jumps =
            draft.get(JUMPS).into_iter().flat_map(|jumps| &jumps.rows).flat_map(|row| &row.cells);
        let highest = jumps.filter_map(|cell| whole_number(cell)).max().unwrap_or(0);
        // The size under its own name comes first, and leaves no room for a guess.
        let is_sure = |name: &str| same_name(name, SQUARES);
        let has_sure_size =
            self.offers.iter().any(|(_, name, offers)| is_sure(name) && !offers.is_empty());
        for (option, name, offers) in self.offers {
            let value = |offer: &Offer<'_>| match option.name {
                SQUARES => {
                    area(offer.value).map_or(offer.value.to_owned(), |area| area.to_string())
                }
                _ => offer.value.to_owned(),
            };
            let values = offers.iter().map(value).collect_vec();
            let is_one_value =
                values.iter().all(|it| option.accepts(it) && is_same_value(it, &values[0]));
            let holds_the_jumps = values.iter().all(|it| whole_number(it) >= Some(highest));
            if is_sure(name)
                || is_one_value && (option.name != SQUARES || holds_the_jumps && !has_sure_size)
            {
                for (Offer { line, .. }, value) in offers.into_iter().zip(values) {
                    draft.set(option.name, line, vec![Row { line, cells: vec![value] }])?;
                }
                continue;
            }
            if let Some(Offer { line, value, .. }) =
                offers.iter().find(|offer| !has_digit(offer.cell))
            {
                let (value, Declaration { name, kind, .. }) = (quoted(value), option);
                draft.warn(
                    *line,
                    format_args!(
                        "{value} is not used for `{name}`, which takes one value of {kind}"
                    ),
                );
            }
            offers.iter().for_each(|offer| unused.add(offer.line, offer.column, offer.cell));
        }
        Ok(())
    }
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
fn area(size: &str) -> Option<u64> {
    let (columns, rows) = size.split_once(['x', 'X', '×', '*', 'х', 'Х'])?;
    whole_number(columns)?.checked_mul(whole_number(rows)?)
}

/// Refuses a `name` that is one typing error from the size's, since the size would be lost.
pub(super) fn refuse_typo(
    name: &str,
    line: usize,
    draft: &BoardDraft<'_>,
) -> Result<(), LineError> {
    let is_near = name.len() <= 2 * SQUARES.len()
        && strsim::damerau_levenshtein(SQUARES, &name.to_lowercase()) <= 1;
    if is_near && draft.option(SQUARES).is_some() {
        return Err(LineError::at(line, unknown("key", name, draft.keys())));
    }
    Ok(())
}
