//! Reads one sheet from the top down.

use itertools::Itertools;
use ludometer_rules::board::Row;
use ludometer_rules::text::{quoted, whole_number};

use super::captions::Captions;
use super::cells::{Line, has_digit, is_number, numbers_in};
use super::columns::Columns;
use super::header::{self, ColumnPair};
use super::headless;
use super::kinds::{self, Label, Labels};
use super::settings;
use crate::study::input::board::draft::{AGAIN, BoardDraft, JUMPS, MISS, jump_or_option};
use crate::study::input::board::words::{self, End, JumpKind};
use crate::study::input::{LineResult, refuse};

/// Reads the `lines` of a sheet into `draft`, and leaves in them the cells that it does not use.
///
/// Until a header comes, they are read as the `assumed` tables. A delimited text has no `name`.
pub(super) fn read<'d>(
    name: Option<&str>,
    lines: &mut [Line<'_>],
    assumed: Vec<ColumnPair<'d>>,
    captions: Captions,
    draft: &mut BoardDraft<'d>,
) -> LineResult {
    let mut reader = Reader {
        draft,
        captions,
        tables: assumed,
        columns: Columns::default(),
        labels: Labels::default(),
        has_header: false,
        width: None,
        is_delimited: name.is_none(),
    };
    lines.iter_mut().filter(|it| !it.is_comment()).try_for_each(|line| reader.read_line(line))?;
    reader.labels.warn(reader.draft);
    Ok(())
}

struct Reader<'s, 'd, 'a> {
    draft: &'a mut BoardDraft<'d>,
    captions: Captions,
    /// From left to right.
    tables: Vec<ColumnPair<'d>>,
    columns: Columns<'d>,
    labels: Labels<'s>,
    has_header: bool,
    /// The cells of the latest header, if a row with more is a sign of commas in its numbers.
    width: Option<usize>,
    is_delimited: bool,
}

impl<'s, 'd> Reader<'s, 'd, '_> {
    fn read_line(&mut self, line: &mut Line<'s>) -> LineResult {
        let end =
            if self.has_header { usize::MAX } else { headless::first_option(line, self.draft) };
        let length = |&ColumnPair { columns: [left, right], .. }: &ColumnPair| {
            let [from, to] = [left, right].map(|it| whole_number(line.get(it)));
            Some(from?.abs_diff(to?)).filter(|_| right < end)
        };
        let mut busy = Vec::new();
        for (table, length) in
            self.tables.iter().filter_map(|it| Some((it, length(it)?))).collect_vec()
        {
            busy.extend(table.columns);
            line.lengths.push(length);
        }
        if !busy.is_empty() {
            busy.extend(self.columns.all());
        }
        let begun = header::tables(line, &busy, self.draft);
        if busy.is_empty() {
            let begun = begun?;
            if !begun.is_empty() {
                return self.read_header(line, begun);
            }
        } else if begun.iter().flatten().any(|table| line.has_gap_before(table.columns[0])) {
            // Without that gap, two words beside a pair are more likely notes than headings.
            refuse!(
                line.number,
                "a header stands beside a pair; move its table up to the other's header, or below that table"
            );
        }
        settings::read(line, &busy, self.draft)?;
        match line.numbers().count() {
            0 => self.read_words(line),
            2.. if self.tables.is_empty() && !line.filled().any(|it| words::names_whole(it.1)) => {
                refuse!(line.number, "this row is above the header; move it below");
            }
            _ => {}
        }
        self.read_pairs(line)
    }

    /// Reads a row that has no numbers and no headings.
    fn read_words(&mut self, line: &mut Line<'s>) {
        self.captions.read(line);
        let mut edge = 0;
        for ColumnPair { key, columns: [left, right], section, .. } in &mut self.tables {
            // A name may stand to the left of its table.
            let first = (edge..=*left).rfind(|&it| !line.get(it).is_empty()).unwrap_or(*left);
            edge = *right + 1;
            if *key == JUMPS {
                section.read(line, [first, *right], self.draft);
            }
        }
    }

    /// Takes `line` as the header of these `tables`.
    fn read_header(&mut self, line: &mut Line<'s>, tables: Vec<ColumnPair<'d>>) -> LineResult {
        settings::read(line, &tables.iter().flat_map(|it| it.columns).collect_vec(), self.draft)?;
        self.captions.start_tables(line, &tables);
        self.columns = Columns::new(line, &tables, self.draft)?;
        self.width = self.is_delimited.then_some(line.width());
        (self.has_header, self.tables) = (true, tables);
        Ok(())
    }

    /// Takes the pair of each table.
    fn read_pairs(&mut self, line: &mut Line<'s>) -> LineResult {
        let is_beyond = |column| self.width.is_some_and(|width| column >= width);
        if line.numbers().any(is_beyond) && line.filled().all(|(_, cell)| is_number(cell)) {
            refuse!(
                line.number,
                "this row has more numbers than the header has columns; name every column, \
                         and write numbers without commas"
            );
        }
        for place in 0..self.tables.len() {
            let table = self.tables[place];
            if is_summary(line, &table) {
                continue;
            }
            let before = self.tables[..place].last().copied();
            // A column belongs to the table on its left, or else to the first.
            let end = self.tables.get(place + 1).map_or(usize::MAX, |next| next.columns[0]);
            let own = before.map_or(0, |_| table.columns[0])..end;
            let beside =
                line.filled().filter(|it| own.contains(&it.0)).map(|it| it.1).collect_vec();
            let labels = self.columns.kinds.iter().filter(|it| own.contains(it));
            let labels = labels.map(|&it| line.get(it)).filter(|it| !it.is_empty()).collect_vec();
            let of_row = labels.iter().find_map(|cell| words::kind_marked(cell));
            let of_row = of_row.or_else(|| beside.iter().find_map(|cell| words::kind_named(cell)));
            if of_row.is_none()
                && self.tables[place].section.take(line, table.columns, self.draft)?
            {
                continue;
            }
            let has_effect = self.columns.take_effects(line, &table, &own, self.draft)?;
            let cells = table.columns.map(|column| line.get(column));
            if cells.contains(&"") && (has_effect || cells.into_iter().all(is_note)) {
                if let Some(cell) = cells.into_iter().find(|it| numbers_in(it).count() == 2) {
                    refuse!(
                        line.number,
                        "{} could be a pair; give each number its own cell, or begin a note with `# `",
                        quoted(cell)
                    );
                }
                if let Some(square) = table.start().filter(|_| has_effect) {
                    line.take(square);
                }
                continue;
            }

            // A caption belongs to the table on its right.
            let captioned = before.map_or(0, |it| it.columns[1] + 1)..=table.columns[1];
            let of_table = self.captions.kind_of_pair(&table, captioned);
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
            let cells = table.columns.map(|column| line.take(column).to_owned()).into();
            self.draft.add_pair(table.key, Row { line: line.number, cells }, table.first, kind)?;
        }
        self.columns.take_options(line, self.draft)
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
