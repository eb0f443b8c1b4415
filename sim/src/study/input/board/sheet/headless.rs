//! A sheet that has no header.

use itertools::Itertools;
use ludometer_rules::text::quoted;

use super::cells::{Line, has_digit};
use super::header::ColumnPair;
use crate::study::input::board::draft::BoardDraft;
use crate::study::input::board::words::{self, End};
use crate::study::input::{LineResult, refuse};

/// Its tables: the columns of numbers, two by two. There are none if no row has two.
pub(super) fn tables<'d>(
    lines: &[Line<'_>],
    draft: &BoardDraft<'d>,
) -> LineResult<Vec<ColumnPair<'d>>> {
    let Some((key, [from, to])) = draft.table() else { return Ok(Vec::new()) };
    let numbers = |line: &Line<'_>| {
        let end = first_option(line, draft);
        let numbers =
            line.numbers().filter(|&column| column < end && !line.is_comment()).collect_vec();
        Some(numbers).filter(|numbers| numbers.len() >= 2)
    };
    let Some(first) = lines.iter().position(|line| numbers(line).is_some()) else {
        return Ok(Vec::new());
    };
    let columns =
        lines.iter().filter_map(numbers).flatten().sorted_unstable().dedup().collect_vec();
    let (pairs, odd) = columns.as_chunks::<2>();
    // Four numbers in a row could be two pairs, or two numbers with commas in them.
    let has_caption =
        |column| lines[..first].last().is_some_and(|it| words::kind_in(it.get(column)).is_some());
    let is_apart =
        |[left, right]: &[[usize; 2]; 2]| right[0] > left[1] + 1 || has_caption(right[0]);
    let is_clear = odd.is_empty() && pairs.array_windows().all(is_apart);
    // Headings that are not understood might put the columns the other way round.
    let is_heading = |cell: &str| !cell.is_empty() && !has_digit(cell);
    let is_caption = |line: &Line<'_>| line.filled().nth(1).is_none();
    let above = lines[..first].iter().rfind(|line| !is_caption(line)).filter(|line| {
        pairs.iter().any(|pair| pair.iter().all(|&column| is_heading(line.get(column))))
            && !line.filled().any(|(_, cell)| draft.option(cell).is_some())
    });
    // Rows that are labelled `from` and `to` hold a pair a column.
    let label = |line: &Line<'_>| Some(words::end_named(line.filled().next()?.1)?.0);
    let labels = lines.iter().filter(|line| numbers(line).is_some()).filter_map(label);
    let is_transposed = labels.tuple_windows().any(|(upper, lower)| lower == upper.other());
    if is_clear && above.is_none() && !is_transposed {
        return Ok(pairs.iter().map(|&columns| ColumnPair::new(key, columns, End::From)).collect());
    }
    let line = above.unwrap_or(&lines[first]);
    refuse!(
        line.number,
        "no row names the columns `{from}` and `{to}`, and this one is {}; put a header with those \
         names above the numbers",
        quoted(&line.filled().map(|(_, cell)| cell).join(","))
    )
}

/// The column of the first option's name in `line`, after which numbers are its value and no pair.
pub(super) fn first_option(line: &Line<'_>, draft: &BoardDraft<'_>) -> usize {
    let name = line.filled().find(|(_, cell)| draft.other_option(cell).is_some());
    name.map_or(usize::MAX, |(column, _)| column)
}
