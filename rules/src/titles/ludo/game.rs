//! The course of a game: rolls, moves, captures and whose turn it is.

use std::hint::cold_path;

use itertools::Itertools;

use super::rules::{Rulebook, SIX};
use super::side::{ARMS, Side, YARD, seen_from_the_others};
use super::{cross, size, worth};
use crate::titles::lead::lead;
use crate::{Act, Cpu, Facts, Game, Inputs, Layout, Next, Piece, Seat, Step, Tally, Turn};

/// The one number of players for which it matters who starts.
const UNEVEN_TABLE: usize = 3;

#[derive(Clone)]
pub(super) struct Race<R> {
    pub(super) seats: usize,
    pub(super) pawns: u32,
    pub(super) book: R,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// By arm, from that of the seat to move. No index varies in play, so they can stay in registers.
    sides: [Side; ARMS],
    /// The places from which `die` allows a move. Both are 0 unless a move is due.
    movers: u64,
    die: u8,
    stage: Stage,
    to_move: Seat,
    /// How many more rolls may allow no move without ending the turn.
    spare_tries: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    DrawingArms,
    Racing,
    Won,
}

impl Position {
    /// Sends back any enemy that stands where the side to move has just landed.
    #[inline(always)]
    fn capture(&mut self, landing: u64) {
        let [_, enemies @ ..] = &mut self.sides;
        for (enemy, &place) in enemies.iter_mut().zip(seen_from_the_others(landing)) {
            enemy.lose(place);
        }
    }

    #[inline(always)]
    fn face_next_arm(&mut self) {
        let [first, second, third, fourth] = self.sides;
        self.sides = [second, third, fourth, first];
    }
}

impl<R: Rulebook> Race<R> {
    /// The place of each seat's side in `sides`.
    #[inline(always)]
    fn arms(&self, position: &Position) -> [usize; ARMS] {
        let (mut arms, mut seat) = ([0; ARMS], position.to_move);
        for arm in (0..ARMS).filter(|&arm| position.sides[arm] != Side::VACANT) {
            arms[seat.index()] = arm;
            seat = seat.next(self.seats);
        }
        arms
    }

    #[inline(always)]
    fn earns_a_roll(&self, die: u32) -> bool {
        self.book.rules().six_again & (die == SIX)
    }

    #[inline(always)]
    fn end_turn(&self, position: &mut Position) -> Turn {
        let rules = self.book.rules();
        position.to_move = position.to_move.next(self.seats);
        position.face_next_arm();
        while position.sides[0] == Side::VACANT {
            position.face_next_arm();
        }
        if rules.tries > 1 {
            position.spare_tries = rules.spare_tries(position.sides[0], self.pawns);
        }
        Turn::Ends
    }
}

/// Indices into [`Game::TALLIES`].
const CAPTURES: usize = 0;
const ENTRIES: usize = 1;
const LANDINGS: usize = 2;
const WASTED_ROLLS: usize = 3;

impl<R: Rulebook> Game for Race<R> {
    type State = Position;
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
    fn start(&self) -> Position {
        let is_played = |arm| if self.seats == 2 { arm % 2 == 0 } else { arm < self.seats };
        Position {
            sides: std::array::from_fn(|arm| if is_played(arm) { Side::NEW } else { Side::VACANT }),
            movers: 0,
            die: 0,
            stage: if self.seats == UNEVEN_TABLE { Stage::DrawingArms } else { Stage::Racing },
            to_move: Seat::FIRST,
            spare_tries: self.book.rules().spare_tries(Side::NEW, self.pawns),
        }
    }

    #[inline(always)]
    fn next(&self, position: &Position, (): &mut ()) -> Next {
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
    fn roll(&self, position: &mut Position, face: u32) -> Turn {
        if position.stage == Stage::DrawingArms {
            cold_path();
            (1..face).for_each(|_| position.face_next_arm());
            position.stage = Stage::Racing;
            return Turn::Continues;
        }
        let rules = self.book.rules();
        if let Some(movers) = rules.movers(position.sides[0], self.pawns, face) {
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
    fn nth(&self, position: &Position, (): &(), index: u32, cpu: Cpu) -> u64 {
        cpu.nth_one(position.movers, index)
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, from: u64) -> Turn {
        let (rules, die) = (self.book.rules(), u32::from(position.die));
        let to = rules.landing(from, die);
        position.sides[0].shift(from, to);
        (position.movers, position.die) = (0, 0);
        if rules.home(position.sides[0]) == self.pawns {
            cold_path();
            position.stage = Stage::Won;
            return Turn::Ends;
        }
        if rules.capture {
            position.capture(to);
        }
        if self.earns_a_roll(die) { Turn::Continues } else { self.end_turn(position) }
    }

    fn notation(&self, position: &Position, from: u64) -> String {
        let to = self.book.rules().landing(from, position.die.into());
        format!("{}-{}", from.trailing_zeros(), to.trailing_zeros())
    }

    fn picture(&self, position: &Position) -> String {
        let arms = self.arms(position);
        let sides = Seat::all(self.seats).zip(arms).map(|(seat, arm)| {
            let (side, arm) = (position.sides[arm], (arm + ARMS - arms[0]) % ARMS + 1);
            let yard = (side.out()..self.pawns).map(|_| 0);
            let pawns = yard.chain(side.progress()).map(|progress| format!("{progress:2}"));
            format!("seat {seat}, arm {arm}: {}", pawns.format(" "))
        });
        let die = (position.movers != 0).then(|| format!("die: {}", position.die));
        sides.chain(die).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Position, u64>, tally: &mut impl Tally) {
        let Step { seat, before, after, .. } = *step;
        let Act::Move(from) = step.act else {
            let is_wasted = (before.stage == Stage::Racing) & (after.movers == 0);
            return tally.add(WASTED_ROLLS, seat, is_wasted.into());
        };
        let rules = self.book.rules();
        let to = rules.landing(from, before.die.into());
        tally.add_at(LANDINGS, seat, 1, to.trailing_zeros());
        tally.add(ENTRIES, seat, (from == YARD).into());
        let enemies = before.sides[1..].iter().zip(seen_from_the_others(to));
        if rules.capture && enemies.fold(0, |met, (side, place)| met | side.places() & place) != 0 {
            tally.add_at(CAPTURES, seat, 1, to.trailing_zeros());
        }
    }

    /// The notation has no name for the lanes and yards of the other sides.
    fn place_name(&self, place: u32) -> String {
        if place <= cross::HOME { place.to_string() } else { String::new() }
    }

    fn layout(&self) -> Option<Layout> {
        Some(cross::layout())
    }

    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let arms = self.arms(position);
        let pawns = |(seat, arm): (Seat, usize)| {
            let (side, arm) = (position.sides[arm], ((arm + ARMS - arms[0]) % ARMS) as u32);
            let yard = (0..self.pawns - side.out()).map(move |pawn| cross::yard_place(arm, pawn));
            let out = side.progress().map(move |progress| cross::place(arm, progress));
            yard.chain(out).map(move |place| Piece::new(place, seat))
        };
        Seat::all(self.seats).zip(arms).flat_map(pawns).collect()
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position, seat: Seat) -> Option<i32> {
        let (rules, arms) = (self.book.rules(), self.arms(position));
        let mut worths = [0; Seat::LIMIT];
        for (worth, &arm) in worths.iter_mut().zip(&arms[..self.seats]) {
            *worth = worth::of_side(rules, &position.sides, arm);
        }
        Some(lead(seat, self.seats, |seat| worths[seat.index()]))
    }

    fn facts(&self) -> Facts<Self> {
        let rules = self.book.rules();
        let facts =
            Facts::default().at_least_states(size::fewest_states(rules, self.seats, self.pawns));
        if rules.capture { facts } else { facts.race(|game, _| Self { seats: 1, ..*game }) }
    }
}

#[cfg(test)]
impl<R: Rulebook> Race<R> {
    /// The progress of the pawns that `seat` has out.
    pub(super) fn pawns_out(&self, position: &Position, seat: Seat) -> Vec<u32> {
        position.sides[self.arms(position)[seat.index()]].progress().collect()
    }

    /// The start, but with each seat's pawns at the progress given.
    pub(super) fn with_pawns(&self, pawns: &[&[u32]]) -> Position {
        let mut position = self.start();
        for (arm, pawns) in self.arms(&position).into_iter().zip(pawns) {
            let side = &mut position.sides[arm];
            pawns.iter().for_each(|progress| side.shift(YARD, 1 << progress));
        }
        position.spare_tries = self.book.rules().spare_tries(position.sides[0], self.pawns);
        position
    }
}
