//! The cells of a grid that make no game.

use ludometer_sim::study::Skipped;

use super::words;
use crate::document::{Section, code, text};
use crate::text::{counted, left_out};

/// Adds the first few of the `skipped` cells, each with its reason.
pub fn add(section: &mut Section, skipped: &[Skipped]) {
    const MAX_LISTED: usize = 5;
    if !skipped.is_empty() {
        let all = counted(skipped.len() as u64, "cell");
        section.paragraph(format!("Skipped {all} with no valid game:"));
        let listed = skipped.iter().take(MAX_LISTED);
        let listed = listed.map(|it| text![code(words::short(&it.cell)), ": ", &it.reason]);
        section.list(listed);
        section.paragraph(left_out(skipped.len().saturating_sub(MAX_LISTED), "cell", "--json"));
    }
}
