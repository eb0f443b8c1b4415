//! The headings of a row, as the tables and the other columns that they begin.

use itertools::Itertools;
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::same_name;

use super::cells::{Line, has_digit};
use crate::study::input::LineError;
use crate::study::input::board::draft::{BoardDraft, JUMPS, MISS, SQUARES};
use crate::study::input::board::words::{self, End, JumpKind};

/// Two columns that hold a pair a row.
#[derive(Clone, Copy)]
pub(super) struct Table {
    /// The list that it fills.
    pub(super) key: &'static str,
    /// From left to right.
    pub(super) columns: [usize; 2],
    /// The end that the left one holds.
    pub(super) first: End,
    /// The kind of jump that its headings or its caption speak of.
    pub(super) kind: Option<JumpKind>,
}

impl Table {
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
pub(super) fn tables(
    line: &Line<'_>,
    busy: &[usize],
    draft: &BoardDraft<'_>,
) -> Result<Vec<Table>, LineError> {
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
        tables.push(Table { key, columns: [*from.min(to), *from.max(to)], first, kind: None });
        headings.retain(|(column, _)| column != from && column != to);
    }
    let mut open: Option<(usize, &str)> = None;
    for &(column, heading) in &headings {
        let table = open.and_then(|left| pair_of(left, (column, heading), key, names, draft));
        // Beside another table, such columns may say the same again, or something else.
        let stands_apart = |table: &Table| {
            let left = table.columns[0];
            let is_after_gap = left == 0 || line.get(left - 1).is_empty();
            let is_before_gap = left == 0 && line.get(column + 1).is_empty();
            let is_named = table.kind.is_some() || table.key != key || same_name(heading, names[1]);
            tables.is_empty() || is_named || is_after_gap && left > 0 || is_before_gap
        };
        match table.filter(stands_apart) {
            Some(table) => {
                tables.push(table);
                open = None;
            }
            None if end_of(heading, key, names).is_some() || open.is_none() => {
                open = Some((column, heading));
            }
            None => {}
        }
    }
    let is_placed = |column: &usize| tables.iter().any(|table| table.columns.contains(column));
    if let Some(stray) = own.iter().position(|columns| !columns.iter().all(is_placed))
        && own.iter().all(|columns| !columns.is_empty())
    {
        let cause = format!("two columns are called `{}`; rename one", names[stray]);
        return Err(LineError::at(line.number, cause));
    }
    tables.sort_by_key(|table| table.columns);
    Ok(tables)
}

fn end_of(heading: &str, key: &str, names: [&str; 2]) -> Option<(End, Option<JumpKind>)> {
    let own = names.iter().zip([End::From, End::To]).find(|(name, _)| same_name(name, heading));
    own.map(|(_, end)| (end, None)).or_else(|| words::end_named(heading).filter(|_| key == JUMPS))
}

/// The table of these two headings, each with its column, if they make one.
fn pair_of(
    (left, one): (usize, &str),
    (right, other): (usize, &str),
    key: &'static str,
    names: [&str; 2],
    draft: &BoardDraft<'_>,
) -> Option<Table> {
    let (columns, start) = ([left, right], end_of(one, key, names));
    if let (Some((first, kind)), Some((second, other_kind))) = (start, end_of(other, key, names)) {
        return (second == first.other()).then_some(Table {
            key,
            columns,
            first,
            kind: kind.or(other_kind),
        });
    }
    let Declaration { kind: Kind::Pairs { columns: [square, turns] }, .. } = draft.option(MISS)?
    else {
        return None;
    };
    let is_turns = same_name(other, turns) || words::names_missed_turns(other);
    let is_square = same_name(one, square)
        || start.is_some() && words::names_size(one) && !same_name(one, SQUARES);
    (is_square && is_turns).then_some(Table { key: MISS, columns, first: End::From, kind: None })
}
