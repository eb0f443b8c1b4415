//! A board as TOML or JSON has it: a key for each option.

use itertools::Itertools;
use ludometer_rules::board::{BoardOption, Row};
use ludometer_rules::options::{Declaration, Kind};
use ludometer_rules::text::{quoted, unknown, whole_number};

use super::draft::{BoardDraft, JUMPS, end_of, inline_items};
use super::words::{self, End, JumpKind};
use crate::study::input::tree::{Field, Node, Shape};
use crate::study::input::{LineError, LineResult, refuse};

/// Reads a whole document, which may be nothing but the list or the map of its table.
pub(super) fn read(node: &Node, draft: &mut BoardDraft<'_>) -> LineResult {
    match (&node.shape, draft.table().and_then(|(key, _)| draft.option(key))) {
        (Shape::Table(fields), _) if !is_map(fields) => read_fields(fields, draft),
        (_, Some(table)) => read_pairs(node, table, None, draft),
        (_, None) => refuse!(node.line, "give an object, with a key for each option"),
    }
}

pub(super) fn read_fields(fields: &[Field], draft: &mut BoardDraft<'_>) -> LineResult {
    for (place, Field { key, line, node }) in fields.iter().enumerate() {
        let Some((option, kind)) = draft.option_meant(key) else {
            return Err(LineError::at(*line, unknown("key", key, draft.keys())));
        };
        let is_earlier = |earlier: &Field| {
            draft
                .option_meant(&earlier.key)
                .is_some_and(|it| (&it.0.name, it.1) == (&option.name, kind))
        };
        if fields[..place].iter().any(is_earlier) {
            refuse!(*line, "{} is set twice; keep one", quoted(key));
        }
        if matches!(option.kind, Kind::Pairs { .. }) {
            draft.extend(&option.name, *line, []);
            read_pairs(node, option, kind, draft)?;
            continue;
        }
        let rows = match &node.shape {
            Shape::Text(inline) if option.kind.is_list() => inline_items(inline, *line).collect(),
            _ => node.items().iter().map(|item| row(item, option)).try_collect()?,
        };
        draft.push(BoardOption { key: option.name.to_owned(), line: *line, rows });
    }
    Ok(())
}

/// Whether these are pairs, each from its key to its value.
fn is_map(fields: &[Field]) -> bool {
    fields.first().is_some_and(|field| whole_number(&field.key).is_some())
}

/// Reads a list of pairs, a map, or both as the command line has them.
fn read_pairs(
    node: &Node,
    option: &Declaration,
    kind: Option<JumpKind>,
    draft: &mut BoardDraft<'_>,
) -> LineResult {
    let mut add =
        |row, first, own: Option<_>| draft.add_pair(&option.name, row, first, own.or(kind));
    for item in node.items() {
        match &item.shape {
            Shape::Text(inline) => {
                inline_items(inline, item.line).try_for_each(|it| add(it, End::From, None))?
            }
            Shape::List(_) => add(row(item, option)?, End::From, None)?,
            Shape::Table(fields) if fields.is_empty() || is_map(fields) => {
                for Field { key, line, node } in fields {
                    let cells = vec![key.clone(), node.text(&option.name)?.to_owned()];
                    add(Row { line: *line, cells }, End::From, None)?;
                }
            }
            Shape::Table(fields) => {
                let (row, first, kind) = named_pair(fields, item.line, option)?;
                add(row, first, kind)?;
            }
        }
    }
    Ok(())
}

/// A pair such as `{ from = 3, to = 22 }`, with the end that its first cell is, and any kind.
fn named_pair(
    fields: &[Field],
    line: usize,
    option: &Declaration,
) -> LineResult<(Row, End, Option<JumpKind>)> {
    let Kind::Pairs { columns } = option.kind else { unreachable!("only pairs have named ends") };
    let (mut ends, mut kind, is_jump) = (Vec::new(), None, option.name == JUMPS);
    for Field { key, line, node } in fields {
        let text = node.text(&option.name)?;
        match end_of(key, &option.name, columns) {
            Some((end, implied)) => {
                ends.push((end, text.to_owned()));
                kind = kind.or(implied);
            }
            None if is_jump && words::names_kind(key) => {
                let cause =
                    || format!("{} is no kind of jump; give `ladder` or `snake`", quoted(text));
                kind = Some(words::kind_marked(text).ok_or_else(|| LineError::at(*line, cause()))?);
            }
            None => return Err(LineError::at(*line, unknown("key", key, columns))),
        }
    }
    match &ends[..] {
        [(first, a), (second, b)] if *second == first.other() => {
            Ok((Row { line, cells: vec![a.clone(), b.clone()] }, *first, kind))
        }
        _ => {
            let has_start = ends.iter().filter(|(end, _)| *end == End::From).count() == 1;
            refuse!(line, "give {} exactly once", quoted(columns[usize::from(has_start)]))
        }
    }
}

/// One item of `option`: a value, a list of them, or a path as `"a-b-c"`.
fn row(item: &Node, option: &Declaration) -> LineResult<Row> {
    let cells = match (&item.shape, &option.kind) {
        (Shape::Text(inline), Kind::Paths) => inline.split('-').map_into().collect(),
        _ => item
            .items()
            .iter()
            .map(|node| node.text(&option.name).map(str::to_owned))
            .try_collect()?,
    };
    Ok(Row { line: item.line, cells })
}
