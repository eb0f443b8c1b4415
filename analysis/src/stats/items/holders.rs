//! What the seats that have an item make, and what the others do.

use std::ops::AddAssign;

use crate::stats::ratio::Products;
use crate::stats::{Pairs, Ratio, Term};

/// Sums over games of what an item's holders made: a score or points, in whole units.
///
/// With h the holders of a game, a their amount and t that of all its seats, these are the sums of
/// h, h², a, ah, a², th and ta. A game in which nobody has the item adds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Holders<T = u128>(pub(super) [T; 7]);

impl Holders<u64> {
    /// Those of one game.
    #[inline(always)]
    pub(super) fn of(holders: u32, amount: u32, total: u32) -> Self {
        let [h, a, t] = [holders, amount, total].map(u64::from);
        Self([h, h * h, a, a * h, a * a, t * h, t * a])
    }

    /// The caller keeps the sums small, which spares each a check.
    #[inline(always)]
    pub(super) fn add(&mut self, more: Self) {
        self.0 = std::array::from_fn(|place| self.0[place].wrapping_add(more.0[place]));
    }

    pub(super) fn times(self, copies: u64) -> Holders {
        Holders(self.0.map(|it| u128::from(it) * u128::from(copies)))
    }
}

impl<T: Into<u128>> AddAssign<Holders<T>> for Holders {
    #[inline]
    fn add_assign(&mut self, more: Holders<T>) {
        self.0.iter_mut().zip(more.0).for_each(|(sum, it)| *sum += it.into());
    }
}

impl Holders {
    /// The seats that had the item, over all the games.
    pub(super) fn seats(self) -> f64 {
        self.0[0] as f64
    }

    /// The share of seats that have the item, given the sums of `everyone` in games of so many `seats`.
    pub(super) fn rate(self, everyone: Self, seats: usize) -> Ratio {
        let ([h, hh, ..], [all, all_squares, ..]) = (self.0, everyone.0);
        let (n, total) = (seats as u128, Term { part: h as f64, whole: all as f64 });
        Ratio::of_sums((all / n) as f64, total, [hh, n * h, all_squares].map(|it| it as f64))
    }

    /// The mean amount of the seats that lack the item, and of those that have it, likewise.
    ///
    /// An amount of 1 is so many `units`.
    pub(super) fn contrast(self, everyone: Self, seats: usize, units: u32) -> Pairs {
        let ([h, hh, a, ah, aa, th, ta], [all, all_squares, t, _, tt, ..]) = (self.0, everyone.0);
        // Division, unlike a product with the inverse, never takes a share beyond 1.
        let (n, over) =
            (seats as u128, |sum: u128, power| sum as f64 / f64::from(units).powi(power));
        let ratio = |[part, whole, parts, mixed, wholes]: [u128; 5]| {
            let total = Term { part: over(part, 1), whole: whole as f64 };
            Ratio::of_sums((all / n) as f64, total, [over(parts, 2), over(mixed, 1), wholes as f64])
        };
        // In each game, the others are n − h, and make t − a.
        let others = [
            t - a,
            all - h,
            tt + aa - 2 * ta,
            n * t + ah - th - n * a,
            all_squares + hh - 2 * n * h,
        ];
        let across = [over(ta - aa, 2), over(th - ah, 1), over(n * a - ah, 1), (n * h - hh) as f64];
        Pairs { base: ratio(others), other: ratio([a, h, aa, ah, hh]), across: Products(across) }
    }
}
