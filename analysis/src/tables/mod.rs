//! Polars over the `games` table.
//!
//! A group-by on several keys costs more a row than playing a small game. So each part is
//! read with Polars and counted in a plain loop, which the tests hold against the query.

mod aligned;
mod error;
mod lengths;
mod openings;
mod reader;
mod tallies;
mod tally_rows;
#[cfg(test)]
mod tests;

pub(crate) use aligned::for_each_window;
pub(crate) use error::polars_failed;
pub(crate) use lengths::length_counts;
pub(crate) use openings::opening_totals;
pub(crate) use reader::{Finish, Results};
pub(crate) use tallies::tally_sums;
