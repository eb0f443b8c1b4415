//! A linear model of how each part of each figure follows the options, near one candidate.

use std::collections::BTreeMap;
use std::iter::zip;

use itertools::Itertools;
use nalgebra::{DMatrix, DVector};

use super::space::{Point, Space};
use super::standing::Figure;
use crate::study::Metric;

/// Keeps the effect of an option that was hardly varied near 0.
const RIDGE: f64 = 1e-3;
/// Keeps the log-odds of 0 and 1 finite.
const SLACK: f64 = 0.002;

/// A candidate that was played, for a model to learn from.
pub(super) struct Sample<'s> {
    pub(super) point: &'s Point,
    pub(super) figures: &'s [Figure],
    pub(super) games: u64,
}

/// An axis, with a value of it if those are words, each of which has its own effect.
type Term = (usize, Option<usize>);

pub(super) struct Model<'m> {
    space: &'m Space,
    centre: &'m Point,
    /// Each part at the centre, with whether it is a share. A share is modelled by its log-odds.
    parts: Vec<(f64, bool)>,
    /// What a whole step in each term does to each part.
    effects: BTreeMap<Term, Vec<f64>>,
}

impl<'m> Model<'m> {
    /// Fits it by least squares, in which `samples` count for less beyond a `radius` of the `centre`.
    pub(super) fn fit(
        space: &'m Space,
        centre: &Sample<'m>,
        samples: &[Sample<'_>],
        radius: f64,
    ) -> Self {
        let mut model =
            Self { space, centre: centre.point, parts: Vec::new(), effects: BTreeMap::new() };
        // In units of the radius, so that the ridge means the same at every scale.
        let unit = |(axis, word): Term| {
            let scale = &space.scales[axis];
            word.map_or(scale.step(0, scale.reach(radius)), |_| 1.0)
        };
        let steps = |it: &Sample| {
            model.steps(it.point).map(|(term, step)| (term, step / unit(term))).collect()
        };
        let steps: Vec<BTreeMap<Term, f64>> = samples.iter().map(steps).collect();
        let terms = steps.iter().flat_map(BTreeMap::keys).copied().sorted().dedup().collect_vec();
        // The last column is a constant, which takes up the centre's own luck.
        let design = DMatrix::from_fn(samples.len(), terms.len() + 1, |row, column| {
            terms.get(column).map_or(1.0, |term| steps[row].get(term).copied().unwrap_or(0.0))
        });
        let weight = |(sample, steps): (&Sample, &BTreeMap<Term, f64>)| {
            let distance = steps.values().fold(0.0, |most: f64, it| most.max(it.abs()));
            sample.games as f64 / centre.games as f64 / (1.0 + (distance / 2.0).powi(4))
        };
        let weights = zip(samples, &steps).map(weight).collect_vec();

        for figure in centre.figures {
            for (part, &at_centre) in &figure.parts {
                let is_share = part.is_share() && *part != Metric::FirstMoveAdvantage;
                let shift = |(sample, weight): (&Sample, &f64)| {
                    let mut own = sample.figures.iter();
                    let own = own.find(|it| it.cell == figure.cell && it.metric == figure.metric);
                    let &value = own?.parts.get(part)?;
                    // The log-odds of a share near 0 or 1 are little more than noise.
                    let trust =
                        if is_share { 4.0 * (value + SLACK) * (1.0 - value + SLACK) } else { 1.0 };
                    Some((linear(value, is_share) - linear(at_centre, is_share), weight * trust))
                };
                let shifts = zip(samples, &weights).map(|it| shift(it).unwrap_or_default());
                let slopes = least_squares(&design, &shifts.collect_vec());
                for (&term, slope) in zip(&terms, &slopes) {
                    model.effects.entry(term).or_default().push(slope / unit(term));
                }
                model.parts.push((linear(at_centre, is_share), is_share));
            }
        }
        model
    }

    /// The value of each part at `point`, in the order of the centre's figures.
    pub(super) fn predict(&self, point: &[usize]) -> Vec<f64> {
        let mut values = self.parts.iter().map(|part| part.0).collect_vec();
        for (term, step) in self.steps(point) {
            let effects = self.effects.get(&term).into_iter().flatten();
            zip(&mut values, effects).for_each(|(value, effect)| *value += step * effect);
        }
        for (value, _) in zip(&mut values, &self.parts).filter(|(_, part)| part.1) {
            *value = ((1.0 + 2.0 * SLACK) / (1.0 + libm::exp(-*value)) - SLACK).clamp(0.0, 1.0);
        }
        values
    }

    /// The way from the centre to `point`.
    fn steps(&self, point: &[usize]) -> impl Iterator<Item = (Term, f64)> {
        let moved = zip(self.centre, point).enumerate().filter(|(_, (from, to))| from != to);
        moved.map(|(axis, (&from, &to))| match &self.space.scales[axis] {
            scale if scale.is_ordered => ((axis, None), scale.step(from, to)),
            _ => ((axis, Some(to)), 1.0),
        })
    }
}

/// The slope of each column of `design`, whose rows have these values and weights.
fn least_squares(design: &DMatrix<f64>, rows: &[(f64, f64)]) -> DVector<f64> {
    let columns = design.ncols();
    let weighted =
        DMatrix::from_fn(rows.len(), columns, |row, column| rows[row].1 * design[(row, column)]);
    let heaviest = rows.iter().fold(0.0, |most: f64, row| most.max(row.1));
    let normal = weighted.tr_mul(design) + DMatrix::identity(columns, columns) * (RIDGE * heaviest);
    let values = DVector::from_iterator(rows.len(), rows.iter().map(|row| row.0));
    normal
        .cholesky()
        .map_or_else(|| DVector::zeros(columns), |it| it.solve(&weighted.tr_mul(&values)))
}

fn linear(value: f64, is_share: bool) -> f64 {
    if is_share { libm::log((value + SLACK) / (1.0 - value + SLACK)) } else { value }
}
