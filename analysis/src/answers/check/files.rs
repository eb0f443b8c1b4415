//! A check's result for a CI system. Neither form holds a date or a time, so equal results give equal bytes.

use itertools::Itertools;
use ludometer_sim::study::check::{CheckResult, MatchupResult, Verdict};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::words;
use crate::document::{Document, Section, Table, Text, code, strong, text};
use crate::text::visible;

/// A summary in Markdown, fit for a pull request.
pub fn markdown(result: &CheckResult) -> String {
    let mut sections = words::changed(result).map(section).collect_vec();
    let closing = words::closing(result);
    if !closing.is_empty() {
        let mut notes = Section::new("Notes");
        notes.list(closing);
        sections.push(notes);
    }
    let title = text!["Balance check of ", code(&result.file)];
    Document { title, subtitle: strong(&result.answer), sections }.markdown()
}

/// JUnit XML with a test for each matchup. An inconclusive one is an error, not a failure.
pub fn junit(result: &CheckResult) -> String {
    let name = visible(&result.file);
    let mut suite = TestSuite::new(&*name);
    suite.add_test_cases(result.matchups.iter().map(|result| {
        let mut case = TestCase::new(&*visible(&result.name), status(result));
        case.set_classname(&*name);
        case
    }));
    let mut report = Report::new("ludometer check");
    report.add_test_suite(suite);
    report.to_string().expect("writing text to memory cannot fail")
}

fn section(result: &MatchupResult) -> Section {
    let mut section = Section::new(heading(result));
    let mut table = Table::new(&words::WORDS, &words::NUMBERS);
    result.differences.iter().for_each(|shift| table.row(words::cells(shift)));
    section.table(table);
    explain(result, &mut section);
    section
}

pub(crate) fn heading(matchup: &MatchupResult) -> Text {
    text![&matchup.name, ": ", matchup.verdict.word()]
}

/// Adds a matchup's sentences to `section`, and the command that shows what changed.
pub(crate) fn explain(matchup: &MatchupResult, section: &mut Section) {
    section.paragraph(words::sentences(matchup).join(" "));
    if let Some(change) = &matchup.change {
        section.command(shlex::split(&change.replay).unwrap_or_default());
    }
}

fn status(result: &MatchupResult) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(match result.verdict {
        Verdict::Pass => return TestCaseStatus::success(),
        Verdict::Inconclusive => NonSuccessKind::Error,
        Verdict::Fail => NonSuccessKind::Failure,
    });
    let shifts = result.differences.iter().filter(|shift| shift.verdict == result.verdict);
    let shifts = shifts.map(words::cells).map(|[metric, _, was, now, difference, tolerance]| {
        format!("{metric} went from {was} to {now}: by {difference}, with {tolerance} allowed.")
    });
    let replay = result.change.iter().map(|change| change.replay.clone());
    let lines = shifts.chain(words::sentences(result)).chain(replay);
    let lines = lines.map(|line| visible(&line).into_owned()).collect_vec();
    status.set_type(result.verdict.word()).set_message(lines.join(" "));
    status.set_description(lines.join("\n"));
    status
}
