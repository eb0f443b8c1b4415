//! What `tune` found: each candidate, and the choice among them.

use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::study::{Metric, Requirement};
use serde::Serialize;

use super::limits::is_met;
use crate::figures::Figures;
use crate::stats::{Estimate, ROUNDING, Reading, largest};

/// What a candidate breaks if it makes no game for some value of `--across`.
pub(super) const EVERY_CELL: &str = "a game in every cell";

/// How fair a candidate's games are, and whether they meet the limits.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Candidate {
    /// Its matchup; of several, the least fair.
    pub(crate) matchup: usize,
    /// Its matchups: one, or one for each value of `--across`.
    pub(crate) cells: Vec<usize>,
    /// The largest distance of a seat's score from a fair share; `None` without a finished game.
    pub(crate) imbalance: Option<Estimate>,
    /// The exact value of that, if exact values decided the search.
    pub(crate) exact_imbalance: Option<f64>,
    /// The limits that it breaks.
    pub(crate) breaks: Vec<String>,
    /// The first of its matchups that breaks one.
    #[serde(skip)]
    pub(super) breaking_cell: Option<usize>,
    /// Its imbalance among the finished games alone.
    #[serde(skip)]
    finished: Option<Estimate>,
    /// Its imbalance, by the values that decided, with the unfinished games making it least and most.
    #[serde(skip)]
    extremes: Option<[Estimate; 2]>,
}

impl Candidate {
    /// That of these `cells` among the study's `figures`, by exact values if the search `is_exact`.
    pub(super) fn of(
        cells: Range<usize>,
        figures: &[Figures],
        limits: &[Requirement],
        is_exact: bool,
    ) -> Self {
        let (confidence, figures) = (figures[0].confidence, &figures[cells.clone()]);
        let exact = |it: &'_ Figures| it.exact_figures.clone().filter(|_| is_exact);
        let broken = figures.iter().cartesian_product(limits);
        let broken =
            broken.filter(|(it, limit)| !is_met(limit, &it.sample, exact(it).as_ref(), confidence));
        let broken = broken.map(|(it, limit)| (it.matchup, limit.to_string())).collect_vec();

        // The worst of several cells is flattered or slighted by chance so many times.
        let confidence = confidence.shared_among(figures.len());
        let sampled = |it: &Figures| it.sample.read(&Metric::Imbalance, confidence);
        let deciding =
            |it: &Figures| exact(it).map_or_else(|| sampled(it), |it| it.read(&Metric::Imbalance));
        let worst = |read: &dyn Fn(&Figures) -> Option<Reading>,
                     part: fn(Reading) -> Option<Estimate>| {
            figures.iter().map(|it| part(read(it)?)).collect::<Option<Vec<_>>>().map(largest)
        };
        let size = |it: &Figures| {
            deciding(it).and_then(|it| it.finished).map_or(f64::INFINITY, |it| it.estimate)
        };
        let least_fair = figures.iter().position_max_by(|a, b| size(a).total_cmp(&size(b)));
        let exact_imbalance = worst(&|it| exact(it)?.read(&Metric::Imbalance), |it| it.finished);
        Self {
            matchup: cells.start + least_fair.unwrap_or(0),
            cells: cells.collect(),
            imbalance: worst(&sampled, |it| it.reported()),
            finished: worst(&sampled, |it| it.finished),
            exact_imbalance: exact_imbalance.map(|it| it.estimate),
            breaking_cell: broken.first().map(|&(cell, _)| cell),
            breaks: broken.into_iter().map(|(_, limit)| limit).unique().collect(),
            extremes: worst(&deciding, |it| Some(it.least))
                .zip(worst(&deciding, |it| Some(it.most)))
                .map(Into::into),
        }
    }

    /// The imbalance that it is ranked by.
    pub(super) fn deciding_imbalance(&self) -> Option<f64> {
        self.exact_imbalance.or(self.imbalance.map(|it| it.estimate))
    }

    /// Whether it has an imbalance, and meets the limits.
    pub(crate) fn qualifies(&self) -> bool {
        self.breaks.is_empty() && self.deciding_imbalance().is_some()
    }

    /// The most that its unfinished games could make of its imbalance, if chance would not do as much.
    pub(super) fn worst_imbalance(&self) -> Option<Estimate> {
        let ([_, most], finished) = self.extremes.zip(self.finished)?;
        (most.estimate > finished.high).then_some(most)
    }

    /// Whether it may be as fair as `choice`, by chance or by how the unfinished games would end.
    pub(super) fn ties_with(&self, choice: &Self) -> bool {
        self.extremes.zip(choice.extremes).is_some_and(|([own, _], [_, bar])| {
            let margin = (own.estimate - own.low).hypot(bar.high - bar.estimate);
            own.estimate - bar.estimate <= margin + ROUNDING
        })
    }
}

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
