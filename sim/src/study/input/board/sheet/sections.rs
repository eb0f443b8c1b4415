//! Rows in the columns of jumps that stand below another option's name, such as `Miss a turn`.

use ludometer_rules::options::Declaration;

use super::cells::{Line, is_number};
use super::settings::take_value;
use crate::study::input::LineResult;
use crate::study::input::board::draft::{BoardDraft, MISS, jump_or_option};
use crate::study::input::board::words;

/// The rows of one table, from a name to the next row of words.
#[derive(Clone, Copy, Default)]
pub(super) struct Section<'d> {
    /// The option that is named above each of its two columns.
    named: [Option<&'d Declaration>; 2],
    has_rows: bool,
}

impl<'d> Section<'d> {
    /// Reads two `columns` of a row that has no numbers and no headings, which may begin or end it.
    pub(super) fn read(
        &mut self,
        line: &mut Line<'_>,
        columns: [usize; 2],
        draft: &BoardDraft<'d>,
    ) {
        let cells = columns.map(|column| line.get(column));
        let named =
            columns.map(|it| draft.other_option(line.get(it)).inspect(|_| _ = line.take(it)));
        // Other words just below the name may be the section's own headings.
        let ends_it =
            |cell: &str| words::kind_in(cell).is_some() || self.has_rows && !cell.is_empty();
        if named.iter().any(Option::is_some) || cells.into_iter().any(ends_it) {
            *self = Self { named, has_rows: false };
        }
    }

    /// Takes what `line` has in the table's `columns` for the options above it. Says whether it did.
    pub(super) fn take(
        &mut self,
        line: &mut Line<'_>,
        columns: [usize; 2],
        draft: &mut BoardDraft<'_>,
    ) -> LineResult<bool> {
        let cells = columns.map(|column| line.get(column));
        if self.named.iter().all(Option::is_none) || !cells.into_iter().any(is_number) {
            return Ok(false);
        }
        self.has_rows = true;
        let named = match (self.named, !cells.contains(&"")) {
            ([Some(option), None], true) if option.name == MISS => {
                let [square, turns] = columns.map(|column| line.take(column));
                return draft.add_missed_turns(line.number, square, turns).map(|()| true);
            }
            ([Some(list), None], _) if list.kind.is_list() => [Some(list); 2],
            ([Some(option), None] | [None, Some(option)], true) => {
                return Err(jump_or_option(line.number, cells, &option.name));
            }
            (named, _) => named,
        };
        for (column, option) in columns.into_iter().zip(named) {
            option.map_or(Ok(()), |it| take_value(line, column, line.get(column), it, draft))?;
        }
        Ok(true)
    }
}
