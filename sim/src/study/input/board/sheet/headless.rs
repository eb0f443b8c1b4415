//! A sheet that has no header.

use itertools::Itertools;
use ludometer_rules::text::quoted;

use super::cells::{Line, has_digit};
use super::header::Table;
use crate::study::input::LineError;
use crate::study::input::board::draft::BoardDraft;
use crate::study::input::board::words::{self, End};

/// Its tables: the columns of numbers, two by two. There are none if no row has two.
pub(super) fn tables(lines: &[Line<'_>], draft: &BoardDraft<'_>) -> Result<Vec<Table>, LineError> {
    let Some((key, [from, to])) = draft.table() else { return Ok(Vec::new()) };
    // The numbers after an option's name are its value.
    let numbers = |line: &Line<'_>| {
        let is_option =
            |cell: &str| words::kind_named(cell).is_none() && draft.option_meant(cell).is_some();
        let end = line.filled().find(|(_, cell)| is_option(cell)).map_or(usize::MAX, |it| it.0);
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
    let is_clear =
        odd.is_empty() && pairs.array_windows().all(|[left, right]| right[0] > left[1] + 1);
    // Headings that are not understood might put the columns the other way round.
    let is_heading = |cell: &str| !cell.is_empty() && !has_digit(cell);
    let above = lines[..first].last().filter(|line| {
        pairs.iter().any(|pair| pair.iter().all(|&column| is_heading(line.get(column))))
            && !line.filled().any(|(_, cell)| draft.option(cell).is_some())
    });
    if is_clear && above.is_none() {
        return Ok(pairs
            .iter()
            .map(|&columns| Table { key, columns, first: End::From, kind: None })
            .collect());
    }
    let line = above.unwrap_or(&lines[first]);
    let cause = format!(
        "no row names the columns `{from}` and `{to}`, and this one is {}; put a header with those \
         names above the numbers",
        quoted(&line.filled().map(|(_, cell)| cell).join(","))
    );
    Err(LineError::at(line.number, cause))
}
