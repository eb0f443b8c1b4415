//! Adding up points. The seats of a game are not independent, so intervals take the game as the unit.

use ludometer_rules::{Points, Seat, Sides};
use ludometer_sim::MAX_AMOUNT;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::distribution::Distribution;
use super::real_sums::RealSums;
use super::{Confidence, Estimate, Moments};

/// The figures of the points, over the games that gave any.
///
/// The interval of a single game has infinite ends, which are `null` in JSON.
#[derive(Clone, Debug, Serialize)]
pub struct PointFigures {
    /// The games that gave points.
    pub games: u64,
    /// The mean for a seat.
    pub mean: Estimate,
    /// Each seat's mean.
    pub by_seat: Vec<Estimate>,
    /// The sample standard deviation over all seats; `None` with a single value.
    pub sd: Option<f64>,
    /// The least that a seat made.
    pub min: f64,
    /// The points that half of the seats do not pass.
    pub median: f64,
    /// The most that a seat made.
    pub max: f64,
    /// The highest seat's mean lead over the best seat of another side; `None` with a single side.
    pub margin: Option<Estimate>,
    /// Each value and how often a seat made it, from the least. Of very many, close ones are joined.
    #[serde(skip)]
    pub counts: Vec<(f64, u64)>,
}

impl PointFigures {
    pub(crate) fn scale(&self) -> PointScale {
        PointScale::new(self.min, self.max)
    }
}

/// A matchup's points as small whole numbers, whose sums are quick and do not depend on their order.
///
/// Whole points that lie within four million of each other are not rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PointScale {
    least: f64,
    /// A power of two.
    pub(super) unit: f64,
}

impl PointScale {
    /// No points come to more than 2 to this power.
    pub(super) const BITS: i32 = 22;

    fn new(least: f64, most: f64) -> Self {
        // Halves keep the widest range finite.
        let (_, exponent) = libm::frexp(most / 2.0 - least / 2.0);
        Self {
            least,
            unit: libm::ldexp(1.0, exponent + 1 - Self::BITS).max(f64::MIN_POSITIVE * 2.0),
        }
    }

    #[inline]
    pub(super) fn units(self, points: f64) -> u32 {
        let units = (points / 2.0 - self.least / 2.0) / (self.unit / 2.0);
        ((units + 0.5) as u32).min(1 << Self::BITS)
    }
}

/// Each seat's points in consecutive games. They are NaN where there are none, and may end early.
#[derive(Clone, Debug, Default)]
pub(crate) struct PointColumns(pub(crate) Vec<Vec<f64>>);

impl PointColumns {
    /// Those of one `game`, if it has any.
    #[inline]
    pub(crate) fn of(&self, game: usize) -> Option<Points> {
        let given = self.0.iter().map_while(|seat| seat.get(game).filter(|it| !it.is_nan()));
        Some(given.copied().collect()).filter(|it: &Points| !it.is_empty())
    }
}

/// The points of some games of one matchup.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PointSums {
    pub(super) games: u64,
    /// The games whose points are all whole, and small enough for a tally.
    pub(super) whole_games: u64,
    by_seat: Vec<RealSums>,
    /// Of each game's [`scaled_total`].
    totals: RealSums,
    margins: RealSums,
    distribution: Distribution,
    max: Option<f64>,
}

impl PointSums {
    /// Adds the points of some `games` between these `sides`.
    pub(crate) fn add(&mut self, sides: Sides, games: impl Iterator<Item = Points>) {
        // Few values recur in most games, and counting one is much cheaper than summing it exactly.
        let mut by_seat = vec![Occurrences::default(); sides.seats()];
        let (mut totals, mut margins) = (Occurrences::default(), Occurrences::default());
        for points in games {
            self.games += 1;
            self.whole_games += u64::from(points.iter().copied().all(fits_tally));
            by_seat.iter_mut().zip(&*points).for_each(|(seen, &own)| seen.add(own));
            totals.add(scaled_total(&points));
            margin(sides, &points).into_iter().for_each(|it| margins.add(it));
        }
        self.by_seat.resize_with(sides.seats(), RealSums::default);
        for (sums, seen) in self.by_seat.iter_mut().zip(by_seat) {
            for (value, copies) in seen.counts() {
                sums.add(value, copies);
                self.distribution.add(value, copies);
                self.max = greatest(self.max.into_iter().chain([value]));
            }
        }
        for (sums, seen) in [(&mut self.totals, totals), (&mut self.margins, margins)] {
            seen.counts().for_each(|(value, copies)| sums.add(value, copies));
        }
    }

    pub(crate) fn join(&mut self, other: &Self) {
        self.games += other.games;
        self.whole_games += other.whole_games;
        self.by_seat.resize_with(self.by_seat.len().max(other.by_seat.len()), RealSums::default);
        self.by_seat.iter_mut().zip(&other.by_seat).for_each(|(own, more)| own.join(more));
        self.totals.join(&other.totals);
        self.margins.join(&other.margins);
        self.distribution.join(&other.distribution);
        self.max = greatest(self.max.into_iter().chain(other.max));
    }

    /// `None` without a game.
    pub(crate) fn scale(&self) -> Option<PointScale> {
        Some(PointScale::new(self.distribution.counts().next()?.0, self.max?))
    }

    /// Those of each game's mean for a seat; `None` without a game.
    pub(super) fn moments(&self) -> Option<Moments> {
        let (min, _) = self.distribution.counts().next()?;
        let moments = self.totals.moments(self.by_seat.len() as f64 * TOTAL_SCALE);
        Some(Moments { has_negatives: min < 0.0, ..moments })
    }

    /// `None` without a game.
    pub(crate) fn figures(&self, confidence: Confidence) -> Option<PointFigures> {
        let (min, _) = self.distribution.counts().next()?;
        let mean = |moments: Moments, has_negatives: bool| {
            let open = Estimate::around(moments.mean, f64::INFINITY);
            let found = moments.mean_amount(confidence).unwrap_or(open);
            Moments { has_negatives, ..moments }.floored(found)
        };
        let mut all_seats = RealSums::default();
        self.by_seat.iter().for_each(|sums| all_seats.join(sums));
        let margins = Some(self.margins.moments(1.0)).filter(|it| it.count > 0.0);
        Some(PointFigures {
            games: self.games,
            mean: mean(self.moments()?, min < 0.0),
            by_seat: self.by_seat.iter().map(|it| mean(it.moments(1.0), min < 0.0)).collect(),
            sd: all_seats.moments(1.0).sd(),
            min,
            median: self.distribution.median()?,
            max: self.max?,
            margin: margins.map(|it| mean(it, false)),
            counts: self.distribution.counts().collect(),
        })
    }
}

/// A power of two, which rounds nothing and keeps the sum of any seats' points finite.
const TOTAL_SCALE: f64 = 1.0 / Seat::LIMIT as f64;

fn scaled_total(points: &[f64]) -> f64 {
    points.iter().map(|own| own * TOTAL_SCALE).sum()
}

/// The mean for a seat of one game's `points`.
pub(crate) fn mean_points(points: &[f64]) -> f64 {
    scaled_total(points) / (points.len() as f64 * TOTAL_SCALE)
}

fn fits_tally(points: f64) -> bool {
    points.abs() <= MAX_AMOUNT as f64 && points == f64::from(points as i32)
}

fn greatest(values: impl Iterator<Item = f64>) -> Option<f64> {
    values.reduce(f64::max)
}

/// The highest seat's lead over the best seat of another side, if there is one.
fn margin(sides: Sides, points: &[f64]) -> Option<f64> {
    let seats = || Seat::all(points.len()).zip(points.iter().copied());
    let (leader, best) = seats().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let rivals = seats().filter(|&(seat, _)| !sides.are_partners(leader, seat));
    Some((best - greatest(rivals.map(|(_, own)| own))?).min(f64::MAX))
}

#[derive(Clone, Default)]
struct Occurrences(FxHashMap<u64, u64>);

impl Occurrences {
    fn add(&mut self, value: f64) {
        // Adding 0 turns -0 into 0. Small whole numbers differ only in their first bytes.
        *self.0.entry((value + 0.0).to_bits().swap_bytes()).or_default() += 1;
    }

    fn counts(self) -> impl Iterator<Item = (f64, u64)> {
        self.0.into_iter().map(|(bits, copies)| (f64::from_bits(bits.swap_bytes()), copies))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures<const SEATS: usize>(sides: Sides, games: &[[f64; SEATS]]) -> PointFigures {
        let mut sums = PointSums::default();
        sums.add(sides, games.iter().map(|points| points.iter().copied().collect()));
        sums.figures(Confidence::new(0.95)).unwrap()
    }

    #[test]
    fn the_margin_is_over_another_side() {
        let games = [[9.0, 4.0, 8.0], [1.0, 2.5, 0.5]];
        let margin = |sides| figures(sides, &games).margin.map(|it| it.estimate);
        assert_eq!(margin(Sides::of_seats(3)), Some(1.25));
        assert_eq!(margin(Sides::of_teams(3, [vec![0, 2], vec![1]]).unwrap()), Some(3.25));
        assert_eq!(margin(Sides::single(3)), None);
    }

    #[test]
    fn the_largest_numbers_keep_their_mean() {
        let found = figures(Sides::of_seats(2), &[[f64::MAX; 2], [f64::MAX, f64::MIN]]);
        assert_eq!([found.mean.estimate, found.median], [f64::MAX / 2.0, f64::MAX]);
    }

    #[test]
    fn a_scale_keeps_whole_points_and_spans_any_range() {
        let scale = PointScale::new(1e15 - 7.0, 1e15 + 4e6);
        assert_eq!(f64::from(scale.units(1e15 + 3_999_999.0)) * scale.unit, 4_000_006.0);
        let widest = PointScale::new(f64::MIN, f64::MAX);
        assert_eq!([f64::MIN, 0.0, f64::MAX].map(|it| widest.units(it) >> 21), [0, 1, 2]);
        assert_eq!(PointScale::new(2.5, 2.5).units(2.5), 0);
    }

    #[test]
    fn one_game_has_a_mean_but_no_bounds() {
        let found = figures(Sides::of_seats(2), &[[-1.0, 4.0]]);
        assert_eq!(found.mean, Estimate::around(1.5, f64::INFINITY));
    }
}
