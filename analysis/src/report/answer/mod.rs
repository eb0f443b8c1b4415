//! The section that answers the question of a `compare`, a `ladder`, a `tune` or a `check`.

mod check;
mod compare;
mod ladder;
mod tune;

use super::part::Part;
use super::source::Source;
use crate::answers::Answer;
use crate::document::{Section, Text, strong};

pub(super) fn part(source: &Source) -> Part {
    let Some(answer) = &source.summary.answer else { return Part::default() };
    let (heading, charts) = match answer {
        Answer::Compare(comparison) => ("Differences", compare::charts(source, comparison)),
        Answer::Ladder(ladder) => ("The ladder", ladder::charts(source, ladder)),
        Answer::Tune(tuning) => ("The search", tune::charts(source, tuning)),
        Answer::Check { ruling, .. } => ("The check", check::charts(ruling)),
    };
    let mut section = Section::new(heading);
    answer.add_tables(&mut section, source.study, &source.summary.matchups);
    charts.into_iter().for_each(|(chart, caption)| section.chart(chart, caption));
    if let Answer::Check { ruling, .. } = answer {
        check::add_notes(&mut section, ruling);
    }

    let mut sentences = answer.sentences().iter();
    let findings = sentences.next().map(strong).into_iter().chain(sentences.map(Text::from));
    Part { findings: findings.collect(), sections: vec![section] }
}
