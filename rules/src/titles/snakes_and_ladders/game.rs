//! The game with one die and no special squares, in which a roll is one look-up.

use std::hint::cold_path;

use itertools::Itertools;

use super::setup::RaceSetup;
use super::track::{Place, Track};
use crate::titles::dice::no_choices;
use crate::titles::lead::lead;
use crate::{Act, Facts, Game, Layout, Next, Piece, Seat, Step, Tally, Turn};

/// The room in which counters trade places after each turn. The mover's is then always the first,
/// and both can stay in registers.
pub(super) const PAIR: usize = 2;

/// A game with room for `ROOM` counters.
pub(super) struct Race<const ROOM: usize> {
    setup: RaceSetup,
    track: Track,
    seats: usize,
    starts: [Place; ROOM],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Counters<const ROOM: usize> {
    places: [Place; ROOM],
    /// The seat to roll, or the winner.
    to_move: Seat,
    won: bool,
}

impl<const ROOM: usize> Counters<ROOM> {
    /// Where `places` keeps the counter of `seat`.
    #[inline(always)]
    fn slot(&self, seat: Seat) -> usize {
        if ROOM == PAIR { usize::from(seat != self.to_move) } else { seat.index() }
    }

    #[inline(always)]
    fn pass_the_die(&mut self, seats: usize) {
        if ROOM == PAIR {
            self.to_move = self.to_move.opponent();
            self.places.swap(0, 1);
        } else {
            self.to_move = self.to_move.next(seats);
        }
    }
}

impl<const ROOM: usize> Race<ROOM> {
    /// The game on a [plain](RaceSetup::is_plain) setup, whose players must fit in the room.
    pub(super) fn new(setup: RaceSetup) -> Self {
        let (RaceSetup { board, starts, .. }, seats) = (&setup, setup.starts.len());
        // A lone player always keeps the die.
        let track = Track::new(board, |face| seats == 1 || board.is_lucky(face));
        let starts =
            std::array::from_fn(|seat| track.place_of(starts.get(seat).copied().unwrap_or(0)));
        Self { setup, track, seats, starts }
    }

    #[inline(always)]
    pub(super) fn square(&self, counters: &Counters<ROOM>, seat: Seat) -> u16 {
        self.track.square_at(counters.places[counters.slot(seat)])
    }
}

/// Indices into [`Game::TALLIES`].
const LADDERS: usize = 0;
const LANDINGS: usize = 1;
const SNAKES: usize = 2;

impl<const ROOM: usize> Game for Race<ROOM> {
    type State = Counters<ROOM>;
    no_choices!();

    const TALLIES: &'static [&'static str] = &["ladders", "landings", "snakes"];

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn start(&self) -> Self::State {
        Counters { places: self.starts, to_move: Seat::FIRST, won: false }
    }

    #[inline(always)]
    fn next(&self, counters: &Self::State, (): &mut ()) -> Next {
        let seat = counters.to_move;
        if counters.won {
            Next::Win(seat)
        } else {
            Next::Roll { seat, sides: self.setup.board.sides }
        }
    }

    #[inline(always)]
    fn roll(&self, counters: &mut Self::State, face: u32) -> Turn {
        let place = &mut counters.places[counters.slot(counters.to_move)];
        let step = self.track.step(*place, face);
        if let Some(reached) = step.plain() {
            *place = reached;
            counters.pass_the_die(self.seats);
            return Turn::Ends;
        }
        // This keeps it a branch, so that the next seat's roll need not wait for this one.
        cold_path();
        (*place, counters.won) = (step.place(), step.wins());
        let again = self.setup.board.is_lucky(face) && !counters.won;
        if again { Turn::Continues } else { Turn::Ends }
    }

    fn picture(&self, counters: &Self::State) -> String {
        let line = |seat| self.setup.board.show(seat, self.square(counters, seat));
        Seat::all(self.seats).map(line).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Self::State, Self::Move>, tally: &mut impl Tally) {
        let (seat, Act::Roll(face)) = (step.seat, step.act);
        let landing = self.track.landing(step.before.places[step.before.slot(seat)], face);
        // Adding 0 is cheaper than a branch that the die decides.
        let square = landing.square.into();
        tally.add_at(LANDINGS, seat, landing.has_moved.into(), square);
        tally.add_at(LADDERS, seat, (landing.jump > 0).into(), square);
        tally.add_at(SNAKES, seat, (landing.jump < 0).into(), square);
    }

    fn layout(&self) -> Option<Layout> {
        Some(self.setup.board.layout())
    }

    fn pieces(&self, counters: &Self::State) -> Vec<Piece> {
        let counter = |seat| Piece::new(self.square(counters, seat).into(), seat);
        Seat::all(self.seats).map(counter).collect()
    }

    fn describe_roll(&self, counters: &Self::State, face: u32) -> Option<String> {
        Some(self.setup.board.describe(self.square(counters, counters.to_move), face))
    }

    #[inline]
    fn evaluate(&self, counters: &Self::State, seat: Seat) -> Option<i32> {
        Some(lead(seat, self.seats, |seat| self.square(counters, seat).into()))
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in()
            .race(|game: &Self, seat| Self::new(game.setup.alone(seat)))
            .optional_jumps(|game, from| Self::new(game.setup.without_jump(from)))
    }
}
