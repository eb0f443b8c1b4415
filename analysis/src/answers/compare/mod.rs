//! `compare`: how each variant differs from the first, game for game.

mod difference;
mod evidence;
mod question;
mod sums;
mod words;

use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Study};
use serde::Serialize;

pub(crate) use difference::{Difference, Verdict};
pub(super) use question::Pairing;
pub use question::{check, question};
pub(super) use sums::PairedSums;
pub(crate) use sums::is_paired;
pub(super) use words::add_table;
pub(crate) use words::ranked;

use crate::figures::Figures;
use crate::stats::{Bounds, Confidence, holm};
use crate::tables;
use crate::text::counted;
use evidence::Evidence;

/// How each variant differs from the first.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Comparison {
    /// The answer, in sentences.
    pub(crate) answer: Vec<String>,
    /// A row for each other variant and each metric that it has in common with the base.
    pub(crate) differences: Vec<Difference>,
    /// What was left out, and why.
    #[serde(skip)]
    pub(crate) caveats: Vec<String>,
}

impl Comparison {
    pub(super) fn of(folder: &Folder, figures: &[Figures]) -> Result<Self> {
        let (study, cases) = (folder.study(), folder.study().cases());
        let pairings = cases[1..]
            .iter()
            .map(|other| Pairing::new(study, &cases[0], other).with_figures(figures));
        let mut sums = pairings.map(|pairing| (PairedSums::new(&pairing), pairing)).collect_vec();
        let sets = sums.iter().map(|(_, it)| it.cases.iter().cloned().flatten().collect());
        tables::for_each_window(folder, &sets.collect_vec(), |set, window| {
            sums[set].0.add(window.split_at(cases[0].len()).into());
        })?;
        Ok(Self::judge(study, &sums))
    }

    /// Gives the verdicts, from the sums of each case but the first.
    pub(super) fn judge(study: &Study, sums: &[(PairedSums, Pairing<'_>)]) -> Self {
        let confidence = Confidence::new(study.confidence);
        let rows = sums.iter().flat_map(|(sums, pairing)| {
            pairing.metrics().into_iter().map(move |metric| Difference::open(pairing, metric, sums))
        });
        // The rows that every comparison has come first, so that programs find them in one place.
        let mut rows =
            rows.sorted_by_key(|(row, _)| !Metric::BASIC.contains(&row.metric)).collect_vec();

        let tested = rows.iter_mut().filter_map(|(row, evidence)| Some((row, evidence.as_ref()?)));
        // The items are a family of their own, so that a large deck weakens no other verdict.
        let (items, tested): (Vec<_>, Vec<_>) = tested.partition(|(row, _)| row.is_unasked_item);
        let family = items.len();
        items.into_iter().for_each(|(row, it)| row.decide(it, None, confidence, family));
        let tested = tested.into_iter().map(|(row, it)| (row, it, it.p_value(confidence)));
        let tested = tested.collect_vec();
        let adjusted = holm(&tested.iter().map(|(.., p)| p.unwrap_or(1.0)).collect_vec());
        for ((row, evidence, p), &adjusted_p) in tested.into_iter().zip(&adjusted) {
            row.decide(evidence, p.map(|_| adjusted_p), confidence, adjusted.len());
        }
        let differences = rows.into_iter().map(|(row, _)| row).collect_vec();
        let answer = words::sentences(study, sums[0].1.labels()[0], &differences);
        Self { answer, differences, caveats: sums.iter().flat_map(|(_, it)| caveats(it)).collect() }
    }
}

/// Where a paired `metric` of the second of two `cases` lies above the first's, game for game, and
/// whatever becomes of the unfinished games. `None` unless both have that figure.
pub(crate) fn paired_gap(
    folder: &Folder,
    cases: [Range<usize>; 2],
    metric: &Metric,
    confidence: Confidence,
) -> Result<Option<Bounds>> {
    let sides = cases.each_ref().map(|it| folder.study().matchups[it.start].sides());
    let mut sums = PairedSums::of([metric.clone(), Metric::UnfinishedRate].into_iter(), sides);
    tables::for_each_window(folder, &[cases.iter().cloned().flatten().collect()], |_, window| {
        sums.add(window.split_at(cases[0].len()).into());
    })?;
    let evidence = Evidence::paired(metric, &sums, sides);
    Ok(evidence.and_then(|(_, it)| Some(it.shift(confidence)?.range())))
}

fn caveats(pairing: &Pairing<'_>) -> impl Iterator<Item = String> {
    let [own_sides, other_sides] = pairing.sides();
    let left_out = pairing.obstacle(&Metric::Scores).map(|why| {
        let figures = match own_sides.count() == other_sides.count() {
            true => "the seats' scores are",
            false if own_sides.is_single() || other_sides.is_single() => {
                "the win rate and the first-move advantage are"
            }
            false => "the first-move advantage is",
        };
        format!("{figures} not compared, since {why}; that takes the same sides in both")
    });
    let is_lopsided = pairing.seen[0].has_points != pairing.seen[1].has_points;
    let pointless = is_lopsided.then(|| {
        let label = pairing.labels()[usize::from(pairing.seen[0].has_points)];
        format!("the points are not compared, since no game of {label} gave any")
    });
    let [own, others] = pairing.cases.each_ref().map(|it| pairing.study.matchups[it.start].games);
    let uneven = (own != others).then(|| {
        format!(
            "{} and the base have different numbers of games, so only the first {} are paired; \
             give --games to even them out",
            pairing.labels()[1],
            counted(own.min(others), "game"),
        )
    });
    left_out.into_iter().chain(pointless).chain(uneven)
}
