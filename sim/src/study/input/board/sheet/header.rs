//! The headings of a row, as the tables and the other columns that they begin.

use itertools::Itertools;
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::same_name;

use super::cells::{Line, has_digit};
use super::sections::Section;
use crate::study::input::board::draft::{BoardDraft, MISS, SQUARES, end_of};
use crate::study::input::board::words::{self, End, JumpKind};
use crate::study::input::{LineResult, refuse};

/// Two columns that hold a pair a row.
#[derive(Clone, Copy)]
pub(super) struct ColumnPair<'d> {
    /// The list that it fills.
    pub(super) key: &'d str,
    /// From left to right.
    pub(super) columns: [usize; 2],
    /// The end that the left one holds.
    pub(super) first: End,
    /// The kind of jump that its headings speak of.
    pub(super) kind: Option<JumpKind>,
    pub(super) section: Section<'d>,
}

impl<'d> ColumnPair<'d> {
    pub(super) fn new(key: &'d str, columns: [usize; 2], first: End) -> Self {
        Self { key, columns, first, kind: None, section: Section::default() }
    }

    /// The column in which its jumps start, unless that depends on their kind.
    pub(super) fn start(&self) -> Option<usize> {
        match self.first {
            End::From => Some(self.columns[0]),
            End::To => Some(self.columns[1]),
            End::Low | End::High => None,
        }
    }
}

/// The tables that the headings in `line` begin, from left to right. The `busy` columns hold none.
pub(super) fn tables<'d>(
    line: &Line<'_>,
    busy: &[usize],
    draft: &BoardDraft<'d>,
) -> LineResult<Vec<ColumnPair<'d>>> {
    let Some((key, names)) = draft.table() else { return Ok(Vec::new()) };
    let headings =
        line.filled().filter(|(column, cell)| !busy.contains(column) && !has_digit(cell));
    let mut headings = headings.collect_vec();
    let mut tables = Vec::new();

    // The title's own two names go together wherever they stand, and the others go with a neighbour.
    let own = names.map(|name| {
        headings.iter().filter(|it| same_name(it.1, name)).map(|it| it.0).collect_vec()
    });
    if let ([from], [to]) = (&own[0][..], &own[1][..]) {
        let first = if from < to { End::From } else { End::To };
        tables.push(ColumnPair::new(key, [*from.min(to), *from.max(to)], first));
        headings.retain(|(column, _)| column != from && column != to);
    }
    let mut open: Option<(usize, &str)> = None;
    for &(column, heading) in &headings {
        // A heading goes with its neighbour rather than with one across a gap.
        let neighbour = (column + 1, line.get(column + 1));
        let begins_own = pair_of((column, heading), neighbour, key, names, draft).is_some();
        open = open.filter(|_| !(begins_own && line.has_gap_before(column)));
        let table = open.and_then(|left| pair_of(left, (column, heading), key, names, draft));
        // Beside another table, such columns may say the same again, or something else.
        let stands_apart = |table: &ColumnPair| {
            let left = table.columns[0];
            let is_before_gap = left == 0 && line.get(column + 1).is_empty();
            let is_named = table.kind.is_some() || table.key != key || same_name(heading, names[1]);
            let is_own =
                |it: usize| table.columns.iter().any(|&own| same_name(line.get(own), line.get(it)));
            // One that follows a table of one kind, or repeats its headings, is a table of its own.
            let is_counterpart = |earlier: &ColumnPair| {
                earlier.kind.is_some() || earlier.columns.into_iter().all(is_own)
            };
            tables.is_empty()
                || is_named
                || line.has_gap_before(left)
                || is_before_gap
                || tables.iter().any(is_counterpart)
        };
        // In `start,squares,end`, the squares are the jump's length.
        let is_length = open.is_some_and(|(left, name)| {
            let is_end = end_of(name, key, names).is_some() && !words::names_size(name);
            is_end && left + 1 == column && words::names_size(heading)
        });
        match table.filter(stands_apart) {
            Some(table) => {
                tables.push(table);
                open = None;
            }
            None if open.is_none() || end_of(heading, key, names).is_some() && !is_length => {
                open = Some((column, heading));
            }
            None => {}
        }
    }
    let is_placed = |column: &usize| tables.iter().any(|table| table.columns.contains(column));
    if let Some(stray) = own.iter().position(|columns| !columns.iter().all(is_placed))
        && own.iter().all(|columns| !columns.is_empty())
    {
        refuse!(line.number, "two columns are called `{}`; rename one", names[stray]);
    }
    tables.sort_by_key(|table| table.columns);
    Ok(tables)
}

/// The table of these two headings, each with its column, if they make one.
fn pair_of<'d>(
    (left, one): (usize, &str),
    (right, other): (usize, &str),
    key: &'d str,
    names: [&str; 2],
    draft: &BoardDraft<'_>,
) -> Option<ColumnPair<'d>> {
    let (columns, start) = ([left, right], end_of(one, key, names));
    if let (Some((first, kind)), Some((second, other_kind))) = (start, end_of(other, key, names)) {
        let table =
            ColumnPair { kind: kind.or(other_kind), ..ColumnPair::new(key, columns, first) };
        return (second == first.other()).then_some(table);
    }
    let Declaration { kind: Kind::Pairs { columns: [square, turns] }, .. } = draft.option(MISS)?
    else {
        return None;
    };
    let is_turns = same_name(other, turns) || words::names_missed_turns(other);
    let is_square = same_name(one, square)
        || start.is_some() && words::names_size(one) && !same_name(one, SQUARES);
    (is_square && is_turns).then(|| ColumnPair::new(MISS, columns, End::From))
}
