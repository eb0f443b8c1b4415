//! One candidate of a `tune`: how near its worst cell is to the target, and the limits that it breaks.

use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::study::{Metric, Requirement, Target};
use serde::Serialize;

use super::cell::{Cell, miss};
use super::limits::breach;
use crate::figures::Figures;
use crate::stats::{Estimate, ROUNDING, Reading, largest};

/// What a candidate breaks if it makes no game for some value of `--across`.
pub(super) const EVERY_CELL: &str = "a game in every cell";

/// How a candidate's games fare.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Candidate {
    /// Its matchup; of several, the furthest from the target.
    pub(crate) matchup: usize,
    /// Its matchups: one, or one for each value of `--across`.
    pub(crate) cells: Vec<usize>,
    /// The distance of its figure from the target; `None` without that figure.
    pub(crate) miss: Option<Estimate>,
    /// The exact value of that, if exact values decided.
    pub(crate) exact_miss: Option<f64>,
    /// The same two for a target of even sides.
    imbalance: Option<Estimate>,
    exact_imbalance: Option<f64>,
    /// The limits that it breaks.
    pub(crate) breaks: Vec<String>,
    /// How it breaks each that is on a figure.
    pub(super) breaches: Vec<Breach>,
    /// Its miss among the finished games alone.
    #[serde(skip)]
    finished: Option<Estimate>,
    /// Its miss, by the values that decided, with the unfinished games making it least and most.
    #[serde(skip)]
    extremes: Option<[Estimate; 2]>,
}

/// A limit, in the cell that is furthest beyond it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Breach {
    pub(super) limit: Requirement,
    pub(super) matchup: usize,
    /// The figure there: infinite if unfinished games could make it so, and NaN if there is none.
    pub(super) figure: f64,
}

impl Breach {
    /// How far that is beyond the limit, on a scale that all limits share.
    pub(super) fn excess(&self) -> f64 {
        if self.figure.is_nan() { f64::INFINITY } else { self.limit.excess(self.figure) }
    }
}

impl Candidate {
    /// That of these `cells` among the study's `figures`, by exact values if the `tune` `is_exact`.
    pub(super) fn of(
        cells: Range<usize>,
        figures: &[Figures],
        target: &Target,
        limits: &[Requirement],
        is_exact: bool,
    ) -> Self {
        let (confidence, figures) = (figures[0].confidence, &figures[cells.clone()]);
        let worst_breach = |limit: &Requirement| {
            let each = figures.iter().rev().filter_map(|it| {
                let figure = breach(limit, it.as_cell(is_exact))?;
                Some(Breach { limit: limit.clone(), matchup: it.matchup, figure })
            });
            each.max_by(|a, b| a.excess().total_cmp(&b.excess()))
        };
        let breaches = limits.iter().filter_map(worst_breach).collect_vec();

        // The worst of several cells is flattered or slighted by chance so many times.
        let confidence = confidence.shared_among(figures.len());
        let all =
            figures.iter().map(|it| Cell { confidence, ..it.as_cell(is_exact) }).collect_vec();
        let misses = |target: &Target, read: fn(Cell, &Metric) -> Option<Reading>| {
            all.iter().map(|&cell| miss(target, read(cell, &target.metric))).collect_vec()
        };
        let worst = |misses: &[Option<Reading>], part: fn(Reading) -> Option<Estimate>| {
            misses.iter().map(|&it| part(it?)).collect::<Option<Vec<_>>>().map(largest)
        };
        let reported =
            |target| worst(&misses(target, |it, metric| it.sampled(metric)), |it| it.reported());
        let exact = |target| {
            Some(worst(&misses(target, |it, metric| it.exact(metric)), |it| it.finished)?.estimate)
        };
        let (deciding, fairness) =
            (misses(target, |it, metric| it.deciding(metric)), Target::default());
        let sizes = deciding
            .iter()
            .map(|it| it.and_then(|it| it.finished).map_or(f64::INFINITY, |it| it.estimate));
        Self {
            matchup: cells.start + sizes.position_max_by(f64::total_cmp).unwrap_or(0),
            cells: cells.collect(),
            miss: reported(target),
            exact_miss: exact(target),
            imbalance: reported(&fairness),
            exact_imbalance: exact(&fairness),
            breaks: breaches.iter().map(|it| it.limit.to_string()).collect(),
            breaches,
            finished: worst(&misses(target, |it, metric| it.sampled(metric)), |it| it.finished),
            extremes: worst(&deciding, |it| Some(it.least))
                .zip(worst(&deciding, |it| Some(it.most)))
                .map(Into::into),
        }
    }

    /// The miss that it is ranked by; infinite without one.
    pub(super) fn deciding_miss(&self) -> f64 {
        self.exact_miss.or(self.miss.map(|it| it.estimate)).unwrap_or(f64::INFINITY)
    }

    /// Whether it has the target's figure, and meets the limits.
    pub(crate) fn qualifies(&self) -> bool {
        self.breaks.is_empty() && self.deciding_miss().is_finite()
    }

    /// How far it is beyond all the limits; infinite if no figure tells.
    pub(super) fn excess(&self) -> f64 {
        let is_told = self.breaches.len() == self.breaks.len() && self.deciding_miss().is_finite();
        if is_told { self.breaches.iter().map(Breach::excess).sum() } else { f64::INFINITY }
    }

    /// The most that its unfinished games could make of its miss, if chance would not do as much.
    pub(super) fn worst_miss(&self) -> Option<Estimate> {
        let ([_, most], finished) = self.extremes.zip(self.finished)?;
        (most.estimate > finished.high).then_some(most)
    }

    /// Whether it may be as good as `choice`, by chance or by how the unfinished games would end.
    pub(super) fn ties_with(&self, choice: &Self) -> bool {
        self.extremes.zip(choice.extremes).is_some_and(|([own, _], [_, bar])| {
            let margin = (own.estimate - own.low).hypot(bar.high - bar.estimate);
            own.estimate <= bar.estimate || own.estimate - bar.estimate <= margin + ROUNDING
        })
    }
}
