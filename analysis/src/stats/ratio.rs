//! The one estimator of a ratio of two totals, whose terms come in independent units.

use super::share::{for_share, rate};
use super::{Confidence, Estimate};

/// What one unit adds to a ratio, as some points over the games that scored them.
///
/// What lies within a unit may be dependent, as are the rotations of one game number and the turns
/// of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Term {
    pub(crate) part: f64,
    /// 0 for a unit that has no part in the ratio.
    pub(crate) whole: f64,
}

impl Term {
    /// The term of a unit that counts once.
    pub(crate) fn once(part: impl Into<f64>) -> Self {
        Self { part: part.into(), whole: 1.0 }
    }

    pub(crate) fn add(&mut self, part: impl Into<f64>, whole: impl Into<f64>) {
        self.part += part.into();
        self.whole += whole.into();
    }
}

/// The sums of products of two runs of terms, from which their ratios' covariance follows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Products(pub(super) [f64; 4]);

impl Products {
    #[inline]
    pub(super) fn add(&mut self, a: Term, b: Term, copies: f64) {
        let products = [a.part * b.part, a.part * b.whole, a.whole * b.part, a.whole * b.whole];
        self.0.iter_mut().zip(products).for_each(|(sum, product)| *sum += copies * product);
    }

    /// The sum of the products of the two runs' residuals from the ratios `a` and `b`.
    pub(super) fn residuals(self, a: f64, b: f64) -> f64 {
        let [parts, part_whole, whole_part, wholes] = self.0;
        parts - b * part_whole - a * whole_part + a * b * wholes
    }
}

/// A ratio of two totals, gathered unit by unit. Its variance is that of the delta method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ratio {
    pub(super) units: f64,
    pub(super) total: Term,
    squares: Products,
}

impl Ratio {
    /// That of so many `units`, from the sums of their terms, and of their parts' squares, their
    /// parts times their wholes, and their wholes' squares.
    pub(super) fn of_sums(units: f64, total: Term, [parts, mixed, wholes]: [f64; 3]) -> Self {
        Self { units, total, squares: Products([parts, mixed, mixed, wholes]) }
    }

    /// How many units of equal weight would tell as much as those that have a part in it.
    pub(super) fn effective_units(&self) -> f64 {
        if self.total.whole > 0.0 { self.total.whole.powi(2) / self.squares.0[3] } else { 0.0 }
    }

    /// Adds so many units that are all alike.
    #[inline]
    pub(crate) fn add(&mut self, term: Term, copies: f64) {
        self.units += copies;
        self.total.add(copies * term.part, copies * term.whole);
        self.squares.add(term, term, copies);
    }

    /// `None` unless some unit has a part in it.
    pub(super) fn value(&self) -> Option<f64> {
        (self.total.whole > 0.0).then(|| self.total.part / self.total.whole)
    }

    /// The variance of the ratio, whose value is `value`.
    pub(super) fn variance(&self, value: f64) -> f64 {
        let residuals = self.squares.residuals(value, value);
        // What rounding leaves of no spread at all must not pass for a very narrow interval.
        let is_rounding = residuals < 1e-14 * self.squares.0[0];
        if is_rounding { 0.0 } else { residuals / (self.total.whole * self.total.whole) }
    }

    /// The ratio with Student's interval; `None` with fewer than two units.
    pub(crate) fn mean(&self, confidence: Confidence) -> Option<Estimate> {
        let (value, freedom) = (self.value().filter(|_| self.units > 1.0)?, self.units - 1.0);
        let error = (self.variance(value) * self.units / freedom).sqrt();
        Some(Estimate::around(value, confidence.t(freedom) * error))
    }

    /// A ratio from 0 to 1, such as a score.
    ///
    /// The interval first adds z²/2 units won whole and as many lost, so it has width after a clean sweep.
    pub(crate) fn share(mut self, confidence: Confidence) -> Option<Estimate> {
        let (share, z) = (self.value()?, confidence.z());
        let whole = self.squares.0[3] / self.total.whole;
        for part in [whole, 0.0] {
            self.add(Term { part, whole }, z * z / 2.0);
        }
        let centre = self.value()?;
        Some(for_share(share, Estimate::around(centre, z * self.variance(centre).sqrt())))
    }
}

/// The ratio of the totals, never below 0. Events in a game are not independent, so it is the unit.
pub(crate) fn ratio_of_totals(
    terms: impl Iterator<Item = Term>,
    confidence: Confidence,
) -> Option<Estimate> {
    let mut ratio = Ratio::default();
    terms.filter(|term| term.whole > 0.0).for_each(|term| ratio.add(term, 1.0));
    ratio.mean(confidence).map(|it| Estimate { low: it.low.max(0.0), ..it })
}

/// A ratio between 0 and 1. Where each game gives all or nothing, the interval is Wilson's, which
/// keeps its width when they all give the same.
pub(crate) fn share_of_totals(
    terms: impl Iterator<Item = Term> + Clone,
    confidence: Confidence,
) -> Option<Estimate> {
    let found = ratio_of_totals(terms.clone(), confidence)?;
    let terms = terms.filter(|term| term.whole > 0.0);
    let is_count = terms.clone().all(|it| it.whole == 1.0);
    if is_count || found.estimate == 0.0 || found.estimate == 1.0 {
        let hits = terms.clone().filter(|it| it.part > 0.0).count();
        rate(hits as u64, terms.count() as u64, confidence)
    } else {
        Some(Estimate { high: found.high.min(1.0), ..found })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Totals;

    #[test]
    fn copies_of_a_game_within_a_unit_add_no_certainty() {
        let confidence = Confidence::new(0.95);
        let totals = Totals::of_seats(&[55, 35], 10, 0);
        let expected = totals.score(0, confidence).unwrap();
        for copies in [1.0, 3.0] {
            let mut ratio = Ratio::default();
            for (games, points) in [(55, 1.0), (35, 0.0), (10, 0.5)] {
                (0..games)
                    .for_each(|_| ratio.add(Term { part: points * copies, whole: copies }, 1.0));
            }
            let share = ratio.share(confidence).unwrap();
            assert!((share.low - expected.low).abs() < 1e-12, "{share:?}");
            assert!((share.high - expected.high).abs() < 1e-12, "{share:?}");
        }
    }

    #[test]
    fn with_one_part_a_game_the_interval_is_students() {
        // The mean is 3, the standard error √(2.5/5), and t for four degrees of freedom 2.776445.
        let found =
            ratio_of_totals([1, 2, 3, 4, 5].into_iter().map(Term::once), Confidence::new(0.95))
                .unwrap();
        assert!((found.high - 3.0 - 2.776_445 * 0.5f64.sqrt()).abs() < 1e-5, "{found:?}");
        assert!(ratio_of_totals([Term::once(1)].into_iter(), Confidence::new(0.95)).is_none());
    }

    #[test]
    fn a_share_never_seen_keeps_an_interval() {
        let found = share_of_totals(
            [Term { part: 0.0, whole: 30.0 }; 10].into_iter(),
            Confidence::new(0.95),
        )
        .unwrap();
        assert!(found.estimate == 0.0 && found.high > 0.2, "{found:?}");
    }
}
