//! What a check made of a folder's games, from the result that its manifest keeps.

use ludometer_sim::study::check::{CheckResult, MatchupResult};
use serde::Serialize;

use super::tables::{DIFFERENCE_COLUMNS, TARGET_COLUMNS, difference_cells, target_cells};
use super::words;
use crate::answers::Listing;
use crate::answers::phrases::left_out;
use crate::text::Unit;

/// The most matchups that get rows.
const MAX_LISTED: usize = 50;

/// What a check made of a folder's games.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    /// The verdict, in sentences.
    pub(crate) answer: Vec<String>,
    /// The result, as it was given.
    #[serde(rename = "ruling")]
    pub(crate) result: CheckResult,
}

impl Checked {
    pub(in crate::answers) fn of(result: &CheckResult) -> Self {
        let answer = [result.answer.clone()].into_iter().chain(words::next_steps(result)).collect();
        Self { answer, result: result.clone() }
    }

    /// The differences from the baseline, and the targets. A table without a row is left out.
    pub(in crate::answers) fn listings(&self) -> Vec<Listing> {
        let rest = left_out(self.result.matchups.len().saturating_sub(MAX_LISTED), "matchup");
        let legend = |start: &str| {
            let level = Unit::Percent.exact(self.result.confidence);
            format!(
                "{start} The intervals hold all together at {level} confidence. {}",
                rest.as_deref().unwrap_or("")
            )
        };
        let listing = |[words, numbers]: [&[&str]; 2],
                       legend: String,
                       rows: fn(&MatchupResult) -> Vec<Vec<String>>| {
            let named = |it: &MatchupResult| {
                rows(it)
                    .into_iter()
                    .map(|row| [vec![words::name(it)], row].concat())
                    .collect::<Vec<_>>()
            };
            let rows = words::worst_first(&self.result).take(MAX_LISTED).flat_map(named).collect();
            Listing { rows, ..Listing::new(&[&["matchup"], words].concat(), numbers, &legend) }
        };
        let differences = legend(&format!(
            "A difference is the figure now less that in {}, in percentage points or in its own unit. \
             A matchup whose games are unchanged passes, however wide its intervals.",
            self.result.baseline
        ));
        let targets =
            legend("A target passes if its whole interval meets it, and fails if none of it does.");
        let listings = [
            listing(DIFFERENCE_COLUMNS, differences, difference_rows),
            listing(TARGET_COLUMNS, targets, |it| {
                it.targets.iter().map(|it| target_cells(it).into()).collect()
            }),
        ];
        listings.into_iter().filter(|listing| !listing.rows.is_empty()).collect()
    }
}

fn difference_rows(result: &MatchupResult) -> Vec<Vec<String>> {
    let strict = ["every move and roll", result.verdict.word(), "-", "-", "-", "-"];
    let is_strict = result.differences.is_empty() && result.targets.is_empty();
    let strict = is_strict.then(|| strict.map(str::to_owned));
    result.differences.iter().map(difference_cells).chain(strict).map(Vec::from).collect()
}
