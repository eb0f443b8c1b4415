//! What a check made of a folder's games, from the result that its manifest keeps.

use ludometer_sim::study::check::{CheckResult, MatchupResult};
use serde::Serialize;

use super::words;
use crate::answers::Listing;
use crate::answers::phrases::left_out;
use crate::text::Unit;

/// The most matchups that get rows.
const MAX_LISTED: usize = 50;

/// What a check made of a folder's games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The verdict, in sentences.
    pub answer: Vec<String>,
    /// The result, as it was given.
    #[serde(rename = "ruling")]
    pub result: CheckResult,
}

impl Checked {
    pub(in crate::answers) fn of(result: &CheckResult) -> Self {
        let answer = [result.answer.clone()].into_iter().chain(words::next_steps(result)).collect();
        Self { answer, result: result.clone() }
    }

    pub(in crate::answers) fn listing(&self) -> Listing {
        let mut results = words::worst_first(&self.result);
        let rows = results.by_ref().take(MAX_LISTED).flat_map(rows).collect();
        let legend = format!(
            "A difference is the figure now less that in {}, in percentage points or turns. The \
             intervals hold all together at {} confidence. A matchup whose games are unchanged \
             passes, however wide they are. {}",
            self.result.baseline,
            Unit::Percent.exact(self.result.confidence),
            left_out(results.count(), "matchup").unwrap_or_default(),
        );
        let words = [&["matchup"], &words::WORDS[..]].concat();
        Listing { rows, ..Listing::new(&words, &words::NUMBERS, &legend) }
    }
}

fn rows(result: &MatchupResult) -> Vec<Vec<String>> {
    let strict = ["every move and roll", result.verdict.word(), "-", "-", "-", "-"];
    let strict = result.differences.is_empty().then(|| strict.map(str::to_owned));
    let rows = result.differences.iter().map(words::cells).chain(strict);
    rows.map(|cells| [result.name.clone()].into_iter().chain(cells).collect()).collect()
}
