//! The charts of a comparison and of a check: the differences in each metric, against its tolerance.

use std::cmp::Reverse;

use itertools::Itertools;
use ludometer_sim::study::Metric;
use ludometer_sim::study::check::CheckResult;

use crate::answers::check::add_notes;
use crate::answers::compare::{Comparison, Difference, ranked};
use crate::chart::{Axis, Chart, Forest, Plot, Point};
use crate::document::Section;
use crate::report::source::Source;
use crate::text::{Unit, Wording, left_out};

/// The most charts of a check.
const MAX_CHARTS: usize = 12;

/// The chart of some changes in `metric` against a `base`. Its files' names start with `kind`.
fn chart(
    kind: &str,
    metric: &Metric,
    base: &str,
    rows: Vec<(String, Point)>,
    tolerance: Option<f64>,
) -> Chart {
    let Wording { name, change, noun, .. } = Wording::of(metric);
    let axis = Axis::new(format!("Difference ({noun})"), change);
    let plot = Plot::Forest(Forest { axis, rows, reference: Some(0.0), tolerance, verdicts: None });
    Chart::new(format!("{kind} {name}"), format!("Change in the {name}, against {base}"), plot)
}

/// The metric with the largest effect comes first.
pub(super) fn of_comparison(section: &mut Section, source: &Source, comparison: &Comparison) {
    let (all, base) = (ranked(&comparison.differences).concat(), source.entries[0].first().label());
    // A picture may be shown without its caption, so a figure that misleads says so itself.
    let row = |it: &&Difference| {
        let proviso = it.reason.as_ref().map_or("", |_| "Unclear, finished games only: ");
        (format!("{proviso}{}", it.name), it.interval().into())
    };
    // A rate of something that never happens makes an empty picture.
    let shown = all.iter().filter(|it| it.estimate.is_some() && !it.is_zero_on_both_sides());
    for metric in shown.map(|it| &it.metric).unique() {
        let rows = all.iter().filter(|it| it.metric == *metric);
        let tolerance = rows.clone().filter_map(|it| it.tolerance).all_equal_value().ok();
        let band = tolerance.map_or("", |_| " One that lies wholly in the band does not matter.");
        let unfinished = rows.clone().find_map(|it| it.with_unfinished).map_or(
            "",
            |_| " The dots leave out the unfinished games, and the intervals allow for them.",
        );
        let caption =
            format!("Differences with their {} intervals.{band}{unfinished}", source.level());
        section
            .chart(chart("difference", metric, base, rows.map(row).collect(), tolerance), caption);
    }
}

/// A chart has one band, so each tolerance gets its own. The worst verdicts' come first.
pub(super) fn of_check(section: &mut Section, result: &CheckResult) {
    let all = result.matchups.iter().flat_map(|of| of.differences.iter().map(|it| (&of.name, it)));
    let all = all.filter_map(|(name, it)| Some((name, it, it.difference?)));
    let all = all.sorted_by(|a, b| b.2.estimate.total_cmp(&a.2.estimate)).collect_vec();
    let kinds = all.iter().map(|it| it.1).sorted_by_key(|it| (Reverse(it.verdict), &it.metric));
    let mut kinds = kinds.unique_by(|it| (&it.metric, it.tolerance.to_bits()));
    let caption = format!(
        "The band is the tolerance. An interval passes wholly within it, and fails wholly outside. \
         All hold together at {} confidence. Where an exact value is marked, it decides.",
        Unit::Percent.exact(result.confidence)
    );
    for kind in kinds.by_ref().take(MAX_CHARTS) {
        let rows =
            all.iter().filter(|it| it.1.metric == kind.metric && it.1.tolerance == kind.tolerance);
        let rows = rows.map(|&(name, it, sampled)| {
            let exact = it.exact.map(|it| it.now - it.baseline);
            (name.clone(), Point { sampled: Some(sampled), exact })
        });
        section.chart(
            chart("check", &kind.metric, "the baseline", rows.collect(), Some(kind.tolerance)),
            &caption,
        );
    }
    section.paragraph(left_out(kinds.count(), "tolerance", "summary.json"));
    add_notes(section, result);
}
