//! The results of one group of a study, and of each of its cells.

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_rules::text::yes_or_no;
use ludometer_sim::study::{Axis, Group, Matchup, Metric};

use super::terms::Measure;
use crate::chart::Point;
use crate::figures::{Figures, Pooled};
use crate::stats::{Estimate, MAX_UNFINISHED};
use crate::text::side_noun;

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

    /// The figures of all its matchups.
    pub(super) fn figures(&self) -> Vec<&'s Figures> {
        self.cases.iter().flat_map(|case| case.rotations).collect()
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

    pub(super) fn sides(&self) -> Sides {
        self.matchup.sides()
    }

    /// `seat` or `team`.
    pub(super) fn side_noun(&self) -> &'static str {
        side_noun(self.rotations)
    }

    pub(super) fn has_rivals(&self) -> bool {
        self.figures().has_rivals()
    }

    pub(super) fn has_win_rate(&self) -> bool {
        self.rotations.iter().any(Figures::has_win_rate)
    }

    pub(super) fn has_scores(&self) -> bool {
        self.rotations.iter().any(Figures::has_scores)
    }

    pub(super) fn needs_every_score(&self) -> bool {
        self.rotations.iter().any(Figures::needs_every_score)
    }

    /// Whether its sides have different bots that do not rotate, so that a lead may be either's.
    pub(super) fn mixes_skill_with_seat(&self) -> bool {
        self.figures().has_unlike_sides() && self.pooled.is_none()
    }

    /// Whether its bots would rotate, but are all alike. Over all seats, each then scores a fair share.
    pub(super) fn has_nothing_to_rotate(&self) -> bool {
        self.group.rotated && self.pooled.is_none()
    }

    /// Whether two options of its grid name the same character, or the like, out of the same words.
    pub(super) fn is_mirror_match(&self) -> bool {
        let is_word = |it: &String| it.starts_with(char::is_alphabetic) && yes_or_no(it).is_none();
        let places = self.group.axes.iter().zip(&self.matchup.cell);
        let options = places.filter(|(axis, _)| self.matchup.options.contains_key(&axis.key));
        let named =
            options.filter(|(axis, _)| axis.values.len() > 1 && axis.values.iter().all(is_word));
        !named.map(|(axis, &at)| (BTreeSet::from_iter(&axis.values), &axis.values[at])).all_unique()
    }

    /// Its stored games, over all rotations.
    pub(super) fn games(&self) -> u64 {
        self.rotations.iter().map(|figures| figures.totals.games).sum()
    }

    /// Each seat's score, pooled over any rotations.
    pub(super) fn scores(&self) -> &'s [Option<Estimate>] {
        self.pooled.map_or(&self.figures().scores, |pooled| &pooled.scores)
    }

    /// Those of its sides, in their order.
    pub(super) fn side_scores(&self) -> impl Iterator<Item = Option<Estimate>> {
        self.sides().captains().map(|seat| self.scores()[seat.index()])
    }

    /// Its figure for `measure`; none if that does not apply to it.
    pub(super) fn measured(&self, measure: &Measure) -> Point {
        if measure.applies_to(self.figures()) {
            self.point(&measure.metric)
        } else {
            Point::default()
        }
    }

    /// Any metric. Scores are pooled over any rotations, and the rest are for the seating given.
    pub(super) fn point(&self, metric: &Metric) -> Point {
        let sampled = match (metric, self.pooled) {
            (&Metric::BotScore(seat), Some(pooled)) => {
                let bot = self.figures().bots.get(seat);
                pooled.bots.iter().find(|it| Some(&it.bot) == bot).and_then(|it| it.score)
            }
            (Metric::BotScore(_), None) if self.has_nothing_to_rotate() => {
                Some(Estimate::around(self.sides().fair_share(), 0.0))
            }
            (&Metric::BotScore(seat), None) => self.figures().metric(&Metric::Score(seat)),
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
        self.point(&Metric::Score(0))
    }

    /// Whether so many games went unfinished that the others say little of the game.
    pub(super) fn is_cut_short(&self) -> bool {
        self.unfinished_share() > MAX_UNFINISHED
    }

    /// Whether they leave `metric` open.
    pub(super) fn leaves_open(&self, metric: &Metric) -> bool {
        self.is_cut_short() && !metric.is_rate()
    }

    /// The share of its games, over all rotations, that are unfinished.
    pub(super) fn unfinished_share(&self) -> f64 {
        let unfinished: u64 = self.rotations.iter().map(|it| it.totals.unfinished).sum();
        unfinished as f64 / self.games().max(1) as f64
    }
}

/// A column's cells: what `cell` gives for each of `cases`, if anything.
pub(super) fn each(cases: &[&Case], cell: impl Fn(&Case) -> Option<String>) -> Vec<Option<String>> {
    cases.iter().map(|case| cell(case)).collect()
}
