//! The section that answers the question of a `compare`, a `ladder`, a `tune` or a `check`.

mod differences;
mod ladder;

use super::part::Part;
use super::source::Source;
use crate::answers::Answer;
use crate::answers::tune::{Tuning, miss_meaning, miss_wording, short_name};
use crate::chart::{Axis, Chart, Plot, Point};
use crate::document::{Section, Text, strong};

pub(super) fn part(source: &Source) -> Part {
    let Some(answer) = &source.summary.answer else { return Part::default() };
    let mut section = Section::new(match answer {
        Answer::Compare(_) => "Differences",
        Answer::Ladder(_) => "The ladder",
        Answer::Tune(_) => "The search",
        Answer::Check { .. } => "The check",
    });
    answer.add_tables(&mut section, source.study, &source.summary.matchups);
    match answer {
        Answer::Compare(comparison) => differences::of_comparison(&mut section, source, comparison),
        Answer::Ladder(ladder) => ladder::add(&mut section, source, ladder),
        Answer::Tune(tuning) => add_candidates(&mut section, source, tuning),
        Answer::Check { ruling, .. } => differences::of_check(&mut section, ruling),
    }

    let mut sentences = answer.sentences().iter();
    let findings = sentences.next().map(strong).into_iter().chain(sentences.map(Text::from));
    Part { findings: findings.collect(), sections: vec![section] }
}

/// The most candidates that are drawn.
const MAX_CANDIDATES: usize = 20;

/// How near to the target the candidates within the limits are.
fn add_candidates(section: &mut Section, source: &Source, tuning: &Tuning) {
    let (study, level) = (source.study, source.level());
    let qualified = tuning.ranked().filter(|candidate| candidate.qualifies()).take(MAX_CANDIDATES);
    let rows = tuning.confirmation.iter().chain(qualified).map(|it| {
        (short_name(study, it.matchup), Point { sampled: it.miss, exact: it.exact_miss })
    });
    let rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        let plot = Plot::forest(Axis::of(&miss_wording(&tuning.target)), rows, Some(0.0));
        let title = format!("The best candidates within the limits: {}", study.name);
        let caption = format!(
            "The {}, with {level} intervals. The search flatters its winner, so trust the games on \
             the fresh seed.",
            miss_meaning(study, &tuning.target),
        );
        section.chart(Chart::new("candidates", title, plot), caption);
    }
}
