//! The answers of `compare`, `ladder`, `tune` and `check`, from a folder's tables and manifest alone.

pub mod check;
pub mod compare;
pub mod ladder;
#[cfg(test)]
mod proof;
pub mod tune;

use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Question, Study};
use serde::Serialize;

use crate::format::{Unit, counted};
use crate::stats::Estimate;
use crate::summary::{Figures, Pooled};
use check::Checked;
use compare::Comparison;
use ladder::Ladder;
use tune::Tuning;

/// The answer to a study's own question. Its fields join those of the summary in JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Answer {
    /// What a rule change does.
    Compare(Comparison),
    /// How the bots rank.
    Ladder(Ladder),
    /// Which options are fairest.
    Tune(Box<Tuning>),
    /// Whether the games are the baseline's.
    Check(Checked),
}

/// A table of an answer, written out for both the terminal and the report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// The names of its first columns, which hold words.
    pub words: Vec<String>,
    /// The names of the rest, which hold figures.
    pub figures: Vec<String>,
    /// A cell for each column.
    pub rows: Vec<Vec<String>>,
    /// How to read it.
    pub legend: String,
}

impl Answer {
    /// `None` for a study whose figures are its whole answer.
    pub(crate) fn of(
        folder: &Folder,
        figures: &[Figures],
        pooled: &[Pooled],
    ) -> Result<Option<Self>> {
        let study = folder.study();
        Ok(match &study.question {
            Question::Run | Question::Sweep | Question::Check { ruling: None } => None,
            Question::Check { ruling: Some(ruling) } => {
                Some(Self::Check(Checked::of(folder, ruling)?))
            }
            Question::Compare { tolerances } => {
                Some(Self::Compare(Comparison::of(folder, tolerances)?))
            }
            Question::Ladder { bots } => {
                Some(Self::Ladder(Ladder::of(study, bots, figures, pooled)))
            }
            Question::Tune { requirements, .. } => {
                Some(Self::Tune(Box::new(Tuning::of(folder, requirements, figures)?)))
            }
        })
    }

    /// The answer in plain sentences, the chief one first.
    pub fn sentences(&self) -> &[String] {
        match self {
            Self::Compare(comparison) => &comparison.answer,
            Self::Ladder(ladder) => &ladder.answer,
            Self::Tune(tuning) => &tuning.answer,
            Self::Check(checked) => &checked.answer,
        }
    }

    /// Its tables, given the `figures` of the study's matchups.
    pub fn listings(&self, study: &Study, figures: &[Figures]) -> Vec<Listing> {
        let level = Unit::Percent.exact(study.confidence);
        match self {
            Self::Compare(comparison) => vec![comparison.listing(&level)],
            Self::Ladder(ladder) => ladder.listings(figures, &level),
            Self::Tune(tuning) => vec![tuning.listing(study, figures, &level)],
            Self::Check(checked) => vec![checked.listing()],
        }
    }
}

impl Listing {
    fn new(words: &[&str], figures: &[&str], legend: &str) -> Self {
        let legend = legend.trim_end().to_owned();
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        Self { words: owned(words), figures: owned(figures), rows: Vec::new(), legend }
    }
}

/// A figure with its interval, or a dash if it is undefined.
fn with_interval(unit: Unit, figure: Option<Estimate>) -> String {
    figure.map_or("-".to_owned(), |it| unit.with_interval(it.estimate, it.low, it.high))
}

/// A figure to the digits that its interval supports, or a dash. One of just 0 or 100% needs none.
fn brief(unit: Unit, figure: Option<Estimate>) -> String {
    figure.map_or("-".to_owned(), |it| match it.estimate {
        0.0 | 1.0 => unit.exact(it.estimate),
        value => unit.value(value, it.low, it.high),
    })
}

/// Where to find the `rest` of some things, if a list leaves any out.
fn left_out(rest: usize, noun: &str) -> Option<String> {
    (rest > 0)
        .then(|| format!("summary.json has {}.", counted(rest as u64, &format!("more {noun}"))))
}

/// The first few of `items` as a phrase: `a, b and c`, or `a, b, c, d, e and 3 more`.
fn phrase(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MAX_NAMED: usize = 5;
    let mut items = items.into_iter();
    let mut named: Vec<_> = items.by_ref().take(MAX_NAMED).map(|it| it.to_string()).collect();
    named.extend(Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
    match named.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => named.concat(),
    }
}
