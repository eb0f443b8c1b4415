//! The section that answers the question of a `compare`, a `ladder`, a `tune` or a `check`.

mod differences;
mod ladder;
mod tune;

use super::part::Part;
use super::source::Source;
use crate::answers::Answer;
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
        Answer::Tune(tuning) => tune::add(&mut section, source, tuning),
        Answer::Check { ruling, .. } => differences::of_check(&mut section, ruling),
    }

    let mut sentences = answer.sentences().iter();
    let findings = sentences.next().map(strong).into_iter().chain(sentences.map(Text::from));
    Part { findings: findings.collect(), sections: vec![section] }
}
