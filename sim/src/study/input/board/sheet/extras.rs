//! The columns beside a table: the kind of each jump, what its first square does, and options.

use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::text::{quoted, same_name};

use super::cells::{Line, is_number};
use super::header::ColumnPair;
use super::settings::{Offer, Settings, refuse_typo};
use crate::study::input::LineError;
use crate::study::input::board::draft::{AGAIN, BoardDraft, JUMPS, MISS, SQUARES, turns_or_square};
use crate::study::input::board::words;

/// What such a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extra<'d> {
    /// The turns that the row's first square costs.
    MissedTurns,
    /// Whether that square earns another roll.
    Again,
    Kind,
    /// The numbers of the list of this name, whatever else is in their rows.
    List(&'d str),
    /// An option's one value, under this number in the [`Settings`].
    Setting(usize),
}

/// Those whose headings are understood, by column.
#[derive(Default)]
pub(super) struct Extras<'d>(Vec<(usize, Extra<'d>)>);

impl<'d> Extras<'d> {
    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&(column, _)| column)
    }

    /// Adds the columns that `header` names outside the `tables`.
    pub(super) fn add<'s>(
        &mut self,
        header: &Line<'s>,
        tables: &[ColumnPair],
        settings: &mut Settings<'s, 'd>,
        draft: &BoardDraft<'d>,
    ) -> Result<(), LineError> {
        let is_free = |column| !tables.iter().any(|table| table.columns.contains(&column));
        for (column, heading) in header.filled().filter(|&(column, _)| is_free(column)) {
            let extra = match draft.option_meant(heading) {
                Some((option, _)) if option.name == MISS => Extra::MissedTurns,
                Some((option, _)) if option.name == AGAIN => {
                    // Away from the table, its numbers are squares of their own.
                    let is_apart = header.has_gap_before(column);
                    self.0.extend(is_apart.then_some((column, Extra::List(AGAIN))));
                    Extra::Again
                }
                Some((option, _)) if option.name != JUMPS && option.kind.is_list() => {
                    if !header.has_gap_before(column) {
                        continue;
                    }
                    Extra::List(&option.name)
                }
                Some((option, _)) if !option.kind.is_list() => {
                    // In `start,squares,end`, the squares may be each jump's length.
                    let is_inside =
                        tables.iter().any(|it| (it.columns[0]..it.columns[1]).contains(&column));
                    let is_sure_size = same_name(heading, SQUARES) && !is_inside;
                    Extra::Setting(settings.open_column(option, is_sure_size))
                }
                _ if words::names_kind(heading) => Extra::Kind,
                _ => {
                    refuse_typo(heading, header.number, draft)?;
                    continue;
                }
            };
            self.0.push((column, extra));
        }
        Ok(())
    }

    /// Takes the cells of `line` that stand under an option's name.
    pub(super) fn take_settings<'s>(
        &self,
        line: &mut Line<'s>,
        settings: &mut Settings<'s, '_>,
        draft: &mut BoardDraft<'_>,
    ) {
        for &(column, extra) in &self.0 {
            let cell = line.get(column);
            match extra {
                Extra::Setting(number) if !cell.is_empty() => {
                    settings.offer(number, Offer { line: line.number, column, cell, value: cell });
                }
                Extra::List(key) if is_number(cell) => draft.add_item(key, line.number, cell),
                _ => continue,
            }
            line.take(column);
        }
    }

    /// What `line` has in the columns of kinds among `own`.
    pub(super) fn kinds<'s>(&self, line: &Line<'s>, own: &Range<usize>) -> Vec<&'s str> {
        let kinds = self.0.iter().filter(|it| it.1 == Extra::Kind && own.contains(&it.0));
        kinds.map(|&(column, _)| line.get(column)).filter(|cell| !cell.is_empty()).collect()
    }

    /// Takes what the `own` columns of `table` say of the row's first square. Says whether they do.
    pub(super) fn take_effects(
        &self,
        line: &mut Line<'_>,
        table: &ColumnPair,
        own: &Range<usize>,
        draft: &mut BoardDraft<'_>,
    ) -> Result<bool, LineError> {
        let square = table.start().map(|column| line.get(column)).filter(|cell| is_number(cell));
        let (Some(square), JUMPS) = (square, table.key) else { return Ok(false) };
        let mut has_effect = false;
        for &(column, extra) in self.0.iter().filter(|(column, _)| own.contains(column)) {
            let cell = line.get(column);
            let (key, cells) = match (extra, words::tick(cell)) {
                (Extra::MissedTurns | Extra::Again, Some(false)) => {
                    line.take(column);
                    continue;
                }
                (Extra::MissedTurns, Some(true)) => (MISS, vec![square, "1"]),
                (Extra::MissedTurns, None) if is_number(cell) => {
                    // Counters seldom rest where a jump begins, so the column may be a list of squares.
                    if table.columns.iter().all(|&it| is_number(line.get(it))) {
                        return Err(turns_or_square(line.number, square, cell));
                    }
                    (MISS, vec![square, cell])
                }
                (Extra::Again, Some(true)) => (AGAIN, vec![square]),
                (Extra::Kind, _)
                    if words::names_missed_turns(cell) || words::names_extra_roll(cell) =>
                {
                    let cause = format!(
                        "{} is no kind of jump; give such squares a column headed `miss` or `again`",
                        quoted(cell)
                    );
                    return Err(LineError::at(line.number, cause));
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
