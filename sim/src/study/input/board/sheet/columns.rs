//! The columns beside a table: the kind of each jump, what its first square does, and options.

use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::options::Declaration;
use ludometer_rules::text::quoted;

use super::cells::{Line, is_number};
use super::header::ColumnPair;
use super::settings::{refuse_typo, take_value};
use crate::study::input::board::draft::{AGAIN, BoardDraft, JUMPS, MISS, turns_or_square};
use crate::study::input::board::words;
use crate::study::input::{LineResult, refuse};

/// Those whose headings are understood.
#[derive(Default)]
pub(super) struct Columns<'d> {
    pub(super) kinds: Vec<usize>,
    /// Those of `miss` and `again`, which say what the row's first square does.
    effects: Vec<(usize, &'d str)>,
    /// Those that hold an option's value, whatever else is in their rows.
    options: Vec<(usize, &'d Declaration)>,
}

impl<'d> Columns<'d> {
    pub(super) fn all(&self) -> impl Iterator<Item = usize> {
        let named = self.effects.iter().map(|it| it.0).chain(self.options.iter().map(|it| it.0));
        named.chain(self.kinds.iter().copied())
    }

    /// Those that `header` names outside the `tables`.
    pub(super) fn new(
        header: &Line<'_>,
        tables: &[ColumnPair],
        draft: &BoardDraft<'d>,
    ) -> LineResult<Self> {
        let mut columns = Self::default();
        let is_free = |column| !tables.iter().any(|table| table.columns.contains(&column));
        for (column, heading) in header.filled().filter(|&(column, _)| is_free(column)) {
            match draft.other_option(heading) {
                Some(option @ Declaration { name, kind, .. }) => {
                    let is_effect = matches!(&**name, MISS | AGAIN);
                    columns.effects.extend(is_effect.then_some((column, &**name)));
                    // Only away from the table are a list's numbers squares of their own.
                    if !kind.is_list() || name != MISS && header.has_gap_before(column) {
                        columns.options.push((column, option));
                    }
                }
                None if words::names_kind(heading) => columns.kinds.push(column),
                None => refuse_typo(heading, header.number, draft)?,
            }
        }
        Ok(columns)
    }

    /// Takes the cells of `line` that stand under an option's name.
    pub(super) fn take_options(
        &self,
        line: &mut Line<'_>,
        draft: &mut BoardDraft<'_>,
    ) -> LineResult {
        self.options.iter().try_for_each(|&(at, it)| take_value(line, at, line.get(at), it, draft))
    }

    /// Takes what the `own` columns of `table` say of the row's first square. Says whether they do.
    pub(super) fn take_effects(
        &self,
        line: &mut Line<'_>,
        table: &ColumnPair,
        own: &Range<usize>,
        draft: &mut BoardDraft<'_>,
    ) -> LineResult<bool> {
        let square = table.start().map(|column| line.get(column)).filter(|cell| is_number(cell));
        let (Some(square), JUMPS) = (square, table.key) else { return Ok(false) };
        let mut labels = self.kinds.iter().filter(|it| own.contains(it)).map(|&it| line.get(it));
        if let Some(label) =
            labels.find(|it| words::names_missed_turns(it) || words::names_extra_roll(it))
        {
            refuse!(
                line.number,
                "{} is no kind of jump; give such squares a column headed `miss` or `again`",
                quoted(label)
            );
        }
        let mut has_effect = false;
        for &(column, key) in self.effects.iter().filter(|(column, _)| own.contains(column)) {
            let cell = line.get(column);
            let cells = match (key, words::tick(cell)) {
                (_, Some(false)) => {
                    line.take(column);
                    continue;
                }
                (MISS, Some(true)) => vec![square, "1"],
                (_, Some(true)) => vec![square],
                (MISS, None) if is_number(cell) => {
                    // Counters seldom rest where a jump begins, so the column may be a list of squares.
                    if table.columns.iter().all(|&it| is_number(line.get(it))) {
                        return Err(turns_or_square(line.number, square, cell));
                    }
                    vec![square, cell]
                }
                _ => continue,
            };
            let row = Row { line: line.number, cells: cells.into_iter().map_into().collect() };
            draft.extend(key, line.number, [row]);
            line.take(column);
            has_effect = true;
        }
        Ok(has_effect)
    }
}
