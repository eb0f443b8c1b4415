//! The columns of a table: how narrow each can be, and their lines side by side.

use itertools::Itertools;
use ludometer_analysis::text::visible;
use textwrap::core::display_width;

use crate::wrap;

/// What lies between two columns, and before the figures under a row's name.
pub(super) const GAP: &str = "  ";
/// A word of up to this width is never parted to narrow its column.
const LONGEST_WORD: usize = 32;

/// A column's heading, and then its cells.
#[derive(Clone)]
pub(super) struct Cells {
    pub(super) texts: Vec<String>,
    pub(super) is_numeric: bool,
    width: usize,
}

impl Cells {
    pub(super) fn new(heading: &str, is_numeric: bool) -> Self {
        let mut cells = Self { texts: Vec::new(), is_numeric, width: 0 };
        cells.push(heading);
        cells
    }

    pub(super) fn heading(&self) -> &str {
        &self.texts[0]
    }

    pub(super) fn push(&mut self, text: &str) {
        self.width = self.width.max(display_width(&visible(text)));
        self.texts.push(visible(text).into_owned());
    }

    /// The lines of a `row` within `width`. An interval stays on one.
    fn lines(&self, row: usize, width: usize) -> Vec<String> {
        match &self.texts[row] {
            text if display_width(text) <= width => vec![text.clone()],
            text if self.is_numeric && row > 0 => {
                let tie =
                    |figure: String, word: String| match figure.ends_with(" to") || word == "to" {
                        true => Ok(format!("{figure} {word}")),
                        false => Err((figure, word)),
                    };
                let words = text.split(' ').map(str::to_owned).coalesce(tie);
                let join = |line: String, word: String| match format!("{line} {word}") {
                    both if display_width(&both) <= width => Ok(both),
                    _ => Err((line, word)),
                };
                words.coalesce(join).collect()
            }
            text => wrap::lines(text, width, width),
        }
    }

    /// The width that it takes if it is wrapped at `limit`.
    fn width_at(&self, limit: usize) -> usize {
        let words = self.texts.iter().flat_map(|text| text.split(' ')).map(display_width);
        let limit = limit.max(words.max().unwrap_or(0).min(LONGEST_WORD));
        let lines = (0..self.texts.len()).flat_map(|row| self.lines(row, limit));
        lines.map(|line| display_width(&line)).max().unwrap_or(0)
    }

    pub(super) fn wrap_heading(&mut self) {
        let widest = self.texts[1..].iter().map(|text| display_width(text)).max();
        self.width = self.width_at(widest.unwrap_or(0));
    }
}

/// The width of `columns` side by side.
pub(super) fn span<'c>(columns: impl IntoIterator<Item = &'c Cells>) -> usize {
    columns.into_iter().map(|it| it.width + GAP.len()).sum::<usize>().saturating_sub(GAP.len())
}

/// The least that wrapping can make of that.
pub(super) fn least_span<'c>(columns: impl Iterator<Item = &'c Cells>) -> usize {
    columns.map(|it| it.width_at(0) + GAP.len()).sum::<usize>().saturating_sub(GAP.len())
}

/// `columns` as the fewest tables that fit `room`, each of which starts with the first `names`.
pub(super) fn parts(mut columns: Vec<Cells>, names: usize, room: usize) -> Vec<Vec<Cells>> {
    let (mut parts, mut part) = (Vec::new(), columns.drain(..names).collect_vec());
    for column in columns {
        if part.len() > names && least_span(part.iter().chain([&column])) > room {
            parts.push(part.clone());
            part.truncate(names);
        }
        part.push(column);
    }
    parts.push(part);
    for part in &mut parts {
        while span(&*part) > room {
            let loose = part.iter_mut().filter(|it| it.width_at(0) < it.width);
            let Some(widest) = loose.max_by_key(|it| it.width) else { break };
            widest.width = widest.width_at((widest.width - 1).min(room));
        }
    }
    parts
}

/// The lines of one `row`. Headings stand on its last line, and other cells hang from its first.
pub(super) fn row_lines(columns: &[Cells], row: usize) -> impl Iterator<Item = String> {
    let cells = columns.iter().map(|it| it.lines(row, it.width)).collect_vec();
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    (0..height).map(move |line| {
        let padded = |(column, lines): (&Cells, &Vec<String>)| {
            let above = if row == 0 { height - lines.len() } else { 0 };
            let text = line.checked_sub(above).and_then(|it| lines.get(it)).map_or("", |it| it);
            let padding = " ".repeat(column.width.saturating_sub(display_width(text)));
            if column.is_numeric { padding + text } else { text.to_owned() + &padding }
        };
        columns.iter().zip(&cells).map(padded).join(GAP)
    })
}
