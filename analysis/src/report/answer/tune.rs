//! A search's chart: how fair the candidates within the limits are.

use crate::answers::tune::{Candidate, Tuning, imbalance_meaning, short_name};
use crate::chart::{Axis, Chart, Forest, Plot, Point};
use crate::report::source::Source;
use crate::text::Unit;

/// The most candidates that are drawn.
const MAX_ROWS: usize = 20;

pub(super) fn charts(source: &Source, tuning: &Tuning) -> Vec<(Chart, String)> {
    let qualified = tuning.ranked().filter(|candidate| candidate.qualifies());
    let row = |it: &Candidate| {
        (
            short_name(source.study, it.matchup),
            Point { sampled: it.imbalance, exact: it.exact_imbalance },
        )
    };
    let rows: Vec<_> =
        tuning.confirmation.iter().chain(qualified.take(MAX_ROWS)).map(row).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let axis = Axis::new("Imbalance (percentage points)", Unit::Distance);
    let forest = Forest { axis, rows, reference: Some(0.0), tolerance: None };
    let caption = format!(
        "The {}, with {} intervals. The search flatters its winner, so trust the games on the fresh \
         seed.",
        imbalance_meaning(source.study),
        source.level()
    );
    let title = format!("The fairest candidates within the limits: {}", source.study.name);
    vec![(Chart::new("candidates", title, Plot::Forest(forest)), caption)]
}
