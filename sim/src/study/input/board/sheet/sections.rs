//! Rows in the columns of jumps that stand below another option's name, such as `Miss a turn`.

use ludometer_rules::options::Declaration;

use super::cells::{Line, is_number};
use super::header::ColumnPair;
use super::settings::{Offer, Settings};
use crate::study::input::LineError;
use crate::study::input::board::draft::{BoardDraft, JUMPS, MISS, jump_or_option};
use crate::study::input::board::words;

/// Where the cells below a name go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target<'d> {
    /// To the list of this name.
    List(&'d str),
    /// To an option of one value, which has this number in the [`Settings`].
    Setting(&'d str, usize),
}

/// The rows of one table, from a name to the next row of words.
struct Section<'d> {
    columns: [usize; 2],
    /// What is named above each column.
    targets: [Option<Target<'d>>; 2],
    has_rows: bool,
}

#[derive(Default)]
pub(super) struct Sections<'d>(Vec<Section<'d>>);

impl<'d> Sections<'d> {
    /// Reads a row that has no numbers and no headings, in which names begin and end sections.
    pub(super) fn read(
        &mut self,
        line: &mut Line<'_>,
        tables: &[ColumnPair],
        settings: &mut Settings<'_, 'd>,
        draft: &BoardDraft<'d>,
    ) {
        let mut edge = 0;
        for &ColumnPair { key, columns: columns @ [left, right], .. } in tables {
            let first = (edge..=left).rfind(|&it| !line.get(it).is_empty()).unwrap_or(left);
            edge = right + 1;
            let names = [first, right].map(|column| line.get(column));
            if key != JUMPS || names == [""; 2] {
                continue;
            }
            let mut target = |column| {
                let option @ Declaration { name, .. } = draft.other_option(line.get(column))?;
                line.take(column);
                Some(match option.kind.is_list() {
                    true => Target::List(name),
                    false => Target::Setting(name, settings.open_column(option, false)),
                })
            };
            let targets = [first, right].map(&mut target);
            let is_begun = targets != [None; 2];
            // Other words just below the name may be the section's own headings.
            let is_caption = is_begun || names.into_iter().any(|it| words::kind_in(it).is_some());
            self.0.retain(|it| it.columns != columns || !it.has_rows && !is_caption);
            self.0.extend(is_begun.then_some(Section { columns, targets, has_rows: false }));
        }
    }

    /// Ends all sections but those of the tables that are `continued` below a header.
    pub(super) fn keep_only(&mut self, continued: &[ColumnPair]) {
        self.0.retain(|section| continued.iter().any(|it| it.columns == section.columns));
    }

    /// Takes what `line` has in `table` for the options named above it. Says whether it did.
    pub(super) fn take<'s>(
        &mut self,
        line: &mut Line<'s>,
        table: &ColumnPair,
        settings: &mut Settings<'s, '_>,
        draft: &mut BoardDraft<'_>,
    ) -> Result<bool, LineError> {
        let (columns, number) = (table.columns, line.number);
        let cells = columns.map(|column| line.get(column));
        let section = self.0.iter_mut().find(|it| it.columns == columns);
        let Some(section) = section.filter(|_| cells.into_iter().any(is_number)) else {
            return Ok(false);
        };
        section.has_rows = true;
        let is_pair = !cells.contains(&"");
        let targets = match section.targets {
            [Some(Target::List(MISS)), None] if is_pair => {
                let [square, turns] = columns.map(|column| line.take(column));
                draft.add_missed_turns(number, square, turns)?;
                return Ok(true);
            }
            [list @ Some(Target::List(_)), None] => [list; 2],
            targets => targets,
        };
        if let [Some(target), None] | [None, Some(target)] = targets
            && is_pair
        {
            let (Target::List(name) | Target::Setting(name, _)) = target;
            return Err(jump_or_option(number, cells, name));
        }
        for (column, target) in columns.into_iter().zip(targets) {
            let Some(target) = target.filter(|_| !line.get(column).is_empty()) else { continue };
            let cell = line.take(column);
            match target {
                Target::List(MISS) => draft.add_missed_turns(number, cell, "1")?,
                Target::List(key) => draft.add_item(key, number, cell),
                Target::Setting(_, setting) => {
                    settings.offer(setting, Offer { line: number, column, cell, value: cell });
                }
            }
        }
        Ok(true)
    }
}
