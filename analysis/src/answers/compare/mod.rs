//! `compare`: how each variant differs from the first, game for game.

mod difference;
mod question;
mod sums;
mod words;

use std::ops::Range;

use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Study, Tolerances};
use serde::Serialize;

pub use difference::{Difference, Verdict};
pub use question::{check, question};
pub(super) use sums::PairedSums;

use super::Listing;
use crate::stats::{Confidence, holm};
use crate::tables;
use crate::text::counted;
use question::{different_seats, label};

/// How each variant differs from the first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The answer, in sentences.
    pub answer: Vec<String>,
    /// A row for each other variant and each metric that it has in common with the base.
    pub differences: Vec<Difference>,
    /// What was left out, and why.
    #[serde(skip)]
    pub(crate) caveats: Vec<String>,
}

impl Comparison {
    pub(super) fn of(folder: &Folder, tolerances: &Tolerances) -> Result<Self> {
        let (study, cases) = (folder.study(), folder.study().cases());
        let (base, others) = (&cases[0], &cases[1..]);
        let sets: Vec<Vec<usize>> =
            others.iter().map(|other| base.clone().chain(other.clone()).collect()).collect();
        let seats = |case: &Range<usize>| study.matchups[case.start].bots.len();
        let mut sums: Vec<PairedSums> =
            others.iter().map(|other| PairedSums::new(seats(base), seats(other))).collect();
        tables::for_each_window(folder, &sets, |set, window| {
            let (base, other) = window.split_at(base.len());
            sums[set].add(base, other);
        })?;
        Ok(Self::judge(study, tolerances, &sums))
    }

    /// Gives the verdicts, from the sums of each case but the first.
    pub(super) fn judge(study: &Study, tolerances: &Tolerances, sums: &[PairedSums]) -> Self {
        let (cases, confidence) = (study.cases(), Confidence::new(study.confidence));
        let (base, mut rows, mut caveats) = (&cases[0], Vec::new(), Vec::new());
        for (other, sums) in cases[1..].iter().zip(sums) {
            let left_out = different_seats(study, base, other);
            let own = &study.groups[study.matchups[other.start].group].tolerances;
            for metric in Metric::BASIC {
                if metric != Metric::FirstMoveAdvantage || left_out.is_none() {
                    let given = tolerances.get(&metric).or(own.get(&metric));
                    rows.push(Difference::open(study, other, &metric, sums, given.copied()));
                }
            }
            caveats.extend(left_out.map(|why| {
                format!(
                    "the first-move advantage is not compared, since {why}; that takes the same \
                     number of seats, two or more"
                )
            }));
            let [own, others] = [base, other].map(|case| study.matchups[case.start].games);
            caveats.extend((own != others).then(|| {
                format!(
                    "{} and the base have different numbers of games, so only the first {} are \
                     paired; give --games to even them out",
                    label(study, other),
                    counted(own.min(others), "game"),
                )
            }));
        }

        let mut tested: Vec<_> =
            rows.iter_mut().filter_map(|(row, sample)| Some((row, (*sample)?))).collect();
        let p_values: Vec<f64> = tested.iter().map(|(_, it)| it.p_value(confidence)).collect();
        for ((row, sample), p) in tested.iter_mut().zip(holm(&p_values)) {
            row.decide(*sample, p, confidence);
        }
        let differences: Vec<_> = rows.into_iter().map(|(row, _)| row).collect();
        let answer = words::sentences(study, label(study, base), &differences);
        Self { answer, differences, caveats }
    }

    pub(super) fn listing(&self, level: &str) -> Listing {
        words::listing(&self.differences, level)
    }
}
