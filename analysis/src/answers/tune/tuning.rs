//! What `tune` found.

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_sim::study::{Requirement, Target};
use serde::Serialize;

use super::candidate::{Breach, Candidate};
use crate::figures::Figures;

/// The candidates, and the choice among them.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Tuning {
    /// The answer, in sentences.
    pub(crate) answer: Vec<String>,
    pub(crate) target: Target,
    /// The limits, with the default one.
    pub(super) requirements: Vec<Requirement>,
    /// The keys over which each candidate is held to its worst cell.
    pub(super) across: Vec<String>,
    /// Whether only some of the grid was played.
    pub(super) is_search: bool,
    /// Whether exact values decided, and not the games.
    pub(super) is_exact: bool,
    /// The choice's worst cell, played again on a fresh seed; `None` if none qualifies or it is not over.
    pub(super) best: Option<Figures>,
    /// How those games fare.
    pub(crate) confirmation: Option<Candidate>,
    /// The choice's matchup.
    pub(super) chosen: Option<usize>,
    /// What it changes of the rules as they stand.
    pub(super) changes: Vec<Change>,
    /// The choice, as it is written on the command line.
    pub(super) variant: Option<String>,
    /// For each of its cells, the figures without those changes.
    pub(super) before: Vec<BTreeMap<String, f64>>,
    /// If none qualifies, the candidate that is least beyond the limits.
    pub(super) nearest: Option<Nearest>,
    /// The matchups of the other candidates that meet the limits and could not be told from it, best first.
    pub(super) ties: Vec<usize>,
    /// How each candidate fared, in the study's order.
    pub(super) candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Change {
    pub(super) key: String,
    /// `None` if the rules as they stand have no such value.
    pub(super) from: Option<String>,
    pub(super) to: String,
}

/// The figures of the cell that is furthest beyond a limit, and all that its candidate breaks.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Nearest {
    #[serde(flatten)]
    pub(super) figures: Figures,
    breaks: Vec<String>,
    pub(super) breaches: Vec<Breach>,
}

impl Nearest {
    pub(super) fn of(candidate: &Candidate, figures: &[Figures]) -> Self {
        let Candidate { matchup, breaks, breaches, .. } = candidate.clone();
        let worst = breaches.iter().max_by(|a, b| a.excess().total_cmp(&b.excess()));
        Self { figures: figures[worst.map_or(matchup, |it| it.matchup)].clone(), breaks, breaches }
    }
}

impl Tuning {
    /// The choice, then the others that meet the limits from the best, then the rest from the nearest miss.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Candidate> {
        let tier = |it: &Candidate| (Some(it.matchup) != self.chosen, !it.qualifies());
        self.candidates.iter().sorted_by(|a, b| {
            let by_limits = tier(a).cmp(&tier(b)).then(a.excess().total_cmp(&b.excess()));
            by_limits.then(a.deciding_miss().total_cmp(&b.deciding_miss()))
        })
    }
}
