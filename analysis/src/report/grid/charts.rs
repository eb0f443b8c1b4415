//! The metrics that are followed across a grid, and their charts.

use ludometer_sim::study::Metric;

use crate::chart::{Axis, Cell, Chart, Curves, HeatMaps, Panel, Plot, Point, Series, Shading};
use crate::report::case::GroupFigures;
use crate::report::{layout, words};
use crate::stats::Estimate;
use crate::text::Wording;

/// The metric that the user chose, or else those that have something to show in `entry`.
pub(super) fn metrics(entry: &GroupFigures) -> Vec<Metric> {
    use Metric::{
        DrawRate, FirstBotScore, FirstMoveAdvantage, Imbalance, MeanTurns, UnfinishedRate,
    };
    if let Some(chosen) = &entry.group.metric {
        return vec![chosen.clone()];
    }
    let shows = |metric: &Metric| {
        let is_rate = matches!(metric, DrawRate | UnfinishedRate);
        let mut sampled = entry.cases.iter().filter_map(|case| case.point(metric).sampled);
        sampled.any(|it| !is_rate || it.estimate > 0.0)
    };
    // Among three seats or more, the first may have its share while others do not.
    let imbalance = entry.cases.iter().any(|case| case.seats() > 2).then_some(Imbalance);
    let rest = [FirstMoveAdvantage, MeanTurns, DrawRate, UnfinishedRate];
    [FirstBotScore].into_iter().chain(imbalance).chain(rest).filter(shows).collect()
}

pub(super) fn axis(metric: &Metric) -> Axis {
    let wording = Wording::of(metric);
    match metric {
        Metric::FirstMoveAdvantage => words::advantage_axis(),
        Metric::Imbalance => Axis::new("Imbalance (% points)", wording.level),
        Metric::MeanTurns | Metric::Turns(_) => {
            Axis::new(format!("{} (turns)", wording.heading()), wording.level)
        }
        _ => Axis::new(wording.heading(), wording.level),
    }
}

/// The value at which neither side is favoured.
fn even(entry: &GroupFigures, metric: &Metric) -> Option<f64> {
    match metric {
        Metric::FirstBotScore => Some(1.0 / entry.first().seats() as f64),
        Metric::FirstMoveAdvantage => Some(0.0),
        _ => None,
    }
}

/// A curve for one axis, and heat maps for more.
pub(super) fn sampled(entry: &GroupFigures, metric: &Metric) -> Chart {
    let (point, topic) =
        (|index: usize| entry.cases[index].point(metric), Wording::of(metric).heading());
    if entry.axes().len() > 1 {
        return heat_maps(entry, metric, &topic, point);
    }
    let (x, points) = layout::curve(entry, point);
    let panels = Panel::only(vec![Series { label: String::new(), points }]);
    let (y, reference) = (axis(metric), even(entry, metric));
    titled(entry, &topic, Plot::Curves(Curves { x, y, reference, exact_label: "Exact", panels }))
}

/// Heat maps of the exact values, which a map of estimates has no room to mark.
pub(super) fn exact(entry: &GroupFigures, metric: &Metric) -> Option<Chart> {
    let exact = |index: usize| entry.cases[index].point(metric).exact;
    let point = |index| Point {
        sampled: exact(index).map(|it| Estimate::around(it, 0.0)),
        exact: exact(index),
    };
    let is_known = (0..entry.cases.len()).any(|index| exact(index).is_some());
    let topic = format!("Exact {}", Wording::of(metric).name);
    (is_known && entry.axes().len() > 1).then(|| heat_maps(entry, metric, &topic, point))
}

fn heat_maps(
    entry: &GroupFigures,
    metric: &Metric,
    topic: &str,
    point: impl Fn(usize) -> Point,
) -> Chart {
    let layout::Maps { x, y, panels } =
        layout::maps(entry, |index| Cell { point: point(index), ..Cell::default() });
    let shading = even(entry, metric).map_or(Shading::Sequential, Shading::Diverging);
    let maps = HeatMaps { x, y, value: axis(metric), shading, mark_label: String::new(), panels };
    titled(entry, topic, Plot::HeatMaps(maps))
}

fn titled(entry: &GroupFigures, topic: &str, plot: Plot) -> Chart {
    let label = words::short(&entry.group.label);
    let played = words::played_by(entry);
    Chart::new(format!("{topic} {label}"), format!("{topic}: {label}{played}"), plot)
}
