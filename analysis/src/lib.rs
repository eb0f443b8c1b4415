//! From a result folder to figures, answers and a report.
//!
//! Polars reads the tables, `stats` turns counts into estimates, and a [`Summary`](summary::Summary)
//! holds them all. Programs should use the `ludometer` crate; this one promises no stable interface.

pub mod answers;
mod chart;
pub mod document;
pub mod figures;
pub mod replay_page;
pub mod report;
mod stats;
pub mod summary;
mod tables;
#[cfg(test)]
mod testing;
pub mod text;

#[cfg(test)]
#[test]
#[should_panic = "overflow"]
fn overflow_is_checked_in_every_profile() {
    std::hint::black_box(std::hint::black_box(u8::MAX) + 1);
}
