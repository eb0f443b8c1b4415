//! What `tune` found.

use itertools::Itertools;
use ludometer_sim::study::Requirement;
use serde::Serialize;

use super::candidate::Candidate;
use crate::figures::Figures;

/// What a search found.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Tuning {
    /// The answer, in sentences.
    pub(crate) answer: Vec<String>,
    /// The limits, with the default one.
    pub(crate) requirements: Vec<Requirement>,
    /// The keys over which each candidate is held to its worst cell.
    pub(crate) across: Vec<String>,
    /// Whether exact values decided, and not the games.
    pub(crate) is_exact: bool,
    /// The choice's worst cell, played again on a fresh seed; `None` if none qualifies or the search
    /// is not over.
    pub(crate) best: Option<Figures>,
    /// How those games fare.
    pub(crate) confirmation: Option<Candidate>,
    /// The choice's matchup.
    pub(crate) chosen: Option<usize>,
    /// The matchups of the other candidates that meet the limits and could not be told from it, fairest first.
    pub(crate) ties: Vec<usize>,
    /// How each candidate fared in the search, in the study's order.
    pub(crate) candidates: Vec<Candidate>,
}

impl Tuning {
    /// The choice, then the others that meet the limits, then the rest; each from the fairest.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Candidate> {
        let tier = |it: &Candidate| (Some(it.matchup) != self.chosen, !it.qualifies());
        let gap = |it: &Candidate| it.deciding_imbalance().unwrap_or(f64::INFINITY);
        self.candidates
            .iter()
            .sorted_by(|a, b| tier(a).cmp(&tier(b)).then(gap(a).total_cmp(&gap(b))))
    }
}
