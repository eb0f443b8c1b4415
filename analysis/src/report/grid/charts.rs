//! The metrics that are followed across a grid, and their charts.

use ludometer_sim::study::Metric;

use crate::chart::{Axis, Chart, Plot, Point};
use crate::report::case::GroupFigures;
use crate::report::terms::Measure;
use crate::report::{layout, words};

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

/// A curve for one axis, and heat maps for more, of what `point` makes of each cell's figure.
pub(super) fn chart(
    entry: &GroupFigures,
    measure: &Measure,
    topic: &str,
    point: fn(Point) -> Point,
) -> Chart {
    let cell = |index: usize| point(entry.cases[index].measured(measure)).into();
    let grid = layout::grid(entry, Axis::of(&measure.wording), even(entry, measure), cell);
    let (label, played) = (words::short(&entry.group.label), words::played_by(entry));
    Chart::new(format!("{topic} {label}"), format!("{topic}: {label}{played}"), Plot::Grid(grid))
}
