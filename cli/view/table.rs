//! Columns of plain text, fitted to the terminal.

use std::fmt;

use console::Term;
use itertools::Itertools;
use ludometer_analysis::answers::Listing;

use super::cells::{Cells, GAP, least_span, parts, row_lines, span};
use super::wrapped;
use crate::wrap;

/// A column of numbers: its name, whether it is shown, and how its cell is written for a row.
pub(super) type Column<'c, Row> = (&'c str, bool, &'c dyn Fn(&Row) -> String);

/// A table without rules: columns of words on the left, then columns of numbers set flush right.
///
/// One that is too wide gives way in this order: its headings wrap, what all rows share moves below
/// it, long names get lines of their own, spare columns go, cells wrap, and last it is cut in parts.
#[derive(Clone, Default)]
pub(crate) struct TextTable {
    columns: Vec<Cells>,
    /// How many of the first columns name a row.
    names: usize,
    /// The headings of the columns that need only be said once if all their cells are equal.
    shared: &'static [&'static str],
    /// Those of the columns that may be left out, the least useful first.
    spare: &'static [&'static str],
    indent: &'static str,
}

impl TextTable {
    pub(crate) fn new(words: &[&str], numbers: &[&str]) -> Self {
        let column = |(place, heading): (usize, &&str)| Cells::new(heading, place >= words.len());
        let columns = words.iter().chain(numbers).enumerate().map(column).collect();
        Self { columns, ..Self::default() }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let mut cells = cells.into_iter();
        self.columns.iter_mut().for_each(|it| it.push(&cells.next().unwrap_or_default()));
    }

    /// A table of `rows`, each named by its `words`, and then with the `columns` that are shown.
    pub(super) fn of<'r, Row: 'r>(
        words: &[&str],
        columns: &[Column<'_, Row>],
        rows: impl Iterator<Item = (Vec<String>, &'r Row)>,
    ) -> Self {
        let shown = || columns.iter().filter(|(_, is_shown, _)| *is_shown);
        let mut table = Self::new(words, &shown().map(|(name, ..)| *name).collect_vec());
        for (words, row) in rows {
            table.row(words.into_iter().chain(shown().map(|(.., cell)| cell(row))));
        }
        Self { names: words.len(), ..table }
    }

    pub(super) fn sharing(self, shared: &'static [&'static str]) -> Self {
        Self { shared, ..self }
    }

    pub(super) fn sparing(self, spare: &'static [&'static str]) -> Self {
        Self { spare, ..self }
    }

    pub(super) fn indented(self, indent: &'static str) -> Self {
        Self { indent, ..self }
    }

    /// Its lines within `room`, and then the sentences that say what they lack.
    fn fitted(mut self, room: usize) -> (Vec<String>, Vec<String>) {
        if span(&self.columns) > room {
            self.columns.iter_mut().for_each(Cells::wrap_heading);
        }
        let shared = if span(&self.columns) > room { self.take_shared() } else { Vec::new() };

        let is_lifted = self.lifts_names(room);
        let lifted = self.columns.drain(..if is_lifted { self.names } else { 0 }).collect_vec();
        let margin = if is_lifted { GAP } else { "" };
        let inner = room - margin.len();

        let mut left_out: Vec<&str> = Vec::new();
        for heading in self.spare {
            if span(&self.columns) > inner {
                left_out.extend(self.take(heading).map(|_| *heading));
            }
        }

        // A last column of words after the names is a verdict, which tells no rows apart.
        let words = self.columns.iter().filter(|it| !it.is_numeric).count();
        let keys = (self.names - lifted.len()).max(words.saturating_sub(1));
        let mut lines = Vec::new();
        for part in parts(self.columns, keys, inner) {
            lines.extend((!lines.is_empty()).then(String::new));
            let name = |row: usize| lifted.iter().map(|it| &it.texts[row]).join(GAP);
            for row in 0..part[0].texts.len() {
                if is_lifted && (row == 0 || name(row) != name(row - 1)) {
                    let name = wrap::lines(&name(row), room, room - 2 * GAP.len());
                    lines.push(name.join(&format!("\n{}{GAP}{GAP}", self.indent)));
                }
                lines.extend(row_lines(&part, row).map(|line| format!("{margin}{line}")));
            }
        }
        let notes = [
            (!shared.is_empty()).then(|| format!("In every row, {}.", shared.join("; "))),
            (!left_out.is_empty()).then(|| {
                format!("A wider terminal, or --json, adds: {}.", left_out.iter().rev().join(", "))
            }),
        ];
        (lines, notes.into_iter().flatten().collect())
    }

    /// Whether the names need lines of their own. A table that is cut anyway keeps short ones in.
    fn lifts_names(&self, room: usize) -> bool {
        let (names, rest) = self.columns.split_at(self.names);
        let needed = || rest.iter().filter(|it| !self.spare.contains(&it.heading()));
        let is_cut = GAP.len() + least_span(needed()) > room;
        span(names.iter().chain(needed())) > room && span(names) > room / if is_cut { 3 } else { 5 }
    }

    /// Removes the columns that every row shares, and gives each with its value.
    fn take_shared(&mut self) -> Vec<String> {
        let is_shared =
            |it: &&Cells| self.shared.contains(&it.heading()) && it.texts[1..].iter().all_equal();
        let shared = self.columns.iter().filter(is_shared).map(|it| it.heading().to_owned());
        let shared = shared.collect_vec();
        shared.iter().filter_map(|it| Some(self.take(it)?.texts[..2].join(": "))).collect()
    }

    fn take(&mut self, heading: &str) -> Option<Cells> {
        let place = self.columns.iter().position(|it| it.heading() == heading)?;
        self.names -= usize::from(place < self.names);
        Some(self.columns.remove(place))
    }
}

impl From<Listing> for TextTable {
    /// Its cells, without its legend.
    fn from(listing: Listing) -> Self {
        let [words, figures] = listing.columns();
        let with_unit = |heading| match heading {
            "advantage" => "advantage (pp)",
            "imbalance" => "imbalance (pp)",
            "exact" => "exact (pp)",
            "p95" => "p95 turns",
            "distinct" => "distinct games",
            "draw_rate+unfinished_rate" => "draws or unfinished",
            "p" => "p-value",
            heading => heading,
        };
        let mut table = Self::new(&words, &figures.into_iter().map(with_unit).collect_vec());
        listing.rows.into_iter().for_each(|row| table.row(row));
        Self { names: 1, ..table }.sparing(&["p-value", "distinct games", "accuracy"])
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = self.indent;
        let (lines, notes) = self.clone().fitted(wrap::width(&Term::stdout()) - indent.len());
        for line in lines {
            writeln!(f, "{}", format!("{indent}{line}").trim_end())?;
        }
        notes.iter().try_for_each(|it| f.write_str(&wrapped(&format!("{indent}{it}"), indent)))
    }
}
