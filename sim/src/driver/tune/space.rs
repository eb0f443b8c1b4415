//! The candidates of a grid as points, and how far each is from the rules as they stand.

use std::cmp::Ordering;
use std::iter::{once, repeat_with, zip};

use itertools::Itertools;
use ludometer_rules::text::real_number;

use crate::play::streams::Stream;
use crate::study::{Axis, ROUNDING};

/// A candidate: its rank along each axis.
pub(super) type Point = Vec<usize>;

/// The axes that tell candidates apart.
pub(super) struct Space {
    pub(super) scales: Vec<Scale>,
}

/// An axis whose values, if they are numbers, are in order of size.
pub(super) struct Scale {
    pub(super) is_ordered: bool,
    /// The rank that is nearest to the rules as they stand.
    pub(super) home: usize,
    /// For each rank, its place in the axis.
    places: Vec<usize>,
    ranks: Vec<usize>,
    /// For each rank, its distance from those rules as a share of the axis, unless it is no change.
    changes: Vec<Option<f64>>,
}

/// How far a candidate is from the rules as they stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Change {
    /// How many options differ.
    pub(super) options: usize,
    /// The sum of their steps, each as a share of its axis.
    pub(super) size: f64,
}

impl Change {
    /// Fewer options come first, and then smaller steps.
    pub(super) fn order(self, other: Self) -> Ordering {
        let rounded = |it: Self| (it.options, (it.size / ROUNDING).round() as u64);
        rounded(self).cmp(&rounded(other))
    }
}

impl Scale {
    fn of(Axis { values, current, .. }: &Axis) -> Self {
        let numbers: Option<Vec<f64>> = values.iter().map(|it| real_number(it)).collect();
        let mut places = (0..values.len()).collect_vec();
        if let Some(numbers) = &numbers {
            places.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
        }
        let size = |place: usize| {
            let (numbers, now) = (numbers.as_ref()?, real_number(current.as_ref()?)?);
            let span = numbers[*places.last()?].max(now) - numbers[places[0]].min(now);
            Some((numbers[place] - now).abs() / span.max(f64::MIN_POSITIVE))
        };
        let change = |&place: &usize| {
            current.as_ref().filter(|&it| *it != values[place]).map(|_| size(place).unwrap_or(1.0))
        };
        let changes = places.iter().map(change).collect_vec();
        let nearest = changes.iter().map(|it| it.unwrap_or(0.0)).position_min_by(f64::total_cmp);
        Self {
            is_ordered: numbers.is_some(),
            home: nearest.filter(|_| current.is_some()).unwrap_or(values.len() / 2),
            ranks: (0..places.len()).sorted_by_key(|&rank| places[rank]).collect(),
            places,
            changes,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// The ranks in this `share` of it, and at least one.
    pub(super) fn reach(&self, share: f64) -> usize {
        ((share * (self.len() - 1) as f64).round() as usize).max(1)
    }

    /// The way `from` one rank `to` another, as a share of it.
    pub(super) fn step(&self, from: usize, to: usize) -> f64 {
        (to as f64 - from as f64) / (self.len() - 1).max(1) as f64
    }
}

impl Space {
    pub(super) fn of<'a>(axes: impl Iterator<Item = &'a Axis>) -> Self {
        Self { scales: axes.map(Scale::of).collect() }
    }

    /// The point whose cells begin with these `places`.
    pub(super) fn point(&self, places: &[usize]) -> Point {
        zip(&self.scales, places).map(|(scale, &place)| scale.ranks[place]).collect()
    }

    pub(super) fn places(&self, point: &[usize]) -> Vec<usize> {
        zip(&self.scales, point).map(|(scale, &rank)| scale.places[rank]).collect()
    }

    pub(super) fn change(&self, point: &[usize]) -> Change {
        let sizes = zip(&self.scales, point).filter_map(|(scale, &rank)| scale.changes[rank]);
        sizes.fold(Change { options: 0, size: 0.0 }, |sum, size| Change {
            options: sum.options + 1,
            size: sum.size + size,
        })
    }

    /// The axes that have more than one value, each with its place among all.
    pub(super) fn free(&self) -> impl Iterator<Item = (usize, &Scale)> {
        self.scales.iter().enumerate().filter(|(_, scale)| scale.len() > 1)
    }

    pub(super) fn random(&self, chance: &mut Stream) -> Point {
        self.scales.iter().map(|scale| chance.pick(scale.len() as u32) as usize).collect()
    }

    /// Where a search may begin: nearest to the rules as they stand, or else anywhere.
    pub(super) fn starts(&self) -> impl Iterator<Item = Point> {
        let (home, mut chance) =
            (self.scales.iter().map(|it| it.home).collect(), Stream::new(0, 0));
        once(home).chain(repeat_with(move || self.random(&mut chance)))
    }
}
