//! What the first page calls its variants.

use itertools::Itertools;

use crate::report::case::Case;
use crate::report::words;

/// Whether the numbers of players are enough to tell `cases` apart.
pub(super) fn differ_in_seats(cases: &[&Case]) -> bool {
    cases.iter().map(|case| case.seats()).all_unique()
}

pub(super) fn row_name(case: &Case, cases: &[&Case]) -> String {
    match case.seats() {
        _ if !differ_in_seats(cases) => words::short(case.label()),
        1 => "1 player".to_owned(),
        seats => format!("{seats} players"),
    }
}
