//! What a side's pawns are worth to `expert`, in 48ths of a square.
//!
//! The weights were tuned by stochastic search, on two-player classic ludo against `greedy`.

use super::rules::{EntryRule, Rules, SIX};
use super::side::Side;
use super::track::{ARMS, START};
use super::worth::{squares, sum_of_places};

const SQUARE: u32 = 48;
/// On top of what [`squares`] gives for a pawn that needs no six.
const ENTERED: u32 = 14 * SQUARE;
const HOME: u32 = 10 * SQUARE;
/// On top of each square up the lane, which leaves room for the pawns behind.
const UP_THE_LANE: u32 = 2 * SQUARE;
const NEAR_THE_LANE: u32 = 2 * SQUARE;
const ON_ITS_START: u32 = 5 * SQUARE;

/// What a pawn loses for each square that it has gained: within one roll of an enemy, within two,
/// and on the start square of an enemy that has a pawn to enter.
const WITHIN_ONE_ROLL: u32 = 19;
const WITHIN_TWO_ROLLS: u32 = 6;
const AT_A_GATE: u32 = 18;

/// The worth of the side on `arm`, which has so many `pawns`.
#[inline(always)]
pub(super) fn of_side<const LAYERS: usize>(
    rules: Rules,
    sides: &[Side<LAYERS>; ARMS],
    arm: usize,
    pawns: u32,
) -> i32 {
    let (side, track) = (sides[arm % ARMS], rules.house.track);
    let up_the_lane = side.sum(
        #[inline(always)]
        |layer| sum_of_places((layer & track.lane) >> track.lane.trailing_zeros()),
    );
    let enters_on_six = rules.entry == EntryRule::Six;
    let worth = SQUARE * squares(rules, side, u64::MAX)
        + u32::from(enters_on_six) * (ENTERED * side.out() + ON_ITS_START * side.count(START))
        + HOME * rules.home(side)
        + UP_THE_LANE * up_the_lane
        + NEAR_THE_LANE * side.count(track.shared & !(track.shared >> SIX));
    if !rules.capture {
        return worth as i32;
    }

    let (mut near, mut far, mut gates) = (0, 0, 0);
    for behind in 1..ARMS {
        let enemy = sides[(arm + ARMS - behind) % ARMS];
        let hunters = enemy.places() & track.shared;
        let in_range = (1..=SIX).fold(0, |range, die| range | hunters << die);
        let may_enter = enters_on_six & !enemy.is_vacant() & (enemy.out() < pawns);
        near |= track.seen_from(in_range, behind);
        far |= track.seen_from(in_range << SIX, behind);
        gates |= track.seen_from(START * u64::from(may_enter), behind);
    }
    let safe = rules.house.safe | if rules.house.blockades { side.stacks() } else { 0 };
    let risk = WITHIN_ONE_ROLL * squares(rules, side, near & !safe)
        + WITHIN_TWO_ROLLS * squares(rules, side, far & !safe)
        + AT_A_GATE * squares(rules, side, gates & !safe);
    worth as i32 - risk as i32
}
