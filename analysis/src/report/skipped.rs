//! The cells of a grid that make no game.

use ludometer_sim::study::Group;

use super::words;
use crate::document::{Section, code, text};
use crate::text::counted;

pub(super) fn add(section: &mut Section, group: &Group) {
    const MAX_LISTED: usize = 3;
    let skipped = &group.skipped;
    if !skipped.is_empty() {
        let all = counted(skipped.len() as u64, "cell");
        section.paragraph(text![
            format!("Skipped, as making no game: {all}, all listed in "),
            code("summary.json"),
            "."
        ]);
        let listed = skipped.iter().take(MAX_LISTED);
        section.list(listed.map(|it| text![code(words::short(&it.cell)), ": ", &it.reason]));
    }
}
