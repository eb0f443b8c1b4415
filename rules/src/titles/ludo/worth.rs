//! What a side's pawns are worth, in sixths of a square.

use super::rules::{EntryRule, Rules, SIX};
use super::side::Side;
use super::track::ARMS;

/// The squares that it is worth to need no six for a pawn.
const ENTERED: u32 = 10;
/// The squares that it is worth to have a pawn home.
const HOME: u32 = 10;

/// The worth of the side on `arm`. A pawn that an enemy could hit with one roll loses a sixth.
#[inline(always)]
pub(super) fn of_side<const LAYERS: usize>(
    rules: Rules,
    sides: &[Side<LAYERS>; ARMS],
    arm: usize,
) -> i32 {
    let (side, house) = (sides[arm % ARMS], rules.house);
    let mut worth = SIX * (squares(rules, side, u64::MAX) + HOME * rules.home(side));
    if rules.capture {
        let mut in_danger = 0;
        for behind in 1..ARMS {
            let hunters = sides[(arm + ARMS - behind) % ARMS].places() & house.track.shared;
            let in_range = (1..=SIX).fold(0, |range, die| range | hunters << die);
            in_danger |= house.track.seen_from(in_range, behind);
        }
        let blockades = if house.blockades { side.stacks() } else { 0 };
        worth -= squares(rules, side, in_danger & !(house.safe | blockades));
    }
    worth as i32
}

/// What the pawns of `side` on `places` have gained, in squares.
#[inline(always)]
pub(super) fn squares<const LAYERS: usize>(rules: Rules, side: Side<LAYERS>, places: u64) -> u32 {
    let entered = if rules.entry == EntryRule::Six { ENTERED } else { 0 };
    side.sum(
        #[inline(always)]
        |layer| sum_of_places(layer & places) + entered * (layer & places).count_ones(),
    )
}

/// Adds up the numbers of the bits that are set, a binary digit at a time and so without a branch.
#[inline(always)]
pub(super) fn sum_of_places(places: u64) -> u32 {
    let mut sum = 0;
    for digit in 0..u64::BITS.ilog2() {
        let with_digit = !(u64::MAX / ((1 << (1 << digit)) + 1));
        sum += (places & with_digit).count_ones() << digit;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_add_up() {
        assert!((0..u64::BITS).all(|place| sum_of_places(1 << place) == place));
        assert_eq!(sum_of_places(1 << 3 | 1 << 17 | 1 << 44), 64);
    }
}
