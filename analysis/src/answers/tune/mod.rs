//! `tune`: the fairest candidate that meets the limits, confirmed on a fresh seed.

mod limits;
mod race;
mod sample;
mod words;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use ludometer_sim::study::Matchup;
use serde::Serialize;

pub use race::{Next, Race, question};
pub(crate) use words::short_name;

use crate::stats::{Confidence, Estimate};
use crate::summary::Figures;
use limits::Limit;
use sample::Sample;

/// What a race found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The answer, in sentences.
    pub answer: Vec<String>,
    /// The limits, with the default one.
    pub requirements: Vec<String>,
    /// The choice, played again on a fresh seed; `None` if none qualifies or the race is not over.
    pub best: Option<Figures>,
    /// How those games fare.
    pub confirmation: Option<Showing>,
    /// The matchup that was chosen.
    pub chosen: Option<usize>,
    /// The other matchups that meet the limits and could not be told from it, fairest first.
    pub ties: Vec<usize>,
    /// How each candidate fared in the race, in the study's order.
    pub candidates: Vec<Showing>,
}

/// How fair a matchup's games are, and whether they meet the limits.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Showing {
    /// The matchup.
    pub matchup: usize,
    /// The largest distance of a seat's score from a fair share; `None` without a finished game.
    pub imbalance: Option<Estimate>,
    /// The limits that its games break.
    pub breaks: Vec<String>,
}

impl Tuning {
    pub(super) fn of(
        folder: &Folder,
        requirements: &[String],
        figures: &[Figures],
    ) -> Result<Self> {
        let (study, limits) = (folder.study(), Limit::all(requirements)?);
        let confidence = Confidence::new(study.confidence);
        let showing = |figures: &Figures| {
            let sample = Sample::of(figures);
            let broken = limits.iter().filter(|limit| !limit.is_met(&sample, confidence));
            Showing {
                matchup: figures.matchup,
                imbalance: sample.imbalance(confidence),
                breaks: broken.map(Limit::to_string).collect(),
            }
        };
        let best = study.confirmation().filter(|_| folder.is_complete());
        let chosen = best.and_then(|best| {
            let original = Matchup { seed: study.seed, ..study.matchups[best].clone() };
            study.candidates().iter().position(|it| it.fingerprint() == original.fingerprint())
        });
        let mut tuning = Self {
            answer: Vec::new(),
            requirements: limits.iter().map(Limit::to_string).collect(),
            best: best.map(|best| figures[best].clone()),
            confirmation: best.map(|best| showing(&figures[best])),
            chosen,
            ties: Vec::new(),
            candidates: figures[..study.candidates().len()].iter().map(showing).collect(),
        };
        if let Some(bar) = chosen.and_then(|chosen| tuning.candidates[chosen].imbalance) {
            let is_tied = |it: &&Showing| {
                it.qualified().is_some_and(|own| {
                    let margin = (own.estimate - own.low).hypot(bar.high - bar.estimate);
                    own.estimate - bar.estimate <= margin
                })
            };
            let tied = tuning.ranked().skip(1).filter(is_tied);
            tuning.ties = tied.map(|showing| showing.matchup).collect();
        }
        tuning.answer = words::sentences(&tuning, folder, figures);
        Ok(tuning)
    }

    /// The choice, then the others that meet the limits, then the rest; each from the fairest.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Showing> {
        let tier = |it: &Showing| (Some(it.matchup) != self.chosen, it.qualified().is_none());
        let gap = |it: &Showing| it.imbalance.map_or(f64::INFINITY, |it| it.estimate);
        self.candidates
            .iter()
            .sorted_by(|a, b| tier(a).cmp(&tier(b)).then(gap(a).total_cmp(&gap(b))))
    }
}

impl Showing {
    /// Its imbalance, if it meets the limits.
    pub(crate) fn qualified(&self) -> Option<Estimate> {
        self.imbalance.filter(|_| self.breaks.is_empty())
    }
}
