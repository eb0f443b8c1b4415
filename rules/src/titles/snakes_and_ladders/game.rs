//! The counters on a board, and whose turn it is.

use std::convert::Infallible;
use std::hint::cold_path;

use itertools::Itertools;

use super::board::Board;
use super::track::{Place, Track};
use super::{HEAD_START, JUMPS, PLAYERS, SIX_AGAIN};
use crate::options::Options;
use crate::titles::lead::lead;
use crate::{Act, Cpu, Error, Facts, Game, Inputs, Layout, Next, Piece, Seat, Step, Tally, Turn};

/// The room in which counters trade places after each turn. The mover's is then always the first,
/// and both can stay in registers.
pub(super) const PAIR: usize = 2;

/// A game with room for `ROOM` counters.
pub(super) struct Race<const ROOM: usize> {
    board: Board,
    track: Track,
    seats: usize,
    starts: [Place; ROOM],
    six_again: bool,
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
    /// The game of `options`, whose players must fit in the room.
    pub(super) fn new(options: &Options) -> Result<Self, Error> {
        let board = Board::new(options)?;
        let (players, head_start) = (options.get(&PLAYERS), options.get(&HEAD_START));
        let (last, foremost) = (u32::from(board.last), (players - 1) * head_start);
        if foremost >= last {
            let most = (last - 1) / (players - 1);
            return Err(Error::new(format!(
                "seat {players} would start on square {foremost}, and the game is won on square \
                 {last}; give `head_start` of at most {most}"
            )));
        }
        let seats = players as usize;
        let mut starts = [0; ROOM];
        for seat in Seat::all(seats) {
            let start = (seat.index() as u32 * head_start) as u16;
            let furthest = board.furthest_from(start);
            if furthest != board.last {
                let message = format!(
                    "the board cannot be won: seat {seat} never gets beyond square {furthest} of \
                     {last}; take away a snake just after that square, or give the die more `sides`"
                );
                return Err(Error::new(message).at(&JUMPS));
            }
            starts[seat.index()] = start;
        }
        Ok(Self::on(board, &starts[..seats], options.get(&SIX_AGAIN)))
    }

    fn on(board: Board, starts: &[u16], six_again: bool) -> Self {
        let seats = starts.len();
        // A lone player always keeps the die.
        let track = Track::new(&board, |face| seats == 1 || (six_again && face == board.sides));
        let starts =
            std::array::from_fn(|seat| track.place_of(starts.get(seat).copied().unwrap_or(0)));
        Self { board, track, seats, starts, six_again }
    }

    fn without_jump(&self, from: u32) -> Self {
        let starts = Seat::all(self.seats).map(|seat| self.square(&self.start(), seat));
        Self::on(self.board.without_jump(from), &starts.collect_vec(), self.six_again)
    }

    fn alone(&self, seat: Seat) -> Self {
        Self::on(self.board.clone(), &[self.square(&self.start(), seat)], self.six_again)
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
    type Move = Infallible;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Dice;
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
        if counters.won { Next::Win(seat) } else { Next::Roll { seat, sides: self.board.sides } }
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
        let again = self.six_again && face == self.board.sides && !counters.won;
        if again { Turn::Continues } else { Turn::Ends }
    }

    fn nth(&self, _: &Self::State, (): &(), _: u32, _: Cpu) -> Infallible {
        unreachable!("snakes and ladders offers no choices")
    }

    fn play(&self, _: &mut Self::State, choice: Infallible) -> Turn {
        match choice {}
    }

    fn notation(&self, _: &Self::State, choice: Infallible) -> String {
        match choice {}
    }

    fn picture(&self, counters: &Self::State) -> String {
        let line = |seat: Seat| {
            format!("seat {seat}: square {} of {}", self.square(counters, seat), self.board.last)
        };
        Seat::all(self.seats).map(line).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Self::State, Infallible>, tally: &mut impl Tally) {
        let (seat, Act::Roll(face)) = (step.seat, step.act);
        let landing = self.track.landing(step.before.places[step.before.slot(seat)], face);
        // Adding 0 is cheaper than a branch that the die decides.
        let square = landing.square.into();
        tally.add_at(LANDINGS, seat, landing.has_moved.into(), square);
        tally.add_at(LADDERS, seat, (landing.jump > 0).into(), square);
        tally.add_at(SNAKES, seat, (landing.jump < 0).into(), square);
    }

    fn layout(&self) -> Option<Layout> {
        let layout = Layout::default().point(0, 0.0, -1.0).track(1..=self.board.last.into());
        Some(self.board.jumps.iter().fold(layout, |layout, &[from, to]| layout.jump(from, to)))
    }

    fn pieces(&self, counters: &Self::State) -> Vec<Piece> {
        let counter = |seat| Piece::new(self.square(counters, seat).into(), seat);
        Seat::all(self.seats).map(counter).collect()
    }

    fn describe_roll(&self, counters: &Self::State, face: u32) -> Option<String> {
        let from = self.square(counters, counters.to_move);
        let rest = self.board.after(from, face);
        Some(match self.board.landing(from, face) {
            None => format!("stays on {from}"),
            Some(landing) if rest > landing => format!("{from} → {landing}, ladder to {rest}"),
            Some(landing) if rest < landing => format!("{from} → {landing}, snake to {rest}"),
            Some(landing) => format!("{from} → {landing}"),
        })
    }

    #[inline]
    fn evaluate(&self, counters: &Self::State, seat: Seat) -> Option<i32> {
        Some(lead(seat, self.seats, |seat| self.square(counters, seat).into()))
    }

    fn facts(&self) -> Facts<Self> {
        Facts::default().race(Self::alone).optional_jumps(Self::without_jump)
    }
}
