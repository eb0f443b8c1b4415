//! A check's result for a terminal or a CI system. No form holds a date or a time, so equal results give equal bytes.

use std::path::Path;

use itertools::Itertools;
use ludometer_sim::Error;
use ludometer_sim::study::check::{CheckResult, MatchupResult, Verdict};
use ludometer_sim::study::shortened;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::tables::{difference_cells, tables, target_cells};
use super::words;
use crate::document::{Document, Section, Text, code, strong, text};
use crate::text::visible;

/// The most characters of an error that a summary repeats.
const MAX_ERROR_CHARS: usize = 2000;

/// A summary in Markdown, fit for a pull request, of the check of `file` or of what kept it from a verdict.
pub fn markdown(file: &Path, outcome: Result<&CheckResult, &Error>) -> String {
    let title = || {
        text!["Balance check of ", code(shortened(&file.to_string_lossy(), words::MAX_NAME_CHARS))]
    };
    match outcome {
        Ok(result) => words::summary(result, |listed, closing| {
            let warnings = words::warnings(result).collect_vec();
            Document { title: title(), ..document(result, listed, &warnings, closing) }.markdown()
        }),
        Err(error) => {
            let subtitle = text![strong("The check could not be made:"), " ", cause(error)];
            Document { title: title(), subtitle, sections: Vec::new() }.markdown()
        }
    }
}

fn cause(error: &Error) -> String {
    shortened(&error.to_string(), MAX_ERROR_CHARS)
}

/// That summary for a terminal of this `width`, which is given the warnings apart.
pub fn terminal(result: &CheckResult, width: usize) -> String {
    words::summary(result, |listed, closing| document(result, listed, &[], closing).terminal(width))
}

/// The verdict, then each of the `listed` matchups, and last what to do.
fn document(
    result: &CheckResult,
    listed: &[&MatchupResult],
    warnings: &[String],
    closing: Vec<String>,
) -> Document {
    let mut sections = listed.iter().map(|matchup| section(matchup)).collect_vec();
    if !closing.is_empty() || !warnings.is_empty() {
        let mut notes = Section::new("Notes");
        warnings.iter().for_each(|warning| notes.warning(text![warning, "."]));
        notes.list(closing);
        sections.push(notes);
    }
    Document { subtitle: strong(&result.answer), ..sections.into() }
}

/// JUnit XML with a test for each matchup, or else one for the error. An inconclusive one is an error too.
pub fn junit(file: &Path, outcome: Result<&CheckResult, &Error>) -> String {
    let tests = match outcome {
        Ok(result) => result.matchups.iter().map(|it| (&*it.name, status(it))).collect(),
        Err(error) => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_type("error").set_message(&*visible(&cause(error)));
            vec![("the check could be made", status)]
        }
    };
    let file = visible(&file.to_string_lossy()).into_owned();
    let mut suite = TestSuite::new(&*file);
    suite.add_test_cases(tests.into_iter().map(|(name, status)| {
        let mut case = TestCase::new(&*visible(name), status);
        // Jenkins takes all before the last dot for a package.
        case.set_classname(format!("ludometer.{}", file.replace('.', "_")));
        case
    }));
    let mut report = Report::new("ludometer check");
    report.add_test_suite(suite);
    let xml = report.to_string().expect("writing text to memory cannot fail");
    // Jenkins's schema allows this attribute on each suite, but not on the root, which comes first.
    xml.replacen(r#" skipped="0""#, "", 1)
}

fn section(result: &MatchupResult) -> Section {
    let mut section = Section::new(heading(result));
    tables(&[result], false).into_iter().for_each(|table| section.table(table));
    explain(result, &mut section);
    section
}

/// Adds what is said of the listed matchups, for a report that has their figures in one table.
pub(crate) fn add_notes(section: &mut Section, result: &CheckResult) {
    for matchup in words::listed(result).filter(|it| !words::sentences(it).is_empty()) {
        section.subheading(heading(matchup));
        explain(matchup, section);
    }
}

fn heading(matchup: &MatchupResult) -> Text {
    text![words::name(matchup), ": ", matchup.verdict.to_string()]
}

/// Adds a matchup's sentences to `section`, and the command that shows what changed.
fn explain(matchup: &MatchupResult, section: &mut Section) {
    if let sentences @ [_, ..] = &words::sentences(matchup)[..] {
        section.paragraph(sentences.join(" "));
    }
    if let Some(command) = words::replay(matchup) {
        section.verbatim(command);
    }
}

fn status(result: &MatchupResult) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(match result.verdict {
        Verdict::Pass => return TestCaseStatus::success(),
        Verdict::Inconclusive => NonSuccessKind::Error,
        Verdict::Fail => NonSuccessKind::Failure,
    });
    let shifts = result.differences.iter().filter(|shift| shift.verdict == result.verdict);
    let shifts =
        shifts.map(difference_cells).map(|[metric, _, was, now, difference, tolerance]| {
            format!("{metric} went from {was} to {now}: by {difference}, with {tolerance} allowed.")
        });
    let targets = result.targets.iter().filter(|target| target.verdict == result.verdict);
    let targets = targets
        .map(target_cells)
        .map(|[limit, _, now]| format!("The target is {limit}, and the figure is {now}."));
    let lines = shifts
        .chain(targets)
        .chain(words::sentences(result))
        .chain(words::replay(result).map(str::to_owned));
    let lines = lines.map(|line| visible(&line).into_owned()).collect_vec();
    status.set_type(result.verdict.to_string()).set_message(lines.join(" "));
    status.set_description(lines.join("\n"));
    status
}
