//! Reads one sheet from the top down.

use std::collections::HashSet;

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::text::{quoted, whole_number};

use super::captions::Captions;
use super::cells::{Line, Sheet, Unused, has_digit, is_number, numbers_in};
use super::extras::Extras;
use super::header::{self, ColumnPair};
use super::headless;
use super::kinds::{self, Label, Labels};
use super::sections::Sections;
use super::settings::{Neighbours, Settings};
use crate::study::input::LineError;
use crate::study::input::board::draft::{AGAIN, BoardDraft, JUMPS, MISS, jump_or_option};
use crate::study::input::board::words::{self, End, JumpKind};

/// What a sheet leaves to be judged with the others.
pub(super) struct Remainder<'s> {
    /// The line of its first header.
    pub(super) header_line: Option<usize>,
    /// The unused cells that may be about the whole board, with their lines.
    pub(super) unused: Vec<(usize, &'s str)>,
}

/// Reads the rows of a sheet into `draft`.
///
/// Until a header comes, they are read as the `assumed` tables.
pub(super) fn read<'s, 'd>(
    Sheet { name, rows, .. }: &'s Sheet,
    assumed: Vec<ColumnPair<'d>>,
    captions: Captions,
    draft: &mut BoardDraft<'d>,
) -> Result<Remainder<'s>, LineError> {
    let mut unused = Unused::default();
    let mut reader = Reader {
        draft,
        settings: Settings::default(),
        captions,
        sections: Sections::default(),
        tables: assumed,
        extras: Extras::default(),
        labels: Labels::default(),
        pair_lines: HashSet::new(),
        header_line: None,
        width: None,
        is_delimited: name.is_none(),
    };
    for mut line in rows.iter().map(Line::new) {
        if !line.is_comment() {
            reader.read_line(&mut line)?;
        }
        unused.add_rest(&line);
    }
    reader.settings.apply(reader.draft, &mut unused)?;
    reader.labels.warn(reader.draft);
    let scattered = unused.scattered(&reader.pair_lines);
    unused.warn(name.as_deref(), reader.draft);
    Ok(Remainder { header_line: reader.header_line, unused: scattered })
}

struct Reader<'s, 'd, 'a> {
    draft: &'a mut BoardDraft<'d>,
    settings: Settings<'s, 'd>,
    captions: Captions,
    sections: Sections<'d>,
    /// From left to right.
    tables: Vec<ColumnPair<'d>>,
    extras: Extras<'d>,
    labels: Labels<'s>,
    pair_lines: HashSet<usize>,
    header_line: Option<usize>,
    /// The cells of the latest header, if a row with more is a sign of commas in its numbers.
    width: Option<usize>,
    is_delimited: bool,
}

impl<'s, 'd> Reader<'s, 'd, '_> {
    fn read_line(&mut self, line: &mut Line<'s>) -> Result<(), LineError> {
        let end = match self.header_line {
            Some(_) => usize::MAX,
            None => headless::first_option(line, self.draft),
        };
        let has_pair = |table: &ColumnPair| {
            table.columns.iter().all(|&it| it < end && is_number(line.get(it)))
        };
        let continued = self.tables.iter().copied().filter(has_pair).collect_vec();
        let has_pair = !continued.is_empty();
        let mut busy = continued.iter().flat_map(|table| table.columns).collect_vec();
        let begun = if has_pair {
            busy.extend(self.extras.columns());
            // Beside a pair, two words are more likely notes than headings, unless a gap parts them.
            let mut tables = header::tables(line, &busy, self.draft).unwrap_or_default();
            tables.retain(|table| line.has_gap_before(table.columns[0]));
            tables
        } else {
            header::tables(line, &[], self.draft)?
        };
        let has_headings = !begun.is_empty();
        busy.extend(begun.iter().flat_map(|table| table.columns));
        self.settings.read_line(line, &Neighbours { busy, has_pair, has_headings }, self.draft)?;

        if has_headings {
            if has_pair {
                self.read_pairs(line, &begun)?;
            }
            return self.read_header(line, continued, begun);
        }
        match line.numbers().count() {
            0 => {
                self.captions.read(line);
                self.sections.read(line, &self.tables, &mut self.settings, self.draft);
            }
            2.. if self.tables.is_empty() && !line.filled().any(|it| words::names_whole(it.1)) => {
                let cause = "this row is above the header; move it below";
                return Err(LineError::at(line.number, cause));
            }
            _ => {}
        }
        self.read_pairs(line, &[])
    }

    /// Takes `line` as the header of the `begun` tables, beside those that are `continued` in it.
    fn read_header(
        &mut self,
        line: &Line<'s>,
        continued: Vec<ColumnPair<'d>>,
        begun: Vec<ColumnPair<'d>>,
    ) -> Result<(), LineError> {
        self.header_line.get_or_insert(line.number);
        self.sections.keep_only(&continued);
        if continued.is_empty() {
            self.captions.start_tables(line, &begun);
            self.extras = Extras::default();
            self.width = self.is_delimited.then_some(line.width());
        }
        self.tables = continued.into_iter().chain(begun).sorted_by_key(|it| it.columns).collect();
        self.extras.add(line, &self.tables, &mut self.settings, self.draft)
    }

    /// Takes the pair of each table, unless one that has just `begun` has its columns.
    fn read_pairs(&mut self, line: &mut Line<'s>, begun: &[ColumnPair]) -> Result<(), LineError> {
        let is_beyond = |column| self.width.is_some_and(|width| column >= width);
        if line.numbers().any(is_beyond) && line.filled().all(|(_, cell)| is_number(cell)) {
            let cause = "this row has more numbers than the header has columns; name every column, \
                         and write numbers without commas";
            return Err(LineError::at(line.number, cause));
        }
        let mut seen: Vec<[Option<u64>; 2]> = Vec::new();
        for (place, table) in self.tables.iter().enumerate() {
            let is_replaced =
                begun.iter().flat_map(|it| it.columns).any(|it| table.columns.contains(&it));
            if is_replaced || is_summary(line, table) {
                continue;
            }
            let before = self.tables[..place].last();
            // A column belongs to the table on its left, or else to the first.
            let end = self.tables.get(place + 1).map_or(usize::MAX, |next| next.columns[0]);
            let own = before.map_or(0, |_| table.columns[0])..end;
            let beside =
                line.filled().filter(|it| own.contains(&it.0)).map(|it| it.1).collect_vec();
            let labels = self.extras.kinds(line, &own);
            let of_row = labels.iter().find_map(|cell| words::kind_marked(cell));
            let of_row = of_row.or_else(|| beside.iter().find_map(|cell| words::kind_named(cell)));
            if of_row.is_none()
                && self.sections.take(line, table, &mut self.settings, self.draft)?
            {
                continue;
            }
            let has_effect = self.extras.take_effects(line, table, &own, self.draft)?;
            let cells = table.columns.map(|column| line.get(column));
            if cells.contains(&"") && (has_effect || cells.into_iter().all(is_note)) {
                if let Some(cell) = cells.into_iter().find(|it| numbers_in(it).count() == 2) {
                    let cause = format!(
                        "{} could be a pair; give each number its own cell, or begin a note with `# `",
                        quoted(cell)
                    );
                    return Err(LineError::at(line.number, cause));
                }
                if let Some(square) = table.start().filter(|_| has_effect) {
                    line.take(square);
                }
                continue;
            }
            let mut ends = cells.map(whole_number);
            ends.sort_unstable();
            // The same two squares in other columns only say it again.
            if seen.contains(&ends) && ends[0].is_some() {
                continue;
            }
            seen.push(ends);

            // A caption belongs to the table on its right.
            let captioned = before.map_or(0, |it| it.columns[1] + 1)..=table.columns[1];
            let of_table = self.captions.kind_of_pair(table, captioned);
            let mut named = beside.iter().filter_map(|cell| self.draft.other_option(cell));
            if let Some(option) = named.find(|option| matches!(&*option.name, MISS | AGAIN))
                && (table.key, of_row) == (JUMPS, None)
            {
                return Err(jump_or_option(line.number, cells, &option.name));
            }
            let kind = of_row.or(of_table).filter(|_| table.key == JUMPS);
            if let (JUMPS, [Some(left), Some(right)]) = (table.key, cells.map(whole_number)) {
                let is_up = if table.first == End::To { right < left } else { left < right };
                let by_direction = if is_up { JumpKind::Ladder } else { JumpKind::Snake };
                let actual = kind.unwrap_or(by_direction);
                for cell in beside.iter().filter(|_| of_row.is_none()) {
                    let same = Some(actual).filter(|_| !labels.contains(cell));
                    kinds::refuse_typo(cell, line.number, same)?;
                }
                // A kind that the table gives is checked, whatever the column says.
                let is_labelled = of_row.is_some() || kind.is_none() && table.start().is_some();
                let known = labels.iter().find(|it| words::kind_marked(it).is_some());
                if let Some(&word) = known.or(labels.first()).filter(|_| is_labelled) {
                    self.labels.add(Label { line: line.number, word, kind: actual })?;
                }
            }
            self.pair_lines.insert(line.number);
            let cells = table.columns.map(|column| line.take(column).to_owned()).into();
            self.draft.add_pair(table.key, Row { line: line.number, cells }, table.first, kind)?;
        }
        self.extras.take_settings(line, &mut self.settings, self.draft);
        Ok(())
    }
}

/// Whether the nearest label says that `table` has no pair in `line`, as in `Total,30,23`.
fn is_summary(line: &Line<'_>, table: &ColumnPair) -> bool {
    let labels = line.filled().take_while(|&(column, _)| column <= table.columns[0]);
    let label = labels.filter(|&(column, cell)| column < table.columns[0] || !is_number(cell));
    label.last().is_some_and(|(_, label)| words::names_whole(label))
}

/// Whether `cell` is words, rather than a mistyped number or a formula's error such as `#REF!`.
fn is_note(cell: &str) -> bool {
    let is_phrase = cell.contains(char::is_alphabetic) && cell.contains(' ');
    is_phrase || !has_digit(cell) && !cell.starts_with('#')
}
