//! The subtraction game: one heap, and a limit on each take.

use super::last::Last;
use crate::options::{Count, Key, Keyword, Options};
use crate::{
    Cpu, Error, Facts, Game, Host, Inputs, Layout, Next, Piece, Seat, Spec, Step, Tally, Title,
    Turn,
};

const MATCHES: Key<Count> =
    Key::count("matches", 100, 1..=100_000, "Matches in the heap").assumed();
const MAX_TAKE: Key<Count> = Key::count("max_take", 10, 1..=100_000, "The most taken in a turn");
const PLAYERS: Key<Count> = Key::count("players", 2, 2..=8, "Number of players");
const LAST: Key<Keyword<Last>> = Last::key(Last::Wins);

pub(super) struct TakeAway {
    matches: u32,
    max_take: u32,
    seats: usize,
    last: Last,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Heap {
    left: u32,
    to_move: Seat,
}

impl TakeAway {
    fn new(options: &Options) -> Self {
        Self {
            matches: options.get(&MATCHES),
            max_take: options.get(&MAX_TAKE),
            seats: options.get(&PLAYERS) as usize,
            last: options.get(&LAST),
        }
    }
}

impl Title for TakeAway {
    fn spec() -> Spec {
        Spec::new("take-away", "Take a few matches from one heap")
            .alias("subtraction-game")
            .rule("In turn, each player takes 1 to `max_take` matches, but no more than are left.")
            .rule(
                "With `last=wins`, whoever takes the last match wins. With `last=loses`, the \
                 player who would move next does.",
            )
            .notation("The number taken, as `3`.")
            .option(&MATCHES)
            .option(&MAX_TAKE)
            .option(&PLAYERS)
            .option(&LAST)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self::new(options)))
    }
}

/// Indices into [`Game::TALLIES`].
const TAKEN: usize = 0;

impl Game for TakeAway {
    type State = Heap;
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Choices;
    const TALLIES: &'static [&'static str] = &["matches"];

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn start(&self) -> Heap {
        Heap { left: self.matches, to_move: Seat::FIRST }
    }

    #[inline(always)]
    fn next(&self, heap: &Heap, (): &mut ()) -> Next {
        match heap.left {
            0 => Next::Win(self.last.winner(heap.to_move, self.seats)),
            left => Next::Choose { seat: heap.to_move, count: left.min(self.max_take) },
        }
    }

    #[inline(always)]
    fn nth(&self, _: &Heap, (): &(), index: u32, _: Cpu) -> u32 {
        index + 1
    }

    #[inline(always)]
    fn play(&self, heap: &mut Heap, take: u32) -> Turn {
        heap.left -= take;
        heap.to_move = heap.to_move.next(self.seats);
        Turn::Ends
    }

    fn notation(&self, _: &Heap, take: u32) -> String {
        take.to_string()
    }

    fn picture(&self, heap: &Heap) -> String {
        format!("matches left: {}", heap.left)
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, Heap, u32>, tally: &mut impl Tally) {
        tally.add(TAKEN, step.seat, (step.before.left - step.after.left) as i32);
    }

    /// The matches in the order of their taking, if they are few enough to draw.
    fn layout(&self) -> Option<Layout> {
        const MAX_DRAWN: u32 = 1000;
        (self.matches <= MAX_DRAWN).then(|| Layout::default().track(1..=self.matches))
    }

    fn pieces(&self, heap: &Heap) -> Vec<Piece> {
        (self.matches - heap.left + 1..=self.matches).map(Piece::neutral).collect()
    }

    fn move_place(&self, heap: &Heap, take: u32) -> Option<u32> {
        Some(self.matches - heap.left + take)
    }

    /// Sees only what a casual player does: who can settle the game with the next take.
    #[inline(always)]
    fn evaluate(&self, heap: &Heap, seat: Seat) -> Option<i32> {
        let (favourite, lead) = match (self.last, heap.left) {
            (_, 0) => (self.last.winner(heap.to_move, self.seats), 100),
            (Last::Wins, left) if left <= self.max_take => (heap.to_move, 50),
            (Last::Loses, 1) => (heap.to_move.next(self.seats), 100),
            (Last::Loses, left) if self.seats == 2 && left <= self.max_take + 1 => {
                (heap.to_move, 50)
            }
            _ => return Some(0),
        };
        Some(if seat == favourite { lead } else { -lead })
    }

    /// Any take can be answered so that the two come to `max_take` + 1. So a multiple of that is
    /// lost, or one more than a multiple if the last match loses.
    #[inline(always)]
    fn theory(&self, heap: &Heap) -> Option<Seat> {
        let is_lost = heap.left % (self.max_take + 1) == u32::from(self.last == Last::Loses);
        (self.seats == 2).then(|| if is_lost { heap.to_move.opponent() } else { heap.to_move })
    }

    fn facts(&self) -> Facts<Self> {
        Facts::built_in().at_least_states(u64::from(self.matches) + 1).at_most_turns(self.matches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{after, options, written_moves};

    #[test]
    fn no_more_are_taken_than_are_left() {
        let game = TakeAway::new(&options::<TakeAway>("matches=5,max_take=3"));
        assert_eq!(written_moves(&game, &after(&game, "3")), ["1", "2"]);
    }

    #[test]
    fn the_evaluation_looks_no_further_than_the_next_take() {
        for (last, leads) in [("wins", [0, -50, -50]), ("loses", [-50, -50, 100])] {
            let game = TakeAway::new(&options::<TakeAway>(&format!("max_take=2,last={last}")));
            let lead = |left| game.evaluate(&Heap { left, to_move: Seat::SECOND }, Seat::FIRST);
            assert_eq!([4, 6].map(lead), [Some(0); 2]);
            assert_eq!([3, 2, 1].map(lead), leads.map(Some));
        }
    }

    #[test]
    fn the_last_match_wins_for_its_taker_or_for_the_next_seat() {
        for (last, winner) in [("wins", 1), ("loses", 2)] {
            let settings = format!("matches=4,players=3,last={last}");
            let game = TakeAway::new(&options::<TakeAway>(&settings));
            let end = game.next(&after(&game, "1 3"), &mut ());
            assert_eq!(end, Next::Win(Seat::new(winner)));
        }
    }
}
