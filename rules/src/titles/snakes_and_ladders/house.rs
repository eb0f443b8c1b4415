//! The game with several dice, or with squares that cost or earn a turn.
//!
//! Each die is a roll of its own. A missed go is one too, of a die with one face.

use itertools::Itertools;

use super::effects::Effect;
use super::setup::RaceSetup;
use crate::titles::dice::no_choices;
use crate::titles::lead::lead;
use crate::titles::per_seat::PerSeat;
use crate::{Act, Facts, Game, Layout, Next, Piece, Seat, Step, Tally, Turn};

pub(super) struct HouseRace(pub(super) RaceSetup);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Counters {
    squares: [u16; Seat::LIMIT],
    /// The turns that each seat has yet to miss.
    to_miss: PerSeat,
    /// The dice of this throw that have been rolled, and their sum.
    rolled: u8,
    sum: u16,
    /// The seat to roll, or the winner.
    to_move: Seat,
    won: bool,
}

impl Counters {
    #[inline(always)]
    fn square(&self, seat: Seat) -> u16 {
        self.squares[seat.index()]
    }

    #[inline(always)]
    fn is_missing(&self) -> bool {
        self.to_miss.get(self.to_move) > 0
    }
}

impl HouseRace {
    /// The throw that a roll of `face` completes, if it is that of the last die.
    #[inline(always)]
    fn throw(&self, counters: &Counters, face: u32) -> Option<u32> {
        (u32::from(counters.rolled) + 1 == self.0.board.dice)
            .then(|| u32::from(counters.sum) + face)
    }

    #[inline(always)]
    fn end_turn(&self, counters: &mut Counters) -> Turn {
        counters.to_move = counters.to_move.next(self.seats());
        Turn::Ends
    }
}

fn in_words(turns: u8) -> String {
    if turns == 1 { "a turn".to_owned() } else { format!("{turns} turns") }
}

/// Indices into [`Game::TALLIES`].
const EXTRA_ROLLS: usize = 0;
const LADDERS: usize = 1;
const LANDINGS: usize = 2;
const MISSED_TURNS: usize = 3;
const SNAKES: usize = 4;

impl Game for HouseRace {
    type State = Counters;
    no_choices!();

    const TALLIES: &'static [&'static str] =
        &["extra_rolls", "ladders", "landings", "missed_turns", "snakes"];

    #[inline(always)]
    fn seats(&self) -> usize {
        self.0.starts.len()
    }

    #[inline]
    fn start(&self) -> Counters {
        let squares = std::array::from_fn(|seat| self.0.starts.get(seat).copied().unwrap_or(0));
        Counters { squares, ..Counters::default() }
    }

    #[inline(always)]
    fn next(&self, counters: &Counters, (): &mut ()) -> Next {
        let seat = counters.to_move;
        let sides = if counters.is_missing() { 1 } else { self.0.board.sides };
        if counters.won { Next::Win(seat) } else { Next::Roll { seat, sides } }
    }

    #[inline(always)]
    fn roll(&self, counters: &mut Counters, face: u32) -> Turn {
        let (RaceSetup { board, effects, .. }, seat) = (&self.0, counters.to_move);
        if counters.is_missing() {
            counters.to_miss.set(seat, counters.to_miss.get(seat) - 1);
            return self.end_turn(counters);
        }
        let Some(throw) = self.throw(counters, face) else {
            (counters.rolled, counters.sum) = (counters.rolled + 1, counters.sum + face as u16);
            return Turn::Continues;
        };
        (counters.rolled, counters.sum) = (0, 0);
        let from = counters.square(seat);
        let (rest, effect) = (board.after(from, throw), effects.of(board, from, throw));
        let goes_on = effects.turn_goes_on(board, from, throw);
        counters.squares[seat.index()] = rest;
        counters.to_miss.set(seat, effect.missed_turns);
        if rest == board.last {
            counters.won = true;
            return Turn::Ends;
        }
        if goes_on { Turn::Continues } else { self.end_turn(counters) }
    }

    fn picture(&self, counters: &Counters) -> String {
        let line = |seat| {
            let line = self.0.board.show(seat, counters.square(seat));
            match counters.to_miss.get(seat) {
                0 => line,
                turns => format!("{line}, with {} to miss", in_words(turns)),
            }
        };
        let thrown = (counters.rolled > 0).then(|| format!("rolled so far: {}", counters.sum));
        Seat::all(self.seats()).map(line).chain(thrown).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Counters, Self::Move>, tally: &mut impl Tally) {
        let RaceSetup { board, effects, .. } = &self.0;
        let (seat, Act::Roll(face)) = (step.seat, step.act);
        let from = step.before.square(seat);
        if step.before.is_missing() {
            return tally.add_at(MISSED_TURNS, seat, 1, from.into());
        }
        let Some(throw) = self.throw(step.before, face) else { return };
        let Some(landing) = board.landing(from, throw) else { return };
        tally.add_at(LANDINGS, seat, 1, landing.into());
        let rest = board.rest(landing);
        if rest != landing {
            tally.add_at(if rest > landing { LADDERS } else { SNAKES }, seat, 1, landing.into());
        }
        if effects.of(board, from, throw).rolls_again {
            tally.add_at(EXTRA_ROLLS, seat, 1, rest.into());
        }
    }

    fn layout(&self) -> Option<Layout> {
        Some(self.0.effects.mark(self.0.board.layout()))
    }

    fn pieces(&self, counters: &Counters) -> Vec<Piece> {
        let counter = |seat| Piece::new(counters.square(seat).into(), seat);
        Seat::all(self.seats()).map(counter).collect()
    }

    fn describe_roll(&self, counters: &Counters, face: u32) -> Option<String> {
        let RaceSetup { board, effects, .. } = &self.0;
        let from = counters.square(counters.to_move);
        if counters.is_missing() {
            return Some(format!("misses a turn on {from}"));
        }
        let throw = self.throw(counters, face)?;
        let described = board.describe(from, throw);
        Some(match effects.of(board, from, throw) {
            Effect { rolls_again: true, .. } => format!("{described}, earns a roll"),
            Effect { missed_turns: 0, .. } => described,
            Effect { missed_turns, .. } => {
                format!("{described}, must miss {}", in_words(missed_turns))
            }
        })
    }

    #[inline]
    fn evaluate(&self, counters: &Counters, seat: Seat) -> Option<i32> {
        Some(lead(seat, self.seats(), |seat| counters.square(seat).into()))
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in()
            .race(|game: &Self, seat| Self(game.0.alone(seat)))
            .optional_jumps(|game, from| Self(game.0.without_jump(from)))
    }
}
