//! What `check` prints.

use ludometer_analysis::answers::check::words;
use ludometer_analysis::text::visible;
use ludometer_sim::study::check::{CheckResult, MatchupResult};

use super::{Table, wrapped};

/// The verdict, then each matchup that changed, then what to do, and last any folder `out`.
pub(crate) fn check(result: &CheckResult, out: Option<&str>) -> String {
    let mut parts = vec![wrapped(&result.answer, "")];
    parts.extend(words::changed(result).map(finding));
    let closing = words::closing(result);
    if !closing.is_empty() {
        parts.push(closing.iter().map(|sentence| wrapped(sentence, "")).collect());
    }
    parts.extend(out.map(|out| format!("Results: {}\n", visible(out))));
    parts.join("\n")
}

fn finding(finding: &MatchupResult) -> String {
    let mut body = String::new();
    if !finding.differences.is_empty() {
        let mut table = Table::new(&words::WORDS, &words::NUMBERS);
        finding.differences.iter().for_each(|shift| table.row(words::cells(shift)));
        body += &table.to_string();
    }
    body.extend(words::sentences(finding).iter().map(|sentence| wrapped(sentence, "")));
    // Never wrapped, so that it can be pasted.
    body.extend(finding.change.iter().map(|change| format!("  {}\n", visible(&change.replay))));
    let (name, verdict) = (visible(&finding.name), finding.verdict.word());
    format!("{name}: {verdict}\n{}", textwrap::indent(&body, "  "))
}
