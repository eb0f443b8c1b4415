//! How many games would settle what a sample leaves open.

use ludometer_sim::study::MAX_GAMES;

/// How far an interval should reach, if one that reaches `margin` left `tolerance` open.
///
/// The estimate plays no part, as it is mostly noise while the verdict is open. An interval that
/// only just fits the tolerance would never lie within it, so half is left for the estimate to
/// stray in. One that is so narrow already is halved.
pub(crate) fn margin_wanted(margin: f64, tolerance: f64) -> f64 {
    margin.min(tolerance) / 2.0
}

/// The fewest games beyond `games` that `suffice`, as any more must too. `None` if no matchup may
/// have so many. It is rounded up to two digits, since it is itself an estimate.
pub(crate) fn games_needed(games: u64, suffice: impl Fn(u64) -> bool) -> Option<u64> {
    (games < MAX_GAMES && suffice(MAX_GAMES)).then(|| {
        let (mut too_few, mut enough) = (games, MAX_GAMES);
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            if suffice(middle) { enough = middle } else { too_few = middle }
        }
        enough.next_multiple_of(10u64.pow(enough.ilog10().saturating_sub(1)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_rounded_up_and_is_always_more() {
        assert_eq!(games_needed(1000, |games| games >= 4000), Some(4000));
        assert_eq!(games_needed(1000, |games| games >= 4001), Some(4100));
        assert_eq!(games_needed(1000, |_| true), Some(1100));
    }

    #[test]
    fn no_count_is_beyond_the_limit() {
        assert_eq!(games_needed(1000, |games| games > MAX_GAMES), None);
        assert_eq!(games_needed(MAX_GAMES, |_| true), None);
    }
}
