//! Reads one sheet from the top down.

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::text::{quoted, whole_number};

use super::cells::{Line, Unused, has_digit, is_number};
use super::header::{self, Table};
use super::settings::{Offer, Settings, refuse_typo};
use crate::study::input::LineError;
use crate::study::input::board::draft::{AGAIN, BoardDraft, JUMPS, MISS};
use crate::study::input::board::words::{self, JumpKind};

/// What a column beside a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extra {
    /// The turns that the row's first square costs.
    MissedTurns,
    /// Whether that square earns another roll.
    Again,
    Kind,
    /// An option's one value, under this number in the [`Settings`].
    Setting(usize),
}

pub(super) struct Reader<'s, 'd, 'a> {
    pub(super) draft: &'a mut BoardDraft<'d>,
    pub(super) settings: Settings<'s, 'd>,
    pub(super) unused: Unused<'s>,
    /// The line of its first header.
    pub(super) header_line: Option<usize>,
    tables: Vec<Table>,
    extras: Vec<(usize, Extra)>,
    /// The kinds of jump that the latest captions spoke of, by column.
    captions: Vec<(usize, JumpKind)>,
    /// The cells of the latest header, if a row with more is a sign of commas in its numbers.
    width: Option<usize>,
    is_delimited: bool,
}

impl<'s, 'd, 'a> Reader<'s, 'd, 'a> {
    /// A reader of the sheet with this `name`, which delimited text lacks.
    pub(super) fn new(name: Option<&str>, draft: &'a mut BoardDraft<'d>) -> Self {
        let (settings, unused, tables, extras) = Default::default();
        let captions = name.and_then(words::kind_named).map(|kind| (0, kind)).into_iter().collect();
        let is_delimited = name.is_none();
        Self {
            draft,
            settings,
            unused,
            header_line: None,
            tables,
            extras,
            captions,
            width: None,
            is_delimited,
        }
    }

    /// Reads rows that have no header as these `tables`.
    pub(super) fn assume(&mut self, tables: Vec<Table>) {
        self.tables = tables;
    }

    pub(super) fn read(&mut self, row: &'s Row) -> Result<(), LineError> {
        let mut line = Line::new(row);
        if !line.is_comment() {
            self.read_cells(&mut line)?;
        }
        self.unused.add_rest(&line);
        Ok(())
    }

    fn read_cells(&mut self, line: &mut Line<'s>) -> Result<(), LineError> {
        let has_data = |table: &Table| table.columns.iter().all(|&it| is_number(line.get(it)));
        let going: Vec<Table> = self.tables.iter().copied().filter(has_data).collect();
        let mut busy = going.iter().flat_map(|table| table.columns).collect_vec();
        if !going.is_empty() {
            busy.extend(self.extras.iter().map(|&(column, _)| column));
        }
        // Beside a pair, two words are more likely notes than headings, unless a gap parts them.
        let mut begun =
            header::tables(line, &busy, self.draft).or_else(|fault| match going[..] {
                [] => Err(fault),
                _ => Ok(Vec::new()),
            })?;
        begun.retain(|table| {
            going.is_empty()
                || table.columns[0].checked_sub(1).is_some_and(|it| line.get(it).is_empty())
        });
        busy.extend(begun.iter().flat_map(|table| table.columns));
        self.settings.read_line(line, &busy, !begun.is_empty(), self.draft)?;

        if begun.is_empty() && !line.filled().any(|(_, cell)| is_number(cell)) {
            self.read_captions(line);
        }
        if self.tables.is_empty() && begun.is_empty() && line.numbers().nth(1).is_some() {
            return Err(LineError::at(line.number, "this row is above the header; move it below"));
        }
        if begun.is_empty() || !going.is_empty() {
            self.read_pairs(line, &begun)?;
        }
        if begun.is_empty() { Ok(()) } else { self.begin(line, going, begun) }
    }

    /// A row of words may say which kind of jump the rows below it are.
    fn read_captions(&mut self, line: &Line<'_>) {
        let kinds =
            line.filled().filter_map(|(column, cell)| Some((column, words::kind_in(cell)?)));
        if let kinds @ [_, ..] = &kinds.collect_vec()[..] {
            self.captions = kinds.to_vec();
        }
    }

    /// Takes `line` as the header of the `begun` tables, beside those that are `going` on.
    fn begin(
        &mut self,
        line: &Line<'s>,
        going: Vec<Table>,
        begun: Vec<Table>,
    ) -> Result<(), LineError> {
        self.header_line.get_or_insert(line.number);
        if going.is_empty() {
            self.extras.clear();
            self.width = self.is_delimited.then_some(line.width());
        }
        self.tables = going.into_iter().chain(begun).sorted_by_key(|table| table.columns).collect();
        let is_free = |&(column, _): &(usize, &str)| {
            !self.tables.iter().any(|it| it.columns.contains(&column))
        };
        for (column, heading) in line.filled().filter(is_free).collect_vec() {
            let extra = match self.draft.option_meant(heading) {
                Some((option, _)) if option.name == MISS => Extra::MissedTurns,
                Some((option, _)) if option.name == AGAIN => Extra::Again,
                Some((option, _)) if !option.kind.is_list() => {
                    Extra::Setting(self.settings.open_column(option, heading))
                }
                _ if words::names_kind(heading) => Extra::Kind,
                _ => {
                    refuse_typo(heading, line.number, self.draft)?;
                    continue;
                }
            };
            self.extras.push((column, extra));
        }
        Ok(())
    }

    fn read_pairs(&mut self, line: &mut Line<'s>, begun: &[Table]) -> Result<(), LineError> {
        let is_beyond = |column| self.width.is_some_and(|width| column >= width);
        if line.numbers().any(is_beyond) && line.filled().all(|(_, cell)| is_number(cell)) {
            let cause = "this row has more numbers than the header has columns; name every column, \
                         and write numbers without commas";
            return Err(LineError::at(line.number, cause));
        }
        let mut seen: Vec<[Option<u64>; 2]> = Vec::new();
        for (place, table) in self.tables.clone().into_iter().enumerate() {
            if begun.iter().any(|it| it.columns.iter().any(|column| table.columns.contains(column)))
            {
                continue;
            }
            // A column belongs to the table on its left, or else to the first.
            let start = if place == 0 { 0 } else { table.columns[0] };
            let own = start..self.tables.get(place + 1).map_or(usize::MAX, |next| next.columns[0]);
            let has_effect = self.read_effects(line, table, &own)?;
            let cells = table.columns.map(|column| line.get(column));
            let is_words = |cell: &str| {
                !has_digit(cell) && !cell.starts_with('#')
                    || cell.contains(char::is_alphabetic) && cell.contains(' ')
            };
            let is_note = cells.contains(&"") && (has_effect || cells.into_iter().all(is_words));
            if has_effect && is_note {
                table.start().map(|column| line.take(column));
            }
            let mut ends = cells.map(whole_number);
            ends.sort_unstable();
            // The same two squares in other columns only say it again.
            if is_note || seen.contains(&ends) && ends[0].is_some() {
                continue;
            }
            seen.push(ends);
            let named = line.filled().filter(|(column, _)| own.contains(column));
            let kind = named.filter_map(|(_, cell)| words::kind_named(cell)).next().or(table.kind);
            let caption = self.captions.iter().rfind(|(column, _)| {
                *column <= table.columns[1]
                    && (place == 0 || *column > self.tables[place - 1].columns[1])
            });
            let kind = kind.or(caption.map(|&(_, kind)| kind)).filter(|_| table.key == JUMPS);
            let row = Row {
                line: line.number,
                cells: table.columns.map(|it| line.take(it).to_owned()).into(),
            };
            self.draft.add_pair(table.key, row, table.first, kind);
        }
        for &(column, extra) in &self.extras {
            if let Extra::Setting(number) = extra
                && !line.get(column).is_empty()
            {
                let cell = line.take(column);
                self.settings.offer(number, Offer { line: line.number, column, cell, value: cell });
            }
        }
        Ok(())
    }

    /// Takes what the `own` columns of `table` say of the row's first square. Says whether they do.
    fn read_effects(
        &mut self,
        line: &mut Line<'s>,
        table: Table,
        own: &std::ops::Range<usize>,
    ) -> Result<bool, LineError> {
        let square = table.start().map(|column| line.get(column)).filter(|cell| is_number(cell));
        let (Some(square), JUMPS) = (square, table.key) else { return Ok(false) };
        let (number, mut has_effect) = (line.number, false);
        for &(column, extra) in self.extras.iter().filter(|(column, _)| own.contains(column)) {
            let cell = line.get(column);
            let (key, cells) = match (extra, words::tick(cell)) {
                (Extra::MissedTurns | Extra::Again, Some(false)) => {
                    line.take(column);
                    continue;
                }
                (Extra::MissedTurns, Some(true)) => (MISS, vec![square, "1"]),
                (Extra::MissedTurns, None) if is_number(cell) => (MISS, vec![square, cell]),
                (Extra::Again, Some(true)) => (AGAIN, vec![square]),
                (Extra::Kind, _)
                    if words::names_missed_turns(cell) || words::names_extra_roll(cell) =>
                {
                    return Err(LineError::at(
                        number,
                        format!(
                            "{} is no kind of jump; give such squares a column headed `miss` or `again`",
                            quoted(cell)
                        ),
                    ));
                }
                _ => continue,
            };
            self.draft.extend(
                key,
                number,
                [Row { line: number, cells: cells.into_iter().map_into().collect() }],
            );
            line.take(column);
            has_effect = true;
        }
        Ok(has_effect)
    }
}
