//! The results of one group of a study, and of each of its cells.

use ludometer_sim::study::{Axis, Group, Matchup, Metric};

use crate::chart::Point;
use crate::figures::{Figures, Pooled};
use crate::stats::Estimate;

/// A group of the study, with its results.
pub(super) struct GroupFigures<'s> {
    /// The group's place in the study.
    pub place: usize,
    pub group: &'s Group,
    /// One, unless it is a grid.
    pub cases: Vec<Case<'s>>,
}

/// One variant with one set of bots: a matchup, or the rotations of one.
pub(super) struct Case<'s> {
    pub group: &'s Group,
    /// The matchup with the bots seated as they were given.
    pub matchup: &'s Matchup,
    /// That matchup's figures, then those of its other rotations.
    pub rotations: &'s [Figures],
    pub pooled: Option<&'s Pooled>,
}

impl<'s> GroupFigures<'s> {
    pub(super) fn first(&self) -> &Case<'s> {
        &self.cases[0]
    }

    /// The axes that have more than one value, each with its place among all.
    pub(super) fn axes(&self) -> Vec<(usize, &'s Axis)> {
        self.group.axes.iter().enumerate().filter(|(_, axis)| axis.values.len() > 1).collect()
    }
}

impl<'s> Case<'s> {
    /// The figures with the bots seated as they were given.
    pub(super) fn figures(&self) -> &'s Figures {
        &self.rotations[0]
    }

    /// What to call it.
    pub(super) fn label(&self) -> &'s str {
        if self.pooled.is_some() && self.group.axes.is_empty() {
            &self.group.label
        } else {
            &self.matchup.label
        }
    }

    pub(super) fn seats(&self) -> usize {
        self.matchup.bots.len()
    }

    /// Whether its seats have different bots that do not rotate, so that a lead may be either's.
    pub(super) fn mixes_skill_with_seat(&self) -> bool {
        self.matchup.has_different_bots() && self.pooled.is_none()
    }

    /// Its stored games, over all rotations.
    pub(super) fn games(&self) -> u64 {
        self.rotations.iter().map(|figures| figures.totals.games).sum()
    }

    /// Each seat's score, pooled over any rotations.
    pub(super) fn scores(&self) -> &'s [Option<Estimate>] {
        self.pooled.map_or(&self.figures().scores, |pooled| &pooled.scores)
    }

    /// Any metric. Scores are pooled over any rotations, and the rest are for the seating given.
    pub(super) fn point(&self, metric: &Metric) -> Point {
        let sampled = match (metric, self.pooled) {
            (Metric::FirstBotScore, pooled) => pooled.and_then(|pooled| pooled.bots[0].score),
            (Metric::FirstMoveAdvantage, Some(pooled)) => pooled.first_move_advantage,
            (Metric::Imbalance, Some(pooled)) => pooled.imbalance,
            (Metric::Score(seat), Some(pooled)) => pooled.scores.get(*seat).copied().flatten(),
            _ => self.figures().metric(metric),
        };
        Point { sampled, exact: self.figures().exact_metric(metric) }
    }

    /// The first-move advantage, pooled over any rotations.
    pub(super) fn advantage(&self) -> Point {
        self.point(&Metric::FirstMoveAdvantage)
    }

    /// The first seat's score, pooled over any rotations.
    pub(super) fn first_score(&self) -> Point {
        let exact = self.advantage().exact.map(|it| it + 1.0 / self.seats() as f64);
        Point { sampled: self.scores()[0], exact }
    }

    /// The share of its games, over all rotations, that are unfinished.
    pub(super) fn unfinished_share(&self) -> f64 {
        let unfinished: u64 = self.rotations.iter().map(|it| it.totals.unfinished).sum();
        unfinished as f64 / self.games().max(1) as f64
    }
}
