//! What a round asks of its judge, and what that says of each candidate.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use crate::Result;
use crate::solver::RandomPlay;
use crate::store::Folder;
use crate::study::{Estimate, Metric};

/// Gives the standing of each candidate of a round, whose games the folder holds.
pub type Judge = fn(&Folder, &Round<'_>) -> Result<Vec<Standing>>;

/// What is to be judged at the end of a round.
#[derive(Debug)]
pub struct Round<'a> {
    /// Each candidate's matchups, and how many of their first games count.
    pub candidates: Vec<(Range<usize>, u64)>,
    /// The most times that any matchups can be judged, in all the rounds.
    pub judgements: usize,
    /// The exact answer for each matchup, if every one has it.
    pub exact: Option<&'a BTreeMap<usize, RandomPlay>>,
}

/// How a candidate fares.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// How far its worst cell is from the target, if its games have that figure.
    pub miss: Option<Estimate>,
    /// The widest 95% margin of the parts of that figure; 0 if they are exact.
    pub margin: f64,
    /// Whether its games meet the limits.
    pub meets_limits: bool,
    /// Whether more games might.
    pub may_meet_limits: bool,
    /// Whether the target's figure has an exact value in every cell.
    pub is_exact: bool,
    /// If there are exact values, and by them it meets the limits.
    pub exact_miss: Option<f64>,
    /// The figures that the target and the limits are on, and the mean length.
    pub figures: Vec<Figure>,
}

/// A metric in one cell of a candidate.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The cell's place among the candidate's.
    pub cell: usize,
    /// What it measures.
    pub metric: Metric,
    /// What it is worked out from: the score of each side or of each item, or else itself.
    ///
    /// These follow the options smoothly, as an imbalance or a spread does not.
    pub parts: BTreeMap<Metric, f64>,
}

impl Figure {
    pub(super) fn value(&self) -> f64 {
        self.value_with(&self.parts.values().copied().collect_vec())
    }

    /// Its value, if its `parts` had these.
    pub(super) fn value_with(&self, parts: &[f64]) -> f64 {
        let (low, high) = parts.iter().copied().minmax().into_option().unwrap_or_default();
        let fair_share = 1.0 / parts.len() as f64;
        match self.metric {
            Metric::Imbalance => (high - fair_share).max(fair_share - low),
            Metric::Spread(_) => high - low,
            Metric::EveryItem { is_highest: false, .. } => low,
            _ => high,
        }
    }
}
