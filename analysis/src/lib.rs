//! From a result folder to figures, answers and a report.
//!
//! Polars reads the tables, [`stats`] turns counts into estimates, and a [`Summary`](summary::Summary)
//! holds them all. Programs should use the `ludometer` crate; this one promises no stable interface.

pub mod answers;
mod chart;
mod document;
pub mod figures;
pub mod report;
pub mod stats;
pub mod summary;
mod tables;
pub mod text;
