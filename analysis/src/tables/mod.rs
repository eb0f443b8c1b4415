//! Polars over the tables `games` and `tallies`.
//!
//! A group-by on several keys costs more a row than playing a small game. So each part is
//! read with Polars and counted in a plain loop, which the tests hold against the query.

mod aligned;
mod cache;
mod games;
mod openings;
mod parts;
mod plain;
mod reader;
mod results;
mod tallies;
mod tally_rows;
#[cfg(test)]
mod tests;

pub(crate) use aligned::for_each_window;
pub(crate) use games::game_sums;
pub(crate) use openings::opening_totals;
pub(crate) use parts::polars_failed;
pub(crate) use results::{Results, distinct_finishes};
pub(crate) use tallies::add_tallies;
