//! A comparison's charts: the differences in each metric, against its tolerance.

use itertools::Itertools;
use ludometer_sim::study::Metric;

use crate::answers::compare::{Comparison, Difference};
use crate::chart::{Axis, Chart, Forest, Plot};
use crate::report::source::Source;
use crate::text::Wording;

pub(super) fn charts(source: &Source, comparison: &Comparison) -> Vec<(Chart, String)> {
    let chart = |metric| {
        let rows = comparison.differences.iter().filter(|row| row.metric == metric).collect_vec();
        // A rate of something that never happens makes an empty picture.
        let happens = |row: &&Difference| {
            [row.base_value, row.other_value].into_iter().flatten().any(|value| value != 0.0)
        };
        rows.iter().any(happens).then(|| chart(source, &metric, &rows))
    };
    Metric::BASIC.into_iter().filter_map(chart).collect()
}

fn chart(source: &Source, metric: &Metric, rows: &[&Difference]) -> (Chart, String) {
    let Wording { name, change, noun, .. } = Wording::of(metric);
    let tolerance = rows.iter().filter_map(|row| row.tolerance).all_equal_value().ok();
    let forest = Forest {
        axis: Axis::new(format!("Difference from the base ({noun})"), change),
        rows: rows.iter().map(|row| (row.name.clone(), row.interval().into())).collect(),
        reference: Some(0.0),
        tolerance,
    };
    let base = source.entries[0].first().label();
    let title = format!("Change in the {name}, against {base}");
    let band = tolerance.map_or("", |_| " One that lies wholly in the band does not matter.");
    let caption = format!("Paired differences with their {} intervals.{band}", source.level());
    (Chart::new(format!("difference {name}"), title, Plot::Forest(forest)), caption)
}
