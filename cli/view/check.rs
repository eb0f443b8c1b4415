//! What `check` prints.

use ludometer_analysis::answers::check::{self, words};
use ludometer_analysis::text::visible;
use ludometer_sim::study::check::{CheckResult, MatchupResult};

use super::{TextTable, wrapped};

/// The verdict, then each matchup that changed or has targets, then what to do, and last any folder.
pub(crate) fn check(result: &CheckResult, out: Option<&str>) -> String {
    words::summary(result, |listed, closing| {
        let mut parts = vec![wrapped(&result.answer, "")];
        parts.extend(listed.iter().map(|matchup| finding(matchup)));
        if !closing.is_empty() {
            parts.push(closing.iter().map(|sentence| wrapped(sentence, "")).collect());
        }
        parts.extend(out.map(|out| format!("Results: {}\n", visible(out))));
        parts.join("\n")
    })
}

fn finding(finding: &MatchupResult) -> String {
    let (name, verdict) = (words::name(finding), finding.verdict.word());
    let mut text = wrapped(&format!("{name}: {verdict}"), "  ");
    text.extend(check::tables(finding).map(|it| TextTable::from(it).indented("  ").to_string()));
    text.extend(words::sentences(finding).iter().map(|it| wrapped(&format!("  {it}"), "  ")));
    // Never wrapped, so that it can be pasted.
    text.extend(words::replay(finding).map(|command| format!("    {}\n", visible(command))));
    text
}
