//! Nim: several piles, and any number of matches from one of them.

mod counted;
mod packed;
#[cfg(test)]
mod tests;

use std::fmt::Debug;
use std::hash::Hash;

use itertools::{Itertools, izip};

use self::counted::Counted;
use self::packed::Packed;
use super::last::Last;
use crate::options::{Count, Counts, Flag, Key, Keyword, Options};
use crate::{
    Act, Cpu, Error, Facts, Game, Host, Inputs, Layout, Next, Piece, Seat, Spec, Step, Tally,
    Title, Turn,
};

const MAX_PILES: usize = 16;

const PILES: Key<Counts> =
    Key::counts("piles", &[3, 4, 5], 1..=255, MAX_PILES, "Matches in each pile").assumed();
const PLAYERS: Key<Count> = Key::count("players", 2, 2..=8, "Number of players");
const LAST: Key<Keyword<Last>> = Last::key(Last::Loses);
const LAST_ALONE: Key<Flag> =
    Key::flag("last_alone", true, "Whether the last match must be taken by itself");

pub(super) struct Nim;

impl Title for Nim {
    fn spec() -> Spec {
        Spec::new("nim", "Take any number of matches from one pile")
            .rule(
                "In turn, each player takes one or more matches from a single pile. Taking from \
                 two piles of the same size counts as two different moves.",
            )
            .rule(
                "With `last_alone`, the last match on the table has to be taken by itself: when \
                 one pile is left, it cannot be taken whole unless it is a single match.",
            )
            .rule(
                "With `last=wins`, whoever takes the last match wins. With `last=loses`, the \
                 player who would move next does.",
            )
            .caveat(
                "Plain `nim` follows printed rules in which the last match must be taken by \
                 itself. The games that most people know are `nim:normal`, `nim:misere` and \
                 `nim:marienbad`.",
            )
            .caveat_about(&[LAST_ALONE.name()])
            .notation("The pile, then the number taken: `2:3` takes three from the second pile.")
            .option(&PILES)
            .option(&PLAYERS)
            .option(&LAST)
            .option(&LAST_ALONE)
            .preset("normal", "last=wins,last_alone=false", "Taking the last match wins")
            .preset("misere", "last_alone=false", "Taking the last match loses")
            .preset(
                "marienbad",
                "piles=1+3+5+7,last_alone=false",
                "The misère game of the film Last Year at Marienbad",
            )
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(if Packed::fits(&options.get(&PILES)) {
            host.take(Taking::<Packed>::new(options))
        } else {
            host.take(Taking::<Counted>::new(options))
        })
    }
}

/// A way to hold the piles.
///
/// Each match stands for the move that takes it and all above it. Matches are in order of their
/// piles, and within a pile from the bottom.
trait Encoding: Sized + Send + Sync + 'static {
    type Piles: Copy + Eq + Hash + Debug + Send + Sync;
    type Match: Copy + Eq + Debug + Send + Sync;

    /// The encoding for piles that start at these sizes, and those piles.
    fn new(sizes: &[u32]) -> (Self, Self::Piles);

    fn sizes(&self, piles: Self::Piles) -> Vec<u32>;

    fn total(piles: Self::Piles) -> u32;

    /// Whether no two piles have matches.
    fn is_one_pile(piles: Self::Piles) -> bool;

    /// How many piles have more than one match.
    fn big_piles(&self, piles: Self::Piles) -> u32;

    /// Whether the exclusive or of the sizes is zero.
    fn is_balanced(&self, piles: Self::Piles) -> bool;

    fn nth(piles: Self::Piles, index: u32, cpu: Cpu) -> Self::Match;

    /// The pile that holds a match, from 0.
    fn pile_of(&self, one: Self::Match) -> u32;

    /// What is left once `lowest` and the matches above it are taken.
    fn take(piles: Self::Piles, lowest: Self::Match) -> Self::Piles;
}

/// The rules, in either encoding.
struct Taking<E: Encoding> {
    encoding: E,
    start: E::Piles,
    seats: usize,
    last: Last,
    last_alone: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State<Piles> {
    piles: Piles,
    to_move: Seat,
}

impl<E: Encoding> Taking<E> {
    fn new(options: &Options) -> Self {
        let (encoding, start) = E::new(&options.get(&PILES));
        Self {
            encoding,
            start,
            seats: options.get(&PLAYERS) as usize,
            last: options.get(&LAST),
            last_alone: options.get(&LAST_ALONE),
        }
    }

    /// The winner if the matches go one at a time, as they must once no pile has two.
    #[inline(always)]
    fn winner_of_singles(&self, state: &State<E::Piles>) -> Seat {
        let turn = state.to_move.index() as u32 + E::total(state.piles);
        let seat = if self.seats == 2 { turn % 2 } else { turn % self.seats as u32 };
        self.last.winner(Seat::new(seat as usize), self.seats)
    }
}

/// A pile's place is its number, and each of its matches lies this much further on.
const MATCH_STRIDE: u32 = MAX_PILES as u32 + 1;

fn match_place(pile: u32, nth: u32) -> u32 {
    pile + nth * MATCH_STRIDE
}

/// Indices into [`Game::TALLIES`].
const MATCHES: usize = 0;

impl<E: Encoding> Game for Taking<E> {
    type State = State<E::Piles>;
    type Move = E::Match;
    /// How many matches to pass over: 1 if `last_alone` bars taking the only pile whole.
    type Moves = u32;

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["matches"];

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn start(&self) -> Self::State {
        State { piles: self.start, to_move: Seat::FIRST }
    }

    #[inline(always)]
    fn next(&self, state: &Self::State, barred: &mut u32) -> Next {
        let total = E::total(state.piles);
        if total == 0 {
            return Next::Win(self.last.winner(state.to_move, self.seats));
        }
        *barred = u32::from(self.last_alone && (total > 1) & E::is_one_pile(state.piles));
        Next::Choose { seat: state.to_move, count: total - *barred }
    }

    #[inline(always)]
    fn nth(&self, state: &Self::State, barred: &u32, index: u32, cpu: Cpu) -> E::Match {
        E::nth(state.piles, index + barred, cpu)
    }

    #[inline(always)]
    fn play(&self, state: &mut Self::State, lowest: E::Match) -> Turn {
        state.piles = E::take(state.piles, lowest);
        state.to_move = state.to_move.next(self.seats);
        Turn::Ends
    }

    fn notation(&self, state: &Self::State, lowest: E::Match) -> String {
        let before = self.encoding.sizes(state.piles);
        let after = self.encoding.sizes(E::take(state.piles, lowest));
        let pile = before.iter().zip(&after).take_while(|(was, is)| was == is).count();
        format!("{}:{}", pile + 1, before[pile] - after[pile])
    }

    fn picture(&self, state: &Self::State) -> String {
        const MAX_DRAWN: u32 = 40;
        let sizes = self.encoding.sizes(state.piles);
        let margin = sizes.len().to_string().len();
        let row = |(pile, size): (u32, u32)| {
            let matches = "|".repeat(size.min(MAX_DRAWN) as usize);
            let cut = if size > MAX_DRAWN { "..." } else { "" };
            let gap = if size > 0 { " " } else { "" };
            format!("{pile:>margin$}: {matches}{cut}{gap}({size})")
        };
        (1..).zip(sizes).map(row).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Self::State, E::Match>, tally: &mut impl Tally) {
        let Act::Move(lowest) = step.act else { return };
        let taken = E::total(step.before.piles) - E::total(step.after.piles);
        tally.add_at(MATCHES, step.seat, taken as i32, self.encoding.pile_of(lowest) + 1);
    }

    fn place_name(&self, place: u32) -> String {
        match place / MATCH_STRIDE {
            0 => place.to_string(),
            nth => format!("{}:{nth}", place % MATCH_STRIDE),
        }
    }

    /// A row for each pile: its number, then its matches in the order of their taking.
    fn layout(&self) -> Option<Layout> {
        let piles = (1_u32..).zip(self.encoding.sizes(self.start));
        Some(piles.fold(Layout::default(), |board, (pile, size)| {
            let y = -f64::from(pile);
            let add = |board: Layout, nth| board.point(match_place(pile, nth), nth.into(), y);
            (1..=size).fold(board.square(pile, 0.0, y), add)
        }))
    }

    fn pieces(&self, state: &Self::State) -> Vec<Piece> {
        let piles = izip!(1.., self.encoding.sizes(self.start), self.encoding.sizes(state.piles));
        let matches = |(pile, full, left): (u32, u32, u32)| {
            (full - left + 1..=full).map(move |nth| Piece::neutral(match_place(pile, nth)))
        };
        piles.flat_map(matches).collect()
    }

    fn move_place(&self, state: &Self::State, lowest: E::Match) -> Option<u32> {
        let pile = self.encoding.pile_of(lowest);
        let size = |piles| self.encoding.sizes(piles)[pile as usize];
        Some(match_place(pile + 1, size(self.start) - size(E::take(state.piles, lowest))))
    }

    /// Sees only what a casual player does: that single matches can be counted off, and that
    /// whoever gets to cut down the last big pile chooses how many of them there will be.
    #[inline(always)]
    fn evaluate(&self, state: &Self::State, seat: Seat) -> Option<i32> {
        let (favourite, lead) = match self.encoding.big_piles(state.piles) {
            0 => (self.winner_of_singles(state), 100),
            1 => (state.to_move, 50),
            _ => return Some(0),
        };
        Some(if seat == favourite { lead } else { -lead })
    }

    /// Bouton's theory. `last_alone` leaves it true when the last match loses, as it then bars only
    /// a blunder. When the last match wins it scatters the lost positions (1+3+4, 2+3+5, 4+9+12…)
    /// in no known pattern, so that game is left to the solver.
    #[inline(always)]
    fn theory(&self, state: &Self::State) -> Option<Seat> {
        if self.seats != 2 || (self.last == Last::Wins && self.last_alone) {
            return None;
        }
        let is_reversed = (self.last == Last::Loses) & (self.encoding.big_piles(state.piles) == 0);
        let is_lost = self.encoding.is_balanced(state.piles) != is_reversed;
        Some(if is_lost { state.to_move.opponent() } else { state.to_move })
    }

    fn facts(&self) -> Facts<Self> {
        let sizes = || self.encoding.sizes(self.start).into_iter();
        let states = sizes().map(|size| u64::from(size) + 1).fold(1, u64::saturating_mul);
        Facts::built_in().at_least_states(states).at_most_turns(sizes().sum())
    }
}
