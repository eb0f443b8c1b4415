//! A check's charts, of each difference against its tolerance, and its notes on what changed.

use itertools::Itertools;
use ludometer_sim::study::Metric;
use ludometer_sim::study::check::{CheckResult, MetricResult};

use crate::answers::check::{explain, heading, words};
use crate::chart::{Axis, Chart, Forest, Plot, Point};
use crate::document::Section;
use crate::text::{Unit, Wording, counted};

const MAX_CHARTS: usize = 12;

pub(super) fn add(section: &mut Section, result: &CheckResult) {
    // A chart has one band, so each tolerance gets its own. The worst verdicts' come first.
    let differences = result.matchups.iter().flat_map(|matchup| &matchup.differences);
    let differences = differences.filter(|it| it.difference.is_some());
    let differences = differences.sorted_by_key(|it| std::cmp::Reverse(it.verdict));
    let mut kinds = differences.unique_by(|it| (&it.metric, it.tolerance.to_bits()));
    for kind in kinds.by_ref().take(MAX_CHARTS) {
        add_chart(section, result, &kind.metric, kind.tolerance);
    }
    if let rest @ 1.. = kinds.count() {
        section.paragraph(format!("There is no chart for {}.", counted(rest as u64, "tolerance")));
    }
    for matchup in words::listed(result).filter(|it| !words::sentences(it).is_empty()) {
        section.subheading(heading(matchup));
        explain(matchup, section);
    }
}

fn add_chart(section: &mut Section, result: &CheckResult, metric: &Metric, tolerance: f64) {
    let Wording { name, change, noun, .. } = Wording::of(metric);
    let is_shown = |it: &&MetricResult| (&it.metric, it.tolerance) == (metric, tolerance);
    let rows = result.matchups.iter().filter_map(|matchup| {
        let shown = matchup.differences.iter().find(is_shown)?;
        Some((&matchup.name, shown.difference?, shown.exact.map(|it| it.now - it.baseline)))
    });
    let rows = rows.sorted_by(|(_, a, _), (_, b, _)| b.estimate.total_cmp(&a.estimate));
    let forest = Forest {
        axis: Axis::new(format!("Difference from the baseline ({noun})"), change),
        rows: rows
            .map(|(name, it, exact)| (name.clone(), Point { sampled: Some(it), exact }))
            .collect(),
        reference: Some(0.0),
        tolerance: Some(tolerance),
    };
    let title = format!("Change in the {name} since the baseline");
    let caption = format!(
        "The band is the tolerance. An interval passes wholly within it, and fails wholly outside. \
         All hold together at {} confidence. Where an exact value is marked, it decides.",
        Unit::Percent.exact(result.confidence)
    );
    section.chart(Chart::new(format!("check {name}"), title, Plot::Forest(forest)), caption);
}
