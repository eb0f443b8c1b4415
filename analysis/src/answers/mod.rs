//! The answers of `compare`, `ladder`, `tune` and `check`, from a folder alone.

pub mod check;
pub mod compare;
pub(crate) mod ladder;
mod limit;
mod phrases;
#[cfg(test)]
mod proof;
pub mod tune;
mod unfinished;

use ludometer_sim::Result;
use ludometer_sim::runner::Inspector;
use ludometer_sim::store::Folder;
use ludometer_sim::study::check::CheckResult;
use ludometer_sim::study::{Question, Study};
use serde::Serialize;

use crate::document::Section;
use crate::figures::{Figures, Pooled};
use crate::text::Unit;
use compare::Comparison;
use ladder::Ladder;
use tune::Tuning;

/// The answer to a study's own question. Its fields join those of the summary in JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    /// What a rule change does.
    Compare(Comparison),
    /// How the bots rank.
    Ladder(Ladder),
    /// Which options come nearest to a target.
    Tune(Box<Tuning>),
    /// Whether the games are the baseline's.
    Check { answer: Vec<String>, ruling: Box<CheckResult> },
}

impl Answer {
    /// `None` for a study whose figures are its whole answer.
    pub(crate) fn of(
        inspector: &Inspector,
        folder: &Folder,
        figures: &[Figures],
        pooled: &[Pooled],
    ) -> Result<Option<Self>> {
        let study = folder.study();
        Ok(match &study.question {
            Question::Run
            | Question::Sweep
            | Question::Moves
            | Question::Check { result: None } => None,
            Question::Check { result: Some(result) } => {
                let answer = [result.answer.clone()].into_iter().chain(check::next_steps(result));
                Some(Self::Check { answer: answer.collect(), ruling: result.clone() })
            }
            Question::Compare { .. } => Some(Self::Compare(Comparison::of(folder, figures)?)),
            Question::Ladder { bots } => {
                Some(Self::Ladder(Ladder::of(study, bots, figures, pooled, &inspector.grades()?)))
            }
            Question::Tune(tune) => Some(Self::Tune(Box::new(Tuning::of(folder, tune, figures)))),
        })
    }

    /// The answer in plain sentences, the chief one first.
    pub(crate) fn sentences(&self) -> &[String] {
        match self {
            Self::Compare(comparison) => &comparison.answer,
            Self::Ladder(ladder) => &ladder.answer,
            Self::Tune(tuning) => &tuning.answer,
            Self::Check { answer, .. } => answer,
        }
    }

    /// What a reader should know before trusting it.
    pub(crate) fn caveats(&self) -> &[String] {
        match self {
            Self::Compare(comparison) => &comparison.caveats,
            Self::Ladder(ladder) => &ladder.caveats,
            Self::Tune(_) => &[],
            Self::Check { ruling, .. } => &ruling.warnings,
        }
    }

    /// Adds its tables to `section`, given the `figures` of the study's matchups.
    pub(crate) fn add_tables(&self, section: &mut Section, study: &Study, figures: &[Figures]) {
        let level = &Unit::Percent.exact(study.confidence);
        match self {
            Self::Compare(it) => compare::add_table(section, &it.differences, level),
            Self::Ladder(it) => ladder::add_tables(section, &it.ratings, figures, level),
            Self::Tune(it) => tune::add_tables(section, it, study, figures, level),
            Self::Check { ruling, .. } => check::add_tables(section, ruling, level),
        }
    }
}
