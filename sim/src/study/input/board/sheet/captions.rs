//! Rows of words, such as `Ladders`, that say which kind of jump the rows below them are.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::cells::{Line, Sheet};
use super::header::ColumnPair;
use crate::study::input::board::words::{self, JumpKind};

/// What has come below the latest captions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Since {
    NoPair,
    Pairs,
    /// Pairs, and then a note or a caption that is not understood.
    PairsAndWords,
}

#[derive(Clone, Copy)]
struct Caption {
    column: usize,
    kind: JumpKind,
    /// Whether it may be only the game's name, as `Snake Island`.
    may_be_title: bool,
}

/// The captions that hold for the row being read.
pub(super) struct Captions {
    /// The sheet's name is a caption too, which holds where no other does.
    of_sheet: Option<Caption>,
    latest: Vec<Caption>,
    since: Since,
    has_both_kinds: bool,
}

/// Whether the names of `sheets`, or their rows of words, tell of ladders and of snakes apart.
pub(super) fn have_both_kinds(sheets: &[(&Sheet, Vec<Line<'_>>)]) -> bool {
    let names = sheets.iter().filter_map(|(sheet, _)| words::kind_named(sheet.name.as_deref()?));
    let lines = sheets.iter().flat_map(|(_, lines)| lines);
    let kinds = lines.filter(|line| line.numbers().next().is_none()).flat_map(kinds_in);
    !names.chain(kinds.map(|(_, kind)| kind)).all_equal()
}

impl Captions {
    pub(super) fn new(sheet_name: Option<&str>, has_both_kinds: bool) -> Self {
        let caption = |kind| Caption { column: 0, kind, may_be_title: !has_both_kinds };
        let of_sheet = sheet_name.and_then(words::kind_named).map(caption);
        Self { of_sheet, latest: Vec::new(), since: Since::NoPair, has_both_kinds }
    }

    /// Reads a row that has no numbers and no headings.
    pub(super) fn read(&mut self, line: &Line<'_>) {
        let caption = |(column, kind)| {
            let is_phrase = words::kind_named(line.get(column)).is_none();
            Caption { column, kind, may_be_title: is_phrase && !self.has_both_kinds }
        };
        let kinds = kinds_in(line).map(caption).collect_vec();
        if !kinds.is_empty() {
            (self.latest, self.since) = (kinds, Since::NoPair);
        } else if self.since == Since::Pairs && line.filled().next().is_some() {
            self.since = Since::PairsAndWords;
        }
    }

    /// Drops the captions of earlier tables, unless the `header` of these may be only a repeat.
    pub(super) fn start_tables(&mut self, header: &Line<'_>, tables: &[ColumnPair]) {
        let has_own_kind =
            tables.iter().any(|table| table.kind.is_some()) || kinds_in(header).next().is_some();
        if self.since == Since::PairsAndWords || self.since == Since::Pairs && has_own_kind {
            self.latest.clear();
        }
        // A heading that names a kind says more than the title above it.
        self.latest.retain(|caption| words::kind_in(header.get(caption.column)).is_none());
    }

    /// The kind of the next pair of `table`, by its headings and by a caption in `columns`.
    pub(super) fn kind_of_pair(
        &mut self,
        table: &ColumnPair,
        columns: RangeInclusive<usize>,
    ) -> Option<JumpKind> {
        self.since = Since::Pairs;
        let of_sheet = self.of_sheet.filter(|_| self.latest.is_empty());
        let mut captions = self.latest.iter().copied().chain(of_sheet);
        let says_direction = table.start().is_some() && table.kind.is_none();
        let caption = captions.rfind(|it| columns.contains(&it.column));
        match caption.filter(|it| !(it.may_be_title && says_direction)).map(|it| it.kind) {
            // `head` and `tail` suggest snakes, but some give ladders them too.
            Some(JumpKind::Ladder) if table.start().is_some() => Some(JumpKind::Ladder),
            caption => table.kind.or(caption),
        }
    }
}

fn kinds_in(line: &Line<'_>) -> impl Iterator<Item = (usize, JumpKind)> {
    line.filled().filter_map(|(column, cell)| Some((column, words::kind_in(cell)?)))
}
