//! `check`: the ruling that a folder's manifest keeps, since the baseline is not in the folder.

use ludometer_sim::store::Folder;
use ludometer_sim::{Error, Result};
use serde::{Deserialize, Serialize};

use super::{Listing, left_out};
use crate::format::Unit;
use crate::gate::{Finding, Ruling, Shift};

/// The most matchups that get rows.
const MAX_LISTED: usize = 50;

/// What a check made of a folder's games.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The verdict, in sentences.
    pub answer: Vec<String>,
    /// The ruling, as it was given.
    pub ruling: Ruling,
}

impl Checked {
    pub(super) fn of(folder: &Folder, stored: &serde_json::Value) -> Result<Self> {
        let ruling = Ruling::deserialize(stored).map_err(|cause| {
            Error::Storage(format!(
                "the ruling in the manifest of {} is damaged: {cause}; run the check again",
                folder.path().display()
            ))
        })?;
        let answer = [ruling.answer.clone()].into_iter().chain(ruling.next_steps()).collect();
        Ok(Self { answer, ruling })
    }

    pub(super) fn listing(&self) -> Listing {
        let mut findings = self.ruling.worst_first();
        let rows = findings.by_ref().take(MAX_LISTED).flat_map(rows).collect();
        let legend = format!(
            "A difference is the figure now less that in {}, in percentage points or turns. The \
             intervals hold all together at {} confidence. A matchup whose games are unchanged \
             passes, however wide they are. {}",
            self.ruling.baseline,
            Unit::Percent.exact(self.ruling.confidence),
            left_out(findings.count(), "matchup").unwrap_or_default(),
        );
        let words = [&["matchup"], &Shift::WORDS[..]].concat();
        Listing { rows, ..Listing::new(&words, &Shift::NUMBERS, &legend) }
    }
}

fn rows(finding: &Finding) -> Vec<Vec<String>> {
    let strict = ["every move and roll", finding.verdict.word(), "-", "-", "-", "-"];
    let strict = finding.differences.is_empty().then(|| strict.map(str::to_owned));
    let rows = finding.differences.iter().map(Shift::cells).chain(strict);
    rows.map(|cells| [finding.name.clone()].into_iter().chain(cells).collect()).collect()
}
