//! A comparison's charts: the differences in each metric, against its tolerance.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use crate::answers::compare::{Comparison, Difference, ranked};
use crate::chart::{Axis, Chart, Forest, Plot};
use crate::document::Section;
use crate::report::source::Source;
use crate::text::Wording;

/// The metric with the largest effect comes first.
pub(super) fn add(section: &mut Section, source: &Source, comparison: &Comparison) {
    let rows = ranked(&comparison.differences).concat();
    for metric in rows.iter().map(|row| &row.metric).unique() {
        let rows = rows.iter().copied().filter(|row| row.metric == *metric).collect_vec();
        // A rate of something that never happens makes an empty picture.
        if rows.iter().any(|row| row.estimate.is_some() && !row.is_zero_on_both_sides()) {
            add_chart(section, source, metric, &rows);
        }
    }
}

fn add_chart(section: &mut Section, source: &Source, metric: &Metric, rows: &[&Difference]) {
    let Wording { name, change, noun, .. } = Wording::of(metric);
    let tolerance = rows.iter().filter_map(|row| row.tolerance).all_equal_value().ok();
    let forest = Forest {
        axis: Axis::new(format!("Difference from the base ({noun})"), change),
        rows: rows.iter().map(|row| (label(row), row.interval().into())).collect(),
        reference: Some(0.0),
        tolerance,
    };
    let base = source.entries[0].first().label();
    let title = format!("Change in the {name}, against {base}");
    let band = tolerance.map_or("", |_| " One that lies wholly in the band does not matter.");
    let unfinished = match rows.iter().any(|row| row.with_unfinished.is_some()) {
        true => " The dots leave out the unfinished games, and the intervals allow for them.",
        false => "",
    };
    let caption = format!("Differences with their {} intervals.{band}{unfinished}", source.level());
    section.chart(Chart::new(format!("difference {name}"), title, Plot::Forest(forest)), caption);
}

/// A picture may be shown without its caption, so a figure that misleads says so itself.
fn label(row: &Difference) -> String {
    match row.reason {
        Some(_) => format!("Unclear, finished games only: {}", row.name),
        None => row.name.clone(),
    }
}
