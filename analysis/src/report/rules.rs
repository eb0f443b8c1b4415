//! What was played: a title's rules, options and assumptions.

use ludometer_rules::Spec;
use ludometer_rules::options::{Declaration, Kind};

use crate::document::{Section, Table, Text, code, text};
use crate::report::case::Case;
use crate::report::source::Source;
use crate::report::words;

/// `given_under` is the heading of an earlier section that has the same title's rules.
pub(super) fn add(section: &mut Section, source: &Source, case: &Case, given_under: Option<&str>) {
    let matchup = case.matchup;
    let Some(spec) = source.title(case) else { return };
    let is_varied = |option: &Declaration| case.group.axes.iter().any(|it| it.key == option.name);
    // A board is given by the options that it sets.
    let is_board = |option: &Declaration| matches!(option.kind, Kind::Board { .. });
    let fixed = spec.options.iter().filter(|option| !is_varied(option) && !is_board(option));
    let fixed = fixed.filter_map(|option| Some((option, matchup.options.get(&option.name)?)));
    let setting = |option: &Declaration, value: &dyn ToString| {
        code(format!("{}={}", option.name, words::short(&value.to_string())))
    };

    section.subheading("Rules and assumptions");
    if let Some(heading) = given_under {
        let changed = fixed.filter(|(option, value)| option.default != **value);
        let changed = Text::listing(changed.map(|(option, value)| setting(option, value)));
        let options =
            (!changed.is_empty()).then(|| text![" It is played here with ", changed, "."]);
        let place = format!(" are under “{}”.", words::short(heading));
        section.paragraph(text!["The rules of ", code(&spec.name), place, options]);
    } else {
        let summary = Text::ticked(spec.summary.trim_end_matches('.'));
        section.paragraph(text![code(&spec.name), ": ", summary, "."]);
        section.list(sentences(spec));
        let mut table = Table::new(&["Option", "Meaning"], &[]);
        for (option, value) in fixed {
            let note = if option.assumed && option.default == *value { " (assumed)" } else { "" };
            table.row([setting(option, value), text![Text::ticked(&option.help), note]]);
        }
        section.table(table);
    }
    let start = words::start(&matchup.start);
    if !start.is_empty() {
        section.paragraph(text!["Every game starts ", start, "."]);
    }
}

fn sentences(spec: &Spec) -> impl Iterator<Item = Text> {
    let assumed = spec.assumptions.iter().map(|it| text!["Assumed: ", Text::ticked(it)]);
    spec.rules.iter().map(|rule| Text::ticked(rule)).chain(assumed)
}
