//! The metrics that are followed across a grid, and their charts.

use ludometer_sim::study::Metric;

use crate::chart::{Axis, Cell, Chart, Curves, HeatMaps, Panel, Plot, Point, Series, Shading};
use crate::report::case::GroupFigures;
use crate::report::terms::Measure;
use crate::report::{layout, words};
use crate::stats::Estimate;

/// The metric that the user chose, or else those that have something to show in `entry`.
pub(super) fn measures(entry: &GroupFigures) -> Vec<Measure> {
    use Metric::{DrawRate, FirstBotScore, UnfinishedRate};
    let all = entry.figures();
    let measure = |metric| Measure::new(metric, &all);
    if let Some(chosen) = &entry.group.metric {
        return vec![measure(chosen.clone())];
    }
    let shows = |measure: &Measure| {
        let is_rate = matches!(measure.metric, DrawRate | UnfinishedRate);
        let mut sampled = entry.cases.iter().filter_map(|case| case.measured(measure).sampled);
        sampled.any(|it| !is_rate || it.estimate > 0.0)
    };
    let rates = [DrawRate, UnfinishedRate].map(measure);
    [measure(FirstBotScore)]
        .into_iter()
        .chain(Measure::usual(&all))
        .chain(rates)
        .filter(shows)
        .collect()
}

/// The value at which neither side is favoured.
fn even(entry: &GroupFigures, measure: &Measure) -> Option<f64> {
    match measure.metric {
        Metric::FirstBotScore => {
            Some(entry.cases.iter().find(|it| it.has_rivals())?.sides().fair_share())
        }
        Metric::FirstMoveAdvantage => Some(0.0),
        _ => None,
    }
}

/// A curve for one axis, and heat maps for more.
pub(super) fn sampled(entry: &GroupFigures, measure: &Measure) -> Chart {
    let (point, topic) =
        (|index: usize| entry.cases[index].measured(measure), measure.wording.heading());
    if entry.axes().len() > 1 {
        return heat_maps(entry, measure, &topic, point);
    }
    let (x, points) = layout::curve(entry, point);
    let panels = Panel::only(vec![Series { label: String::new(), points }]);
    let (y, reference) = (Axis::of(&measure.wording), even(entry, measure));
    titled(entry, &topic, Plot::Curves(Curves { x, y, reference, exact_label: "Exact", panels }))
}

/// Heat maps of the exact values, which a map of estimates has no room to mark.
pub(super) fn exact(entry: &GroupFigures, measure: &Measure) -> Option<Chart> {
    let exact = |index: usize| entry.cases[index].measured(measure).exact;
    let point = |index| Point {
        sampled: exact(index).map(|it| Estimate::around(it, 0.0)),
        exact: exact(index),
    };
    let is_known = (0..entry.cases.len()).any(|index| exact(index).is_some());
    let topic = format!("Exact {}", measure.wording.name);
    (is_known && entry.axes().len() > 1).then(|| heat_maps(entry, measure, &topic, point))
}

fn heat_maps(
    entry: &GroupFigures,
    measure: &Measure,
    topic: &str,
    point: impl Fn(usize) -> Point,
) -> Chart {
    let layout::Maps { x, y, panels } =
        layout::maps(entry, |index| Cell { point: point(index), ..Cell::default() });
    let shading = even(entry, measure).map_or(Shading::Sequential, Shading::Diverging);
    let maps = HeatMaps {
        x,
        y,
        value: Axis::of(&measure.wording),
        shading,
        mark_label: String::new(),
        panels,
    };
    titled(entry, topic, Plot::HeatMaps(maps))
}

fn titled(entry: &GroupFigures, topic: &str, plot: Plot) -> Chart {
    let label = words::short(&entry.group.label);
    let played = words::played_by(entry);
    Chart::new(format!("{topic} {label}"), format!("{topic}: {label}{played}"), plot)
}
