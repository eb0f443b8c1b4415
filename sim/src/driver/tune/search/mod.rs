//! Picks the candidates of a grid that is too large to play, by a trust-region method.
//!
//! Each candidate may have to be compiled, so they must be few. A general optimiser learns one number
//! from each. This learns every side's and item's score in every cell, and so can mend many at once.

use std::collections::BTreeMap;

use itertools::Itertools;
use itertools::MinMaxResult::MinMax;

use super::merit::{Aim, Merit};
use super::model::{Model, Sample};
use super::race::first_round;
use super::space::{Point, Scale, Space};
use super::standing::Standing;
use crate::Result;
use crate::play::streams::Stream;
use crate::study::ROUNDING;

/// The first step along an axis, as a share of it.
const FIRST_RADIUS: f64 = 0.2;
/// How far each of a model's proposals may go, in radii.
const REACHES: [f64; 4] = [1.0, 2.0, 2.0, 4.0];
/// The points that the model is asked about for one proposal, for each axis.
const TRIES_PER_AXIS: usize = 400;
/// The most other words of an option that are tried at a time.
const MAX_WORDS: usize = 4;
/// The share of a miss that is not worth more candidates.
const SMALL_SHARE: f64 = 0.05;

/// The candidates of a search over so many `axes`, unless the user says otherwise.
pub(super) fn usual_candidates(axes: usize) -> usize {
    60 + 15 * axes
}

/// Gives the standing of the candidate at each of some places, after so many games, if it makes a game.
type TryOut<'t> = &'t mut dyn FnMut(&[Vec<usize>], u64) -> Result<Vec<Option<Standing>>>;

pub(super) struct Search<'s> {
    space: &'s Space,
    aim: &'s Aim,
    /// The most candidates that it may try.
    most: usize,
    /// The most games of each.
    budget: u64,
    chance: Stream,
    try_out: TryOut<'s>,
    /// Each candidate's games, and what they say.
    tried: BTreeMap<Point, (u64, Option<Standing>)>,
}

impl<'s> Search<'s> {
    pub(super) fn new(
        space: &'s Space,
        aim: &'s Aim,
        most: usize,
        budget: u64,
        seed: u64,
        try_out: TryOut<'s>,
    ) -> Self {
        let (chance, tried) = (Stream::new(seed, u64::MAX), BTreeMap::new());
        Self { space, aim, most, budget, chance, try_out, tried }
    }

    /// Descends from `start`, and from other places for as long as that falls short.
    pub(super) fn run(mut self, start: Point) -> Result<()> {
        let (axes, games) = (self.space.free().count(), self.first_games());
        let kept_for_undoing = (2 * axes).min(self.most / 6);
        self.most -= kept_for_undoing;
        self.play(vec![start.clone()], games)?;
        let first_miss = self.standing(&start).filter(|it| it.meets_limits).and_then(|it| it.miss);
        let small = first_miss.map_or(0.0, |it| SMALL_SHARE * it.estimate);

        let mut best = self.descend(start)?;
        while !self.is_within(&best, small) {
            let scattered =
                (0..axes + 4).map(|_| self.space.random(&mut self.chance)).collect_vec();
            let untried = scattered.into_iter().filter(|it| !self.tried.contains_key(it)).collect();
            let played = self.play(untried, games)?;
            let Some(start) = self.best_of(played) else { break };
            let end = self.descend(start)?;
            best = self.best_of(vec![best, end.clone()]).unwrap_or(end);
        }
        self.most += kept_for_undoing;
        self.undo_needless_changes(best)
    }

    fn first_games(&self) -> u64 {
        self.budget.div_ceil(8).max(first_round(self.budget))
    }

    /// Follows the model from `centre` while that helps, and then takes smaller steps with more games.
    fn descend(&mut self, mut centre: Point) -> Result<Point> {
        let (mut radius, mut games) = (FIRST_RADIUS, self.first_games());
        while self.tried.len() < self.most {
            let probes = self.probes(&centre, radius);
            let mut rivals = self.play([vec![centre.clone()], probes].concat(), games)?;
            loop {
                let proposals = self.proposals(&centre, radius);
                rivals.extend(self.play(proposals, games)?);
                match self.best_of(rivals.clone()).filter(|best| *best != centre) {
                    Some(best) => centre = best,
                    None => break,
                }
            }
            if radius == FIRST_RADIUS && self.is_plateau(&rivals) {
                break;
            }
            let is_finest =
                self.space.free().all(|(_, it)| !it.is_ordered || it.reach(radius) == 1);
            if games == self.budget && (is_finest || self.is_on_target(&centre)) {
                break;
            }
            (radius, games) = (radius / 2.0, self.budget.min(2 * games));
        }
        Ok(centre)
    }

    /// Puts options back as they stand, one at a time and all at once, for as long as that does no harm.
    fn undo_needless_changes(&mut self, mut best: Point) -> Result<()> {
        let space = self.space;
        let undo = |mut point: Point, axis: usize| {
            point[axis] = space.scales[axis].home;
            point
        };
        self.play(vec![best.clone()], self.budget)?;
        let margin = self.standing(&best).map_or(0.0, |it| it.margin);
        let Merit { excess, loss } = self.merit(&best, margin);
        let is_harmless = |it: &Self, point: &Point| {
            it.merit(point, margin) <= Merit { excess, loss: loss + margin }
        };
        loop {
            let undone = space.free().map(|(axis, _)| (axis, undo(best.clone(), axis)));
            let mut undone = undone.filter(|(_, point)| *point != best).collect_vec();
            self.play(undone.iter().map(|it| it.1.clone()).collect(), self.budget)?;
            undone.retain(|it| is_harmless(self, &it.1));
            let together = undone.iter().map(|it| it.0).fold(best, undo);
            self.play(vec![together.clone()], self.budget)?;
            let Some(one) = self.best_of(undone.into_iter().map(|it| it.1).collect()) else {
                return Ok(());
            };
            best = if is_harmless(self, &together) { together } else { one };
        }
    }

    /// Neighbours of `centre` that each differ in one option, so that one that does nothing is seen to.
    fn probes(&mut self, centre: &Point, radius: f64) -> Vec<Point> {
        let mut probes = Vec::new();
        for (axis, scale) in self.space.free() {
            let (now, turn) = (centre[axis], self.chance.bits() as usize);
            let (mut ranks, most) = match (scale.is_ordered, scale.reach(radius)) {
                (true, reach) => {
                    (vec![now.saturating_sub(reach), (now + reach).min(scale.len() - 1)], 1)
                }
                (false, _) => ((0..scale.len()).collect(), MAX_WORDS),
            };
            let middle = turn % ranks.len();
            ranks.rotate_left(middle);
            let others = ranks.into_iter().filter(|&rank| rank != now);
            let points =
                others.map(|rank| [&centre[..axis], &[rank], &centre[axis + 1..]].concat());
            probes.extend(points.sorted_by_key(|it| self.tried.contains_key(it)).take(most));
        }
        probes
    }

    /// The untried points near `centre` that a model of all the candidates so far likes best.
    fn proposals(&mut self, centre: &Point, radius: f64) -> Vec<Point> {
        let Self { space, aim, tried, chance, .. } = self;
        let sample = |point| {
            let (games, standing) = &tried[point];
            Some(Sample { point, figures: &standing.as_ref()?.figures, games: *games })
        };
        let Some((own, standing)) = sample(centre).zip(tried[centre].1.as_ref()) else {
            return Vec::new();
        };
        let model = Model::fit(space, &own, &tried.keys().filter_map(sample).collect_vec(), radius);
        let merit = |it: &Point| {
            aim.merit(own.figures, &model.predict(it), space.change(it), standing.margin)
        };
        let free = space.free().collect_vec();

        let mut proposals = Vec::new();
        for reach in REACHES {
            let (mut walker, mut best) = ((merit(centre), centre.clone()), (Merit::WORST, None));
            for _ in 0..TRIES_PER_AXIS * free.len() {
                let mut next = walker.1.clone();
                for _ in 0..=chance.below(3) {
                    let (axis, scale) = free[chance.pick(free.len() as u32) as usize];
                    next[axis] = wander(scale, next[axis], centre[axis], reach * radius, chance);
                }
                let merit = merit(&next);
                if merit < best.0 && !tried.contains_key(&next) && !proposals.contains(&next) {
                    best = (merit, Some(next.clone()));
                }
                if merit <= walker.0 {
                    walker = (merit, next);
                }
            }
            proposals.extend(best.1);
        }
        proposals
    }

    /// Gives so many `games` to those of `points` that there is room for, and returns those.
    fn play(&mut self, points: Vec<Point>, games: u64) -> Result<Vec<Point>> {
        let mut points = points.into_iter().unique().collect_vec();
        let mut room = self.most.saturating_sub(self.tried.len());
        points.retain(|it| {
            self.tried.contains_key(it) || room.checked_sub(1).map(|it| room = it).is_some()
        });
        let is_due =
            |it: &&Point| self.tried.get(*it).is_none_or(|(had, it)| *had < games && it.is_some());
        let due = points.iter().filter(is_due).collect_vec();
        if !due.is_empty() {
            let places = due.iter().map(|it| self.space.places(it)).collect_vec();
            let results = (self.try_out)(&places, games)?.into_iter().map(|it| (games, it));
            self.tried.extend(due.into_iter().cloned().zip_eq(results));
        }
        Ok(points)
    }

    fn standing(&self, point: &Point) -> Option<&Standing> {
        self.tried.get(point)?.1.as_ref()
    }

    fn merit(&self, point: &Point, margin: f64) -> Merit {
        let merit = |it| self.aim.of_standing(it, self.space.change(point), margin);
        self.standing(point).map_or(Merit::WORST, merit)
    }

    /// The earliest of the best of these `points`.
    fn best_of(&self, points: Vec<Point>) -> Option<Point> {
        let margin = points.iter().find_map(|it| self.standing(it)).map_or(0.0, |it| it.margin);
        let ranked = points.into_iter().map(|point| (self.merit(&point, margin), point));
        ranked.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|it| it.1)
    }

    /// Whether these `points` all miss by much the same, as when every game is lost.
    fn is_plateau(&self, points: &[Point]) -> bool {
        let misses = points.iter().filter_map(|it| self.standing(it)?.miss).map(|it| it.estimate);
        matches!(misses.minmax(), MinMax(least, most) if most - least < SMALL_SHARE * least)
    }

    /// Whether it meets the limits, and its miss is `small` or may well be none.
    fn is_within(&self, point: &Point, small: f64) -> bool {
        let miss = self.standing(point).filter(|it| it.meets_limits).and_then(|it| it.miss);
        self.is_on_target(point) || miss.is_some_and(|it| it.estimate <= small)
    }

    fn is_on_target(&self, point: &Point) -> bool {
        self.standing(point).is_some_and(|it| match (it.exact_miss, it.miss) {
            (Some(exact), _) => exact < ROUNDING,
            (None, miss) => it.meets_limits && miss.is_some_and(|miss| miss.estimate <= it.margin),
        })
    }
}

/// A rank near `now`, or the one of the rules as they stand, within a `radius` of the `centre`.
fn wander(scale: &Scale, now: usize, centre: usize, radius: f64, chance: &mut Stream) -> usize {
    if !scale.is_ordered {
        return chance.pick(scale.len() as u32) as usize;
    }
    let reach = scale.reach(radius);
    // Steps of every order of size are as likely.
    let longest = (reach >> chance.pick(reach.ilog2() + 1)) as u32;
    let step = 1 + chance.pick(longest) as usize;
    let rank = match chance.below(9) {
        0 => scale.home,
        1..=4 => now + step,
        _ => now.saturating_sub(step),
    };
    rank.clamp(centre.saturating_sub(reach), (centre + reach).min(scale.len() - 1))
}

#[cfg(test)]
mod tests;
