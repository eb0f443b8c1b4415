//! The course of a game: rolls, moves, captures and whose turn it is.

use std::hint::cold_path;

use itertools::Itertools;

use super::rulebook::Rulebook;
use super::rules::SIX;
use super::side::Side;
use super::track::{ARMS, YARD};
use super::{assess, cross, size, strategy, worth};
use crate::kernel::KernelHost;
use crate::titles::lead::lead;
use crate::{Act, Cpu, Facts, Game, Inputs, Layout, Next, Piece, Seat, Step, Tally, Turn};

/// The one number of players for which it matters who starts.
const UNEVEN_TABLE: usize = 3;
/// The sixes in a row that may be played under `three_sixes`.
pub(super) const MAX_SIXES: u8 = 2;

/// A game whose sides have `LAYERS`, which must be enough for its stacks.
#[derive(Clone)]
pub(super) struct Race<R, const LAYERS: usize> {
    pub(super) seats: usize,
    pub(super) pawns: u32,
    pub(super) book: R,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position<const LAYERS: usize> {
    /// By arm, from that of the seat to move. No index varies in play, so they can stay in registers.
    pub(super) sides: [Side<LAYERS>; ARMS],
    /// The places from which `die` allows a move. Both are 0 unless a move is due.
    pub(super) movers: u64,
    pub(super) die: u8,
    pub(super) stage: Stage,
    pub(super) to_move: Seat,
    /// How many more rolls may allow no move without ending the turn.
    pub(super) spare_tries: u8,
    /// The sixes in a row that this turn has just had, under `three_sixes`.
    pub(super) sixes: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    DrawingArms,
    Racing,
    Won,
}

impl<const LAYERS: usize> Position<LAYERS> {
    #[inline(always)]
    fn face_next_arm(&mut self) {
        let [first, second, third, fourth] = self.sides;
        self.sides = [second, third, fourth, first];
    }
}

impl<R: Rulebook, const LAYERS: usize> Race<R, LAYERS> {
    /// The place of each seat's side in `sides`.
    #[inline(always)]
    fn arms(&self, position: &Position<LAYERS>) -> [usize; ARMS] {
        let (mut arms, mut seat) = ([0; ARMS], position.to_move);
        for arm in (0..ARMS).filter(|&arm| !position.sides[arm].is_vacant()) {
            arms[seat.index()] = arm;
            seat = seat.next(self.seats);
        }
        arms
    }

    #[inline(always)]
    pub(super) fn earns_a_roll(&self, die: u32) -> bool {
        self.book.rules().six_again & (die == SIX)
    }

    #[inline(always)]
    fn end_turn(&self, position: &mut Position<LAYERS>) -> Turn {
        let rules = self.book.rules();
        position.to_move = position.to_move.next(self.seats);
        position.face_next_arm();
        while position.sides[0].is_vacant() {
            position.face_next_arm();
        }
        if rules.tries > 1 {
            position.spare_tries = rules.spare_tries(position.sides[0], self.pawns);
        }
        if rules.house.three_sixes {
            position.sixes = 0;
        }
        Turn::Ends
    }
}

/// Indices into [`Game::TALLIES`].
const CAPTURES: usize = 0;
const ENTRIES: usize = 1;
const LANDINGS: usize = 2;
const WASTED_ROLLS: usize = 3;

impl<R: Rulebook, const LAYERS: usize> Game for Race<R, LAYERS> {
    type State = Position<LAYERS>;
    /// The place that the pawn leaves.
    type Move = u64;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Both;
    const TALLIES: &'static [&'static str] = &["captures", "entries", "landings", "wasted_rolls"];

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn start(&self) -> Position<LAYERS> {
        let is_played = |arm| if self.seats == 2 { arm % 2 == 0 } else { arm < self.seats };
        Position {
            sides: std::array::from_fn(|arm| if is_played(arm) { Side::NEW } else { Side::VACANT }),
            movers: 0,
            die: 0,
            stage: if self.seats == UNEVEN_TABLE { Stage::DrawingArms } else { Stage::Racing },
            to_move: Seat::FIRST,
            spare_tries: self.book.rules().spare_tries(Side::<LAYERS>::NEW, self.pawns),
            sixes: 0,
        }
    }

    #[inline(always)]
    fn next(&self, position: &Position<LAYERS>, (): &mut ()) -> Next {
        let seat = position.to_move;
        if position.movers != 0 {
            let has_choices = self.book.rules().has_choices();
            let count = if has_choices { position.movers.count_ones() } else { 1 };
            return Next::Choose { seat, count };
        }
        if position.stage == Stage::Racing {
            return Next::Roll { seat, sides: SIX };
        }
        cold_path();
        if position.stage == Stage::Won {
            Next::Win(seat)
        } else {
            Next::Roll { seat, sides: UNEVEN_TABLE as u32 }
        }
    }

    #[inline(always)]
    fn roll(&self, position: &mut Position<LAYERS>, face: u32) -> Turn {
        if position.stage == Stage::DrawingArms {
            cold_path();
            (1..face).for_each(|_| position.face_next_arm());
            position.stage = Stage::Racing;
            return Turn::Continues;
        }
        let rules = self.book.rules();
        if rules.house.three_sixes {
            position.sixes = (position.sixes + 1) * u8::from(face == SIX);
            if position.sixes > MAX_SIXES {
                cold_path();
                return self.end_turn(position);
            }
        }
        if let Some(movers) = rules.movers(&position.sides, self.pawns, face) {
            (position.movers, position.die, position.spare_tries) = (movers, face as u8, 0);
            return Turn::Continues;
        }
        if self.earns_a_roll(face) {
            return Turn::Continues;
        }
        if rules.tries > 1 && position.spare_tries > 0 {
            position.spare_tries -= 1;
            return Turn::Continues;
        }
        self.end_turn(position)
    }

    #[inline(always)]
    fn nth(&self, position: &Position<LAYERS>, (): &(), index: u32, cpu: Cpu) -> u64 {
        cpu.nth_one(position.movers, index)
    }

    #[inline(always)]
    fn play(&self, position: &mut Position<LAYERS>, from: u64) -> Turn {
        let (rules, die) = (self.book.rules(), u32::from(position.die));
        let to = rules.landing(from, die);
        let is_rewarded = rules.house.capture_again && rules.captures_any(&position.sides, to);
        position.sides[0].shift(rules.house.track, from, to);
        (position.movers, position.die) = (0, 0);
        if rules.home(position.sides[0]) == self.pawns {
            cold_path();
            position.stage = Stage::Won;
            return Turn::Ends;
        }
        rules.capture_at(&mut position.sides, to);
        if self.earns_a_roll(die) | is_rewarded { Turn::Continues } else { self.end_turn(position) }
    }

    fn notation(&self, position: &Position<LAYERS>, from: u64) -> String {
        let to = self.book.rules().landing(from, position.die.into());
        format!("{}-{}", from.trailing_zeros(), to.trailing_zeros())
    }

    fn picture(&self, position: &Position<LAYERS>) -> String {
        let (track, arms) = (self.book.rules().house.track, self.arms(position));
        let sides = Seat::all(self.seats).zip(arms).map(|(seat, arm)| {
            let (side, arm) = (position.sides[arm], (arm + ARMS - arms[0]) % ARMS + 1);
            let yard = (side.out()..self.pawns).map(|_| 0);
            let pawns = yard.chain(side.progress(track)).map(|progress| format!("{progress:2}"));
            format!("seat {seat}, arm {arm}: {}", pawns.format(" "))
        });
        let die = (position.movers != 0).then(|| format!("die: {}", position.die));
        sides.chain(die).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Position<LAYERS>, u64>, tally: &mut impl Tally) {
        let Step { seat, before, after, .. } = *step;
        let Act::Move(from) = step.act else {
            let is_wasted = (before.stage == Stage::Racing) & (after.movers == 0);
            return tally.add(WASTED_ROLLS, seat, is_wasted.into());
        };
        let rules = self.book.rules();
        let to = rules.landing(from, before.die.into());
        tally.add_at(LANDINGS, seat, 1, to.trailing_zeros());
        tally.add(ENTRIES, seat, (from == YARD).into());
        if rules.capture && rules.captures_any(&before.sides, to) {
            let captives = rules.captives(&before.sides, to);
            tally.add_at(CAPTURES, seat, captives as i32, to.trailing_zeros());
        }
    }

    /// The notation has no name for the lanes and yards of the other sides.
    fn place_name(&self, place: u32) -> String {
        let centre = cross::centre(self.book.rules().house.track);
        if place <= centre { place.to_string() } else { String::new() }
    }

    fn layout(&self) -> Option<Layout> {
        let house = self.book.rules().house;
        Some(cross::layout(house.track, house.safe))
    }

    fn pieces(&self, position: &Position<LAYERS>) -> Vec<Piece> {
        let (track, arms) = (self.book.rules().house.track, self.arms(position));
        let pawns = |(seat, arm): (Seat, usize)| {
            let (side, arm) = (position.sides[arm], ((arm + ARMS - arms[0]) % ARMS) as u32);
            let yard =
                (0..self.pawns - side.out()).map(move |pawn| cross::yard_place(track, arm, pawn));
            let out = side.progress(track).map(move |progress| cross::place(track, arm, progress));
            yard.chain(out).map(move |place| Piece::new(place, seat))
        };
        Seat::all(self.seats).zip(arms).flat_map(pawns).collect()
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position<LAYERS>, seat: Seat) -> Option<i32> {
        let (rules, arms) = (self.book.rules(), self.arms(position));
        let mut worths = [0; Seat::LIMIT];
        for (worth, &arm) in worths.iter_mut().zip(&arms[..self.seats]) {
            *worth = worth::of_side(rules, &position.sides, arm);
        }
        Some(lead(seat, self.seats, |seat| worths[seat.index()]))
    }

    /// The lead over the best rival, and over them all: any of them may yet come first.
    #[inline(always)]
    fn assess(&self, position: &Position<LAYERS>, seat: Seat) -> Option<i32> {
        let (rules, arms) = (self.book.rules(), self.arms(position));
        let mut worths = [0; Seat::LIMIT];
        for (worth, &arm) in worths.iter_mut().zip(&arms[..self.seats]) {
            *worth = assess::of_side(rules, &position.sides, arm, self.pawns);
        }
        let over_all = self.seats as i32 * worths[seat.index()] - worths.iter().sum::<i32>();
        Some(lead(seat, self.seats, |seat| worths[seat.index()]) + over_all)
    }

    #[inline(always)]
    fn rate(&self, strategy: &str, position: &Position<LAYERS>, from: u64) -> Option<i32> {
        let (rules, mut sides) = (self.book.rules(), position.sides);
        let to = rules.landing(from, position.die.into());
        match strategy {
            strategy::LEADER => Some(from.trailing_zeros() as i32),
            strategy::AGGRESSIVE => Some(strategy::progress_taken(rules, &sides, to) as i32),
            strategy::DEFENSIVE => {
                sides[0].shift(rules.house.track, from, to);
                rules.capture_at(&mut sides, to);
                Some(-(strategy::exposed_pawns(rules, &sides, self.pawns) as i32))
            }
            _ => None,
        }
    }

    fn facts(&self) -> Facts<Self> {
        let rules = self.book.rules();
        let facts =
            Facts::built_in().at_least_states(size::fewest_states(rules, self.seats, self.pawns));
        if rules.has_contact() { facts } else { facts.race(|game, _| Self { seats: 1, ..*game }) }
    }

    fn offer_kernel<H: KernelHost<Self::State>>(&self, host: H) -> Option<H::Output> {
        match self.seats {
            2 => Some(host.take::<_, 2>(self.clone())),
            3 => Some(host.take::<_, 3>(self.clone())),
            4 => Some(host.take::<_, 4>(self.clone())),
            _ => None,
        }
    }
}

#[cfg(test)]
impl<R: Rulebook, const LAYERS: usize> Race<R, LAYERS> {
    /// The progress of the pawns that `seat` has out.
    pub(super) fn pawns_out(&self, position: &Position<LAYERS>, seat: Seat) -> Vec<u32> {
        let side = position.sides[self.arms(position)[seat.index()]];
        side.progress(self.book.rules().house.track).collect()
    }

    /// The start, but with each seat's pawns at the progress given.
    pub(super) fn with_pawns(&self, pawns: &[&[u32]]) -> Position<LAYERS> {
        let (track, mut position) = (self.book.rules().house.track, self.start());
        for (arm, pawns) in self.arms(&position).into_iter().zip(pawns) {
            let side = &mut position.sides[arm];
            pawns.iter().for_each(|progress| side.shift(track, YARD, 1 << progress));
        }
        position.spare_tries = self.book.rules().spare_tries(position.sides[0], self.pawns);
        position
    }
}
