//! The opening: the verdicts, and what to know before trusting them.

use itertools::Itertools;

use super::case::Case;
use super::source::Source;
use super::words;
use crate::document::{Section, Text, code, text};
use crate::summary::Warning;
use crate::text::{capitalised, counted};

const MAX_WARNINGS: usize = 8;

pub(super) fn section(source: &Source, findings: Vec<Text>) -> Section {
    let mut section = Section::new("Findings");
    let of_groups = source.summary.warnings.iter().filter(|it| it.group.is_some()).collect_vec();
    add_folder_warnings(&mut section, source);
    section.list(findings);
    for file in &source.summary.board_files {
        section.paragraph(format!("Board {}.", file.read));
    }
    for warning in of_groups.iter().take(MAX_WARNINGS) {
        section.warning(sentence(source, warning));
    }
    if let Some(more @ 1..) = of_groups.len().checked_sub(MAX_WARNINGS) {
        let more = counted(more as u64, "more warning");
        section.warning(text![code("summary.json"), format!(" has {more}.")]);
    }

    let variants = source.entries.iter().filter_map(|entry| source.variant(entry.first()));
    for caveat in variants.filter_map(|variant| variant.caveat()).unique() {
        section.warning(Text::ticked(caveat));
    }
    section
}

/// Adds the warnings that concern the whole folder.
pub(super) fn add_folder_warnings(section: &mut Section, source: &Source) {
    for warning in source.summary.warnings.iter().filter(|warning| warning.group.is_none()) {
        section.warning(sentence(source, warning));
    }
}

/// Repeats, in the section of `case`, the warnings that concern it.
pub(super) fn add_warnings(section: &mut Section, source: &Source, case: &Case) {
    let warnings = source.summary.warnings.iter();
    for warning in warnings.filter(|warning| warning.group == Some(case.matchup.group)) {
        section.warning(sentence(source, warning));
    }
    if let Some(caveat) = source.variant(case).and_then(|variant| variant.caveat()) {
        section.warning(Text::ticked(caveat));
    }
}

/// A warning as a sentence. One about a group starts with the user's label, which stays as it is.
fn sentence(source: &Source, warning: &Warning) -> Text {
    let label = warning.group.map_or("", |group| &source.study.groups[group].label);
    // One about a board starts with the name of its file.
    let is_of_file =
        source.summary.board_files.iter().any(|it| it.left_out.contains(&warning.message));
    if is_of_file {
        return text!["In ", Text::ticked(&warning.message), "."];
    }
    let Some(ours) = warning.message.strip_prefix(label) else {
        return text![&warning.message, "."];
    };
    text![words::short(label), Text::ticked(&capitalised(ours)), "."]
}
