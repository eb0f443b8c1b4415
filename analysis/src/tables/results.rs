//! How games ended and how long they took, in six bytes each for most titles.

use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::study::LengthUnit;
use rustc_hash::FxHashMap;

use crate::stats::{Finish, PointColumns, mean_points};

/// The results of consecutive rows or games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub(crate) finishes: Vec<Finish>,
    pub(crate) turns: Vec<u32>,
    /// The rounds beyond those of turns that go round. It may end early.
    pub(super) extra_rounds: Vec<u32>,
    pub(crate) points: PointColumns,
}

impl Results {
    #[inline]
    pub(crate) fn extra_rounds(&self, game: usize) -> u32 {
        self.extra_rounds.get(game).copied().unwrap_or(0)
    }

    /// The length of one `game` of so many `seats`.
    #[inline]
    pub(crate) fn length(&self, game: usize, unit: LengthUnit, seats: usize) -> u32 {
        let extra = if unit == LengthUnit::Rounds { self.extra_rounds(game) } else { 0 };
        unit.count(self.turns[game], seats) + extra
    }

    /// The mean points of a seat in one `game`, if it gave any.
    #[inline]
    pub(crate) fn mean_points(&self, game: usize) -> Option<f64> {
        Some(mean_points(&self.points.of(game)?))
    }

    /// Empties it, and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.finishes.clear();
        self.turns.clear();
        self.extra_rounds.clear();
        self.points.0.iter_mut().for_each(Vec::clear);
    }

    /// Adds these `rows` of `other`.
    pub(super) fn extend(&mut self, other: &Self, rows: Range<usize>) {
        fn extend<T: Copy>(own: &mut Vec<T>, start: usize, filler: T, more: Option<&[T]>) {
            if let Some(more) = more {
                own.resize(start, filler);
                own.extend_from_slice(more);
            }
        }
        let start = self.finishes.len();
        extend(&mut self.extra_rounds, start, 0, other.extra_rounds.get(rows.clone()));
        let (own, more) = (&mut self.points.0, &other.points.0);
        own.resize(own.len().max(more.len()), Vec::new());
        for (own, more) in own.iter_mut().zip(more) {
            extend(own, start, f64::NAN, more.get(rows.clone()));
        }
        self.finishes.extend_from_slice(&other.finishes[rows.clone()]);
        self.turns.extend_from_slice(&other.turns[rows]);
    }
}

/// The first game to show each mix of finishes over the rotations of some `cases`, and how many show it.
///
/// Scores and rates depend on nothing else, so a few mixes stand for millions of games.
pub(crate) fn distinct_finishes<const N: usize>(cases: [&[Results]; N]) -> Vec<(usize, u64)> {
    let mut mixes: FxHashMap<[u128; N], (usize, u64)> = FxHashMap::default();
    for game in 0..cases[0][0].finishes.len() {
        let mix = cases.map(|case| Finish::packed(case.iter().map(|it| it.finishes[game])));
        mixes.entry(mix).or_insert((game, 0)).1 += 1;
    }
    mixes.into_values().sorted_unstable().collect()
}

#[cfg(test)]
impl Results {
    /// The results of games that were never stored.
    pub(crate) fn of_rows(rows: &ludometer_sim::Rows) -> Self {
        let points = |seat: usize| {
            let own = rows.with_points().map(|it| it.1?.get(seat).copied());
            own.map(|it| it.unwrap_or(f64::NAN)).collect()
        };
        Self {
            finishes: rows.iter().map(|&row| row.into()).collect(),
            turns: rows.iter().map(|row| row.turns).collect(),
            extra_rounds: rows.iter().map(|row| row.extra_rounds()).collect(),
            points: PointColumns((0..ludometer_rules::Seat::LIMIT).map(points).collect()),
        }
    }
}
