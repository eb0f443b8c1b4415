//! The opening: the verdicts, and what to know before trusting them.

use itertools::Itertools;
use ludometer_sim::study::Skipped;

use super::case::Case;
use super::source::Source;
use super::{overview, words};
use crate::document::{Section, Text, code, text};
use crate::text::{counted, left_out};

const MAX_WARNINGS: usize = 8;

pub(super) fn section(source: &Source, findings: Vec<Text>) -> Section {
    let mut section = Section::new("Findings");
    let of_groups = source.summary.warnings.iter().filter(|it| it.group().is_some()).collect_vec();
    add_folder_warnings(&mut section, source);
    if source.summary.answer.is_none() {
        overview::add_charts(&mut section, source);
    }
    section.list(findings);
    add_boards(&mut section, source);
    let warnings = of_groups.iter().take(MAX_WARNINGS).map(|warning| warning.text());
    let cautions = warnings.chain(source.caveats().map(Text::ticked)).collect_vec();
    // Each game's own section has its boxes.
    if source.entries.len() > 1 && cautions.len() > 1 {
        section.subheading("Cautions");
        section.list(cautions);
    } else {
        cautions.into_iter().for_each(|caution| section.warning(caution));
    }
    let rest = of_groups.len().saturating_sub(MAX_WARNINGS);
    section.paragraph(left_out(rest, "warning", "summary.json"));
    section
}

/// Adds what each board file gave.
pub(super) fn add_boards(section: &mut Section, source: &Source) {
    for file in &source.summary.board_files {
        section.paragraph(format!("Board {}.", file.read));
    }
}

/// Adds the warnings that concern the whole folder.
pub(super) fn add_folder_warnings(section: &mut Section, source: &Source) {
    for warning in source.summary.warnings.iter().filter(|warning| warning.group().is_none()) {
        section.warning(warning.text());
    }
}

/// Repeats, in the section of `case`, the warnings that concern it.
pub(super) fn add_warnings(section: &mut Section, source: &Source, case: &Case) {
    let warnings = source.summary.warnings.iter();
    for warning in warnings.filter(|warning| warning.group() == Some(case.matchup.group)) {
        section.warning(warning.text());
    }
    if let Some(caveat) = source.variant(case).and_then(|variant| variant.caveat()) {
        section.warning(Text::ticked(caveat));
    }
}

/// Adds the first few of the `skipped` cells, each with its reason.
pub fn add_skipped(section: &mut Section, skipped: &[Skipped]) {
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
