//! What `tune` found.

use itertools::Itertools;
use serde::Serialize;

use crate::figures::Figures;
use crate::stats::Estimate;

/// What a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The answer, in sentences.
    pub answer: Vec<String>,
    /// The limits, with the default one.
    pub requirements: Vec<String>,
    /// The choice, played again on a fresh seed; `None` if none qualifies or the search is not over.
    pub best: Option<Figures>,
    /// How those games fare.
    pub confirmation: Option<Candidate>,
    /// The matchup that was chosen.
    pub chosen: Option<usize>,
    /// The other matchups that meet the limits and could not be told from it, fairest first.
    pub ties: Vec<usize>,
    /// How each candidate fared in the search, in the study's order.
    pub candidates: Vec<Candidate>,
}

/// How fair a matchup's games are, and whether they meet the limits.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The matchup.
    pub matchup: usize,
    /// The largest distance of a seat's score from a fair share; `None` without a finished game.
    pub imbalance: Option<Estimate>,
    /// The limits that its games break.
    pub breaks: Vec<String>,
}

impl Tuning {
    /// The choice, then the others that meet the limits, then the rest; each from the fairest.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Candidate> {
        let tier = |it: &Candidate| (Some(it.matchup) != self.chosen, it.qualified().is_none());
        let gap = |it: &Candidate| it.imbalance.map_or(f64::INFINITY, |it| it.estimate);
        self.candidates
            .iter()
            .sorted_by(|a, b| tier(a).cmp(&tier(b)).then(gap(a).total_cmp(&gap(b))))
    }
}

impl Candidate {
    /// Its imbalance, if it meets the limits.
    pub(crate) fn qualified(&self) -> Option<Estimate> {
        self.imbalance.filter(|_| self.breaks.is_empty())
    }
}
