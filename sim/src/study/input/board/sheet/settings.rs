//! The options that a sheet sets beside its tables: by a name and then a value, or in a column.

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{same_name, unknown, whole_number};

use super::cells::{Line, Unused, has_digit, is_number};
use crate::study::input::LineError;
use crate::study::input::board::draft::{
    BoardDraft, JUMPS, MISS, SQUARES, inline_items, is_same_value,
};
use crate::study::input::board::words::{End, is_typo_of};

/// A cell that may give an option its value.
pub(super) struct Offer<'s> {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) cell: &'s str,
    pub(super) value: &'s str,
}

/// What else is in a row whose settings are looked for.
pub(super) struct Neighbours {
    /// The columns that belong to tables.
    pub(super) busy: Vec<usize>,
    pub(super) has_pair: bool,
    pub(super) has_headings: bool,
}

/// The cells of one row, of one column, or beside pairs, that are offered for an option.
struct Setting<'s, 'd> {
    option: &'d Declaration,
    /// Whether they can be nothing but the board's size.
    is_sure_size: bool,
    /// Whether they are phrases beside pairs, such as `2 dice`, and so count only if nothing says otherwise.
    may_be_notes: bool,
    /// Whether they may be how far their jumps lead, as under `Spaces`.
    may_be_lengths: bool,
    offers: Vec<Offer<'s>>,
}

/// Single values that are weighed once the sheet has been read, since they may be only notes.
#[derive(Default)]
pub(super) struct Settings<'s, 'd>(Vec<Setting<'s, 'd>>);

impl<'s, 'd> Settings<'s, 'd> {
    /// Takes each of `squares;30`, `Finish: any`, `30 squares` or `again,5,9` that `line` has.
    pub(super) fn read_line(
        &mut self,
        line: &mut Line<'s>,
        Neighbours { busy, has_pair, has_headings }: &Neighbours,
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
            let is_alone = line.filled().count() <= 2 && !has_headings;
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
                if items.is_empty() || *has_pair && option.name == JUMPS {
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
                // Beside a pair, `19 squares` may be how far it leads.
                let is_sure_size = same_name(name, SQUARES) && !has_pair;
                let offer = Offer { line: line.number, column: at, cell: line.take(at), value };
                let may_be_notes = *has_pair && own_value.is_some();
                let (may_be_lengths, offers) = (*has_pair, vec![offer]);
                self.add(Setting { option, is_sure_size, may_be_notes, may_be_lengths, offers });
                line.take(column);
            }
        }
        Ok(())
    }

    /// Notes on one option are weighed together, so that those which disagree set nothing.
    fn add(&mut self, new: Setting<'s, 'd>) {
        let is_like = |it: &&mut Setting<'_, '_>| {
            it.may_be_notes && new.may_be_notes && it.option.name == new.option.name
        };
        match self.0.iter_mut().find(is_like) {
            Some(notes) => notes.offers.extend(new.offers),
            None => self.0.push(new),
        }
    }

    /// Opens a column for `option`, and gives the number by which to `offer` its cells.
    pub(super) fn open_column(&mut self, option: &'d Declaration, is_sure_size: bool) -> usize {
        let (may_be_notes, may_be_lengths, offers) = (false, true, Vec::new());
        self.0.push(Setting { option, is_sure_size, may_be_notes, may_be_lengths, offers });
        self.0.len() - 1
    }

    pub(super) fn offer(&mut self, number: usize, offer: Offer<'s>) {
        self.0[number].offers.push(offer);
    }

    /// Sets the options, and leaves `unused` the cells that make more sense as something else.
    pub(super) fn apply(
        self,
        draft: &mut BoardDraft<'d>,
        unused: &mut Unused<'s>,
    ) -> Result<(), LineError> {
        let highest = draft.highest_square();
        // A sure size leaves no room for a guess.
        let has_sure_size = self.0.iter().any(|it| it.is_sure_size && !it.offers.is_empty());
        let notes_last = self.0.into_iter().sorted_by_key(|it| it.may_be_notes);
        for Setting { option, is_sure_size, may_be_notes, may_be_lengths, offers } in notes_last {
            let value = |offer: &Offer<'_>| match &*option.name {
                SQUARES => {
                    area(offer.value).map_or(offer.value.to_owned(), |area| area.to_string())
                }
                _ => offer.value.to_owned(),
            };
            let values = offers.iter().map(value).collect_vec();
            let is_one_value =
                values.iter().all(|it| option.accepts(it) && is_same_value(it, &values[0]));
            let holds_the_jumps = values.iter().all(|it| whole_number(it) >= Some(highest));
            let fits = option.name != SQUARES || holds_the_jumps && !has_sure_size;
            let mut already = draft.get(&option.name).into_iter().flat_map(|set| &set.rows);
            let is_overruled =
                may_be_notes && already.any(|row| !is_same_value(&row.cells[0], &values[0]));
            let may_be_else =
                may_be_notes || option.name == SQUARES && (may_be_lengths || has_sure_size);
            // What is surely meant for the option is set even if it is wrong, and so is refused.
            if is_sure_size || !may_be_else || is_one_value && fits && !is_overruled {
                for (Offer { line, .. }, value) in offers.into_iter().zip(values) {
                    draft.set(&option.name, line, vec![Row { line, cells: vec![value] }])?;
                }
                continue;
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
pub(super) fn area(size: &str) -> Option<u64> {
    let (columns, rows) = size.split_once(['x', 'X', '×', '*', 'х', 'Х'])?;
    whole_number(columns)?.checked_mul(whole_number(rows)?)
}

/// Refuses a `name` that is one typing error from an option's, since its value would be lost.
pub(super) fn refuse_typo(
    name: &str,
    line: usize,
    draft: &BoardDraft<'_>,
) -> Result<(), LineError> {
    if draft.keys().any(|key| is_typo_of(key, name)) {
        return Err(LineError::at(line, unknown("key", name, draft.keys())));
    }
    Ok(())
}
