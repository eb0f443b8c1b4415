//! Which leads the games put no limit on, as after a clean sweep.
//!
//! Ratings can drift apart for ever, and fit no worse, along any direction in which no side gains on
//! one that has scored. For a given drift of the sides' terms, those conditions limit the differences
//! between players, so shortest paths tell how far each can gain on each other.

use itertools::iproduct;

use super::likelihood::Seating;

/// For each player and each other, whether the first may be any distance above the second.
///
/// It tries the sides' terms at rest, and each one alone rising or falling.
pub(super) fn unlimited_leads<'s>(
    players: usize,
    sides: usize,
    seatings: impl Iterator<Item = &'s Seating> + Clone,
) -> Vec<Vec<bool>> {
    let mut is_unlimited = vec![vec![false; players]; players];
    for (moved, drift) in iproduct!(0..sides, [1.0, -1.0]).chain([(0, 0.0)]) {
        let drift_of = |side| if side == moved { drift } else { 0.0 };
        // The most that each player may gain on each other.
        let mut gain = vec![vec![f64::INFINITY; players]; players];
        (0..players).for_each(|player| gain[player][player] = 0.0);
        for (Seating { players, scores }, scorer, rival) in
            iproduct!(seatings.clone(), 0..sides, 0..sides)
        {
            if scores[scorer] > 0.0 {
                let most = &mut gain[players[rival]][players[scorer]];
                *most = most.min(drift_of(scorer) - drift_of(rival));
            }
        }
        // Floyd and Warshall's shortest paths.
        for (via, from, to) in iproduct!(0..players, 0..players, 0..players) {
            gain[from][to] = gain[from][to].min(gain[from][via] + gain[via][to]);
        }
        if (0..players).all(|player| gain[player][player] >= 0.0) {
            for (player, other) in iproduct!(0..players, 0..players) {
                is_unlimited[player][other] |= gain[player][other] > 0.0;
            }
        }
    }
    is_unlimited
}
