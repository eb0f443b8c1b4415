//! A search's chart: how fair the candidates within the limits are.

use ludometer_sim::study::Metric;

use crate::answers::tune::{Tuning, imbalance_meaning, short_name};
use crate::chart::{Axis, Chart, Plot, Point};
use crate::document::Section;
use crate::report::source::Source;
use crate::text::Wording;

/// The most candidates that are drawn.
const MAX_ROWS: usize = 20;

pub(super) fn add(section: &mut Section, source: &Source, tuning: &Tuning) {
    let (study, level) = (source.study, source.level());
    let qualified = tuning.ranked().filter(|candidate| candidate.qualifies()).take(MAX_ROWS);
    let rows = tuning.confirmation.iter().chain(qualified).map(|it| {
        (short_name(study, it.matchup), Point { sampled: it.imbalance, exact: it.exact_imbalance })
    });
    let rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        let plot = Plot::forest(Axis::of(&Wording::of(&Metric::Imbalance)), rows, Some(0.0));
        let title = format!("The fairest candidates within the limits: {}", study.name);
        let caption = format!(
            "The {}, with {level} intervals. The search flatters its winner, so trust the games on \
             the fresh seed.",
            imbalance_meaning(study),
        );
        section.chart(Chart::new("candidates", title, plot), caption);
    }
}
