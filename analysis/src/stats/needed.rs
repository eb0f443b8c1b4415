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
/// have so many. It has two digits, since it is itself an estimate.
pub(crate) fn games_needed(games: u64, suffice: impl Fn(u64) -> bool) -> Option<u64> {
    let step = |&count: &u64| Some(count + 10u64.pow(count.ilog10().saturating_sub(1)));
    let counts = std::iter::successors(Some(1), step).take_while(|&count| count <= MAX_GAMES);
    let counts: Vec<u64> = counts.filter(|&count| count > games).collect();
    counts.get(counts.partition_point(|&count| !suffice(count))).copied()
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
