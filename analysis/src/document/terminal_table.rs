//! A table as columns of plain text, fitted to a terminal.
//!
//! One that is too wide gives way in this order: its headings wrap, what all rows share moves below
//! it, spare columns go, cells wrap, and last it is cut in parts.

use itertools::Itertools;
use textwrap::core::display_width;

use super::table::{Column, Need, Table};
use crate::text::wrap;

/// What lies between two columns.
const GAP: &str = "  ";
/// Stands for a space at which no line may end.
const TIE: &str = "\u{a0}";
/// A word of up to this width is never parted to narrow its column.
const LONGEST_WORD: usize = 24;

pub(super) fn render(table: &Table, indent: &str, width: usize) -> String {
    let room = width - indent.len();
    let mut columns = table.columns.iter().map(Cells::new).collect_vec();
    if span(&columns) > room {
        columns.iter_mut().for_each(Cells::wrap_heading);
    }
    let is_tight = span(&columns) > room;
    let is_shared =
        |it: &mut Cells| is_tight && it.of.need == Need::Shared && it.of.cells.iter().all_equal();
    let shared = columns.extract_if(.., is_shared);
    let shared = shared.map(|it| format!("{}: {}", it.name(), it.of.cells[0].words())).join("; ");
    let mut spared = Vec::new();
    while span(&columns) > room
        && let Some(last) = columns.iter().rposition(|it| it.of.need == Need::Spare)
    {
        spared.insert(0, columns.remove(last).name());
    }

    let text_of = |part: Vec<Cells>| {
        let lines = (0..part[0].texts.len()).flat_map(|row| row_lines(&part, row));
        lines.map(|line| format!("{indent}{}\n", line.trim_end())).join("")
    };
    let mut text = parts(columns, room).into_iter().map(text_of).join("\n");
    let notes =
        [("In every row,", shared), ("A wider terminal, or --json, adds:", spared.join(", "))];
    for (start, items) in notes.into_iter().filter(|(_, items)| !items.is_empty()) {
        text += &(wrap::paragraph(&format!("{start} {items}."), [indent; 2], width) + "\n");
    }
    text
}

/// A column as it is laid out.
#[derive(Clone)]
struct Cells<'t> {
    of: &'t Column,
    /// Its heading, and then its cells.
    texts: Vec<String>,
    width: usize,
}

impl<'t> Cells<'t> {
    fn new(of: &'t Column) -> Self {
        // An interval or a unit stays on one line.
        let tied = |text: String| {
            [" to ", "% points"]
                .iter()
                .fold(text, |text, it| text.replace(it, &it.replace(' ', TIE)))
        };
        let texts = [of.name.clone()].into_iter().chain(of.cells.iter().map(|it| it.words()));
        let texts = texts.map(tied).collect_vec();
        Self { of, width: widest(&texts), texts }
    }

    /// Its name within a sentence.
    fn name(&self) -> String {
        self.of.name.to_lowercase()
    }

    fn lines(&self, row: usize, width: usize) -> Vec<String> {
        wrap::lines(&self.texts[row], width, width)
    }

    /// The width that it takes if it is wrapped at `limit`.
    fn width_at(&self, limit: usize) -> usize {
        let words = self.texts.iter().flat_map(|text| text.split(' '));
        let limit = limit.max(widest(words).min(LONGEST_WORD));
        widest((0..self.texts.len()).flat_map(|row| self.lines(row, limit)))
    }

    fn wrap_heading(&mut self) {
        self.width = self.width_at(widest(&self.texts[1..]));
    }
}

fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts.into_iter().map(|text| display_width(text.as_ref())).max().unwrap_or(0)
}

/// The width of `columns` side by side.
fn span(columns: &[Cells]) -> usize {
    columns.iter().map(|it| it.width + GAP.len()).sum::<usize>() - GAP.len()
}

/// `columns` as the fewest tables that fit `room`. Each starts with the words that name the rows.
fn parts(mut columns: Vec<Cells>, room: usize) -> Vec<Vec<Cells>> {
    let names = columns.iter().take(2).take_while(|it| !it.of.is_numeric).count();
    let (mut parts, mut part) = (Vec::new(), columns.drain(..names).collect_vec());
    for column in columns {
        let least: usize = part.iter().map(|it| it.width_at(0) + GAP.len()).sum();
        if part.len() > names && least + column.width_at(0) > room {
            parts.push(part.clone());
            part.truncate(names);
        }
        part.push(column);
    }
    parts.push(part);
    for part in &mut parts {
        while span(part) > room {
            let loose = part.iter_mut().filter(|it| it.width_at(0) < it.width);
            let Some(widest) = loose.max_by_key(|it| it.width) else { break };
            widest.width = widest.width_at((widest.width - 1).min(room));
        }
    }
    parts
}

/// The lines of one `row`. Headings stand on its last line, and other cells hang from its first.
fn row_lines(columns: &[Cells], row: usize) -> impl Iterator<Item = String> {
    let mut cells = columns.iter().map(|it| it.lines(row, it.width)).collect_vec();
    // Rows of one name give it once.
    if row > 1 && columns[0].texts[row] == columns[0].texts[row - 1] {
        cells[0].clear();
    }
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    (0..height).map(move |line| {
        let padded = |(column, lines): (&Cells, &Vec<String>)| {
            let above = if row == 0 { height - lines.len() } else { 0 };
            let text = line.checked_sub(above).and_then(|it| lines.get(it)).map_or("", |it| it);
            let padding = " ".repeat(column.width.saturating_sub(display_width(text)));
            if column.of.is_numeric { padding + text } else { text.to_owned() + &padding }
        };
        columns.iter().zip(&cells).map(padded).join(GAP).replace(TIE, " ")
    })
}
