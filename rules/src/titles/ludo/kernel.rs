//! Ludo in vector lanes. A step is a roll with the move that it allows.

use std::hint::select_unpredictable as select;

use super::game::{MAX_SIXES, Position, Race, Stage};
use super::rulebook::Rulebook;
use super::rules::SIX;
use super::side::Side;
use super::track::ARMS;
use crate::kernel::{Draws, Kernel, Lane, Stepped, Words};
use crate::{Cpu, Seat};

/// The most pawns that a side has, and so the most moves of a roll.
const MAX_PAWNS: u32 = 4;

impl<R: Rulebook, const LAYERS: usize, const SEATS: usize> Kernel<SEATS> for Race<R, LAYERS> {
    const HAS_DICE: bool = true;

    type State = Position<LAYERS>;
    type Side = [u64; LAYERS];
    /// The position's `spare_tries` and `sixes`; and for three players, the vacant arm.
    type Shared = [u32; 3];

    fn pays_on(&self, cpu: Cpu) -> bool {
        cpu.has_avx2()
    }

    #[inline]
    fn pack(&self, position: &Position<LAYERS>) -> Lane<Self, SEATS> {
        let vacant = position.sides.iter().position(|side| side.is_vacant()).unwrap_or(0) as u32;
        let shared = [position.spare_tries.into(), position.sixes.into(), vacant];
        (by_seat(position.sides, vacant), shared)
    }

    #[inline]
    fn unpack(&self, lane: Lane<Self, SEATS>, mover: Seat) -> Position<LAYERS> {
        let (sides, [spare_tries, sixes, vacant]) = lane;
        Position {
            sides: by_arm(sides, vacant, Side::VACANT),
            movers: 0,
            die: 0,
            stage: Stage::Racing,
            to_move: mover,
            spare_tries: spare_tries as u8,
            sixes: sixes as u8,
        }
    }

    #[inline(always)]
    fn step(&self, lane: &mut Lane<Self, SEATS>, draws: &mut impl Draws) -> Stepped {
        let (rules, (sides, [spare_tries, sixes, vacant])) = (self.book.rules(), *lane);
        let mut arms = by_arm(sides, vacant, Side::NEW);
        let die = draws.roll(SIX);
        let sixes = select(rules.house.three_sixes & (die == SIX), sixes + 1, 0);
        let is_forfeit = sixes > MAX_SIXES.into();

        let movers = rules.movers(&arms, self.pawns, die).unwrap_or(0);
        let mut movers = select(is_forfeit, 0, movers);
        let index = if rules.has_choices() { draws.pick(movers.count_ones()) } else { 0 };
        for passed in 0..MAX_PAWNS - 1 {
            movers = select(index > passed, movers & movers.wrapping_sub(1), movers);
        }
        // With no move, these are both empty, and nothing below changes a side.
        let from = movers & movers.wrapping_neg();
        let to = rules.landing(from, die);
        arms[0].shift(rules.house.track, from, to);
        let (exposed, mut captured) = (select(rules.capture, to & !rules.house.safe, 0), 0);
        for arm in [1, 2, 3] {
            let place = rules.house.track.seen_from(exposed, arm);
            captured |= arms[arm].places() & place;
            arms[arm].lose(place);
        }

        let is_earned = self.earns_a_roll(die) | rules.house.capture_again & (captured != 0);
        let spare_tries = select((rules.tries > 1) & (from == 0), spare_tries, 0);
        let ends_turn = is_forfeit | !is_earned & (spare_tries == 0);
        lane.0 = by_seat(arms, vacant);

        // A word that the rules have no use for is left alone, and then costs nothing.
        let [kept_tries, kept_sixes, kept_vacant] = &mut lane.1;
        if rules.tries > 1 {
            let of_next_seat = rules.spare_tries(Side(lane.0[1]), self.pawns).into();
            *kept_tries =
                select(ends_turn, of_next_seat, spare_tries.wrapping_sub((!is_earned).into()));
        }
        if rules.house.three_sixes {
            *kept_sixes = select(ends_turn, 0, sixes);
        }
        if SEATS == 3 {
            kept_vacant.set_if(ends_turn, select(vacant > 1, vacant.wrapping_sub(1), 3));
        }
        Stepped { is_declined: rules.home(arms[0]) == self.pawns, ends_turn }
    }
}

/// The `sides` on their arms, from the mover's, with `nobody` on the others.
#[inline(always)]
fn by_arm<const LAYERS: usize, const SEATS: usize>(
    sides: [[u64; LAYERS]; SEATS],
    vacant: u32,
    Side(nobody): Side<LAYERS>,
) -> [Side<LAYERS>; ARMS] {
    let mut arms = [sides[0], sides[1], sides[2 % SEATS], sides[SEATS - 1]];
    if SEATS == 2 {
        arms = [sides[0], nobody, sides[1], nobody];
    } else if SEATS == 3 {
        arms[2].set_if(vacant == 1, sides[1]);
        arms[1].set_if(vacant == 1, nobody);
        arms[2].set_if(vacant == 2, nobody);
        arms[3].set_if(vacant == 3, nobody);
    }
    [Side(arms[0]), Side(arms[1]), Side(arms[2]), Side(arms[3])]
}

/// The reverse of [`by_arm`].
#[inline(always)]
fn by_seat<const LAYERS: usize, const SEATS: usize>(
    arms: [Side<LAYERS>; ARMS],
    vacant: u32,
) -> [[u64; LAYERS]; SEATS] {
    let mut sides = [arms[0].0; SEATS];
    for seat in 1..SEATS {
        sides[seat] = arms[if SEATS == 2 { 2 } else { seat }].0;
        if SEATS == 3 {
            sides[seat].set_if(vacant <= seat as u32, arms[seat + 1].0);
        }
    }
    sides
}
