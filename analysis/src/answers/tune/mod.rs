//! `tune`: the fairest candidate that meets the limits, confirmed on a fresh seed.

mod limits;
mod search;
mod tuning;
mod words;

use ludometer_sim::store::Folder;
use ludometer_sim::study::{Matchup, Requirement, Study};

pub use search::{Search, question};
pub use tuning::{Candidate, Tuning};
pub(crate) use words::short_name;

use super::Listing;
use crate::figures::Figures;
use crate::stats::Confidence;

impl Tuning {
    pub(super) fn of(folder: &Folder, requirements: &[Requirement], figures: &[Figures]) -> Self {
        let (study, limits) = (folder.study(), limits::with_default(requirements));
        let confidence = Confidence::new(study.confidence);
        let candidate = |figures: &Figures| {
            let sample = figures.sample();
            let broken = limits.iter().filter(|limit| !limits::is_met(limit, &sample, confidence));
            Candidate {
                matchup: figures.matchup,
                imbalance: sample.imbalance(confidence),
                breaks: broken.map(Requirement::to_string).collect(),
            }
        };
        let best = study.confirmation().filter(|_| folder.is_complete());
        let chosen = best.and_then(|best| {
            let original = Matchup { seed: study.seed, ..study.matchups[best].clone() };
            study.candidates().iter().position(|it| it.fingerprint() == original.fingerprint())
        });
        let mut tuning = Self {
            answer: Vec::new(),
            requirements: limits.iter().map(Requirement::to_string).collect(),
            best: best.map(|best| figures[best].clone()),
            confirmation: best.map(|best| candidate(&figures[best])),
            chosen,
            ties: Vec::new(),
            candidates: figures[..study.candidates().len()].iter().map(candidate).collect(),
        };
        if let Some(bar) = chosen.and_then(|chosen| tuning.candidates[chosen].imbalance) {
            let is_tied = |it: &&Candidate| {
                it.qualified().is_some_and(|own| {
                    let margin = (own.estimate - own.low).hypot(bar.high - bar.estimate);
                    own.estimate - bar.estimate <= margin
                })
            };
            let tied = tuning.ranked().skip(1).filter(is_tied);
            tuning.ties = tied.map(|candidate| candidate.matchup).collect();
        }
        tuning.answer = words::sentences(&tuning, folder, figures);
        tuning
    }

    pub(super) fn listing(&self, study: &Study, figures: &[Figures], level: &str) -> Listing {
        words::listing(self, study, figures, level)
    }
}
