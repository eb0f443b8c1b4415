//! A check's result in sentences, which the terminal, Markdown and JUnit share.

mod matchup;
mod overall;

pub(super) use matchup::MAX_NAME_CHARS;
pub(crate) use matchup::{name, replay, sentences};
pub(crate) use overall::listed;
pub(crate) use overall::next_steps;
pub use overall::warnings;
pub(super) use overall::{answer, skipped, summary, worst_first};
