//! The first seat's score after each opening move.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::seating::Seating;
use crate::chart::{Forest, Plot};
use crate::document::{Section, Text, code, text};
use crate::report::words;
use crate::stats::{Estimate, Totals};
use crate::text::Unit;

pub(super) fn add(
    section: &mut Section,
    seating: &Seating,
    openings: Option<&BTreeMap<String, Totals>>,
) {
    let source = seating.source;
    let scored = openings.into_iter().flatten();
    let scored =
        scored.filter_map(|(name, totals)| Some((name, totals.score(0, source.confidence)?)));
    let scored = scored.sorted_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate)).collect_vec();
    let Some(overall) = seating.figures.scores[0].filter(|_| seating.case.seats() > 1) else {
        return;
    };
    let [best, .., worst] = scored[..] else { return };

    section.subheading(seating.heading("Opening moves"));
    let after = |(name, score): (&String, Estimate)| {
        text![words::figure(Unit::Percent, Some(score)), " after ", code(words::short(name))]
    };
    let scores: Vec<Estimate> = scored.iter().map(|&(_, score)| score).collect();
    let sentence = if source.differ(&scores) {
        text!["The first move matters: seat 1 scores from ", after(worst), " to ", after(best), "."]
    } else {
        "The sample cannot tell the first moves apart.".into()
    };
    section.paragraph(sentence);

    let rows = scored.iter().map(|&(name, score)| (name.clone(), Some(score).into())).collect();
    let (axis, reference) = (words::first_score_axis(), Some(overall.estimate));
    let notation = source.title(seating.case).and_then(|spec| spec.notation);
    let notation = notation.map(|it| Text::ticked(&format!(" Notation: {it}"))).unwrap_or_default();
    section.chart(
        seating.chart(
            "Opening moves",
            Plot::Forest(Forest { axis, rows, reference, tolerance: None }),
        ),
        text!["The line marks seat 1's score over all openings.", notation],
    );
}
