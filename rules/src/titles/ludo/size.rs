//! A number of states that a game is sure to reach.

use super::rules::{EntryRule, Rules, SIX};

/// Counts the states at the start of one round, among games in which no side meets another.
///
/// Each side keeps to a stretch of its own, so any placing of one goes with any placing of the rest.
/// Each such position is a state before the roll, and another after each face.
pub(super) fn fewest_states(rules: Rules, seats: usize, pawns: u32) -> u64 {
    let out = if rules.one_at_a_time { 1 } else { pawns };
    let placings = |stretch| placings(rules.entry, out, stretch);
    let track = rules.house.track;
    let (near, far) = (placings(track.arm_length), placings(2 * track.arm_length));
    // The furthest progress from which every face allows a move, whatever the finish.
    let open_track = track.lane.ilog2() - SIX;
    let positions = match seats {
        _ if !rules.has_contact() => placings(open_track).saturating_pow(seats as u32),
        2 => far * far,
        3 => 3 * near * near * far,
        _ => near.pow(4),
    };
    positions.saturating_mul(u64::from(SIX) + 1)
}

/// How many placings of `pawns` within progress `stretch` can all be reached in the same number of turns.
///
/// The pawns line up from progress 2. Then each in turn, from the front, goes no further than the one
/// before it did, by rolls of 1 to 5.
fn placings(entry: EntryRule, pawns: u32, stretch: u32) -> u64 {
    let furthest = stretch - pawns - 1;
    let nearest = match entry {
        // A side that needs fewer turns spends the rest waiting for its first six.
        EntryRule::Six => 0,
        // Every pawn takes as many turns as the furthest needs, and goes a square or more in each.
        EntryRule::Any => furthest.div_ceil(SIX - 1),
    };
    let distances = u64::from(furthest - nearest + 1);
    (0..u64::from(pawns)).fold(1, |ways, pawn| ways * (distances + pawn) / (pawn + 1))
}
