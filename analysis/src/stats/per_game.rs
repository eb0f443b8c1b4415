//! Ratios of what happens within games. Those events are not independent, so the game is the unit.

use super::ratio::{Ratio, Term};
use super::share::rate;
use super::{Confidence, Estimate};

/// The ratio of the totals, which is never below 0.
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
