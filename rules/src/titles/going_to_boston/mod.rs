//! Going to Boston: keep the highest die and throw the rest again.

#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::dice::no_choices;
use super::lead::lead;
use super::per_seat::PerSeat;
use crate::options::{Count, Key, Options};
use crate::{Act, Error, Facts, Game, Host, Next, Seat, Spec, Step, Tally, Title, Turn};

const PLAYERS: Key<Count> = Key::count("players", 2, 2..=8, "Number of players");
const ROUNDS: Key<Count> = Key::count("rounds", 3, 1..=250, "Rounds in a game");
const DICE: Key<Count> = Key::count("dice", 3, 1..=6, "Dice in a turn's first throw");
const SIDES: Key<Count> = Key::count("sides", 6, 2..=20, "Faces on each die");

pub(super) struct GoingToBoston {
    seats: usize,
    rounds: u8,
    dice: u8,
    sides: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    rounds_taken: PerSeat,
    /// The rounds that are not yet taken, but for one that settles a tie.
    rounds_left: u8,
    contest: Contest,
    hand: Hand,
}

/// One turn each for some of the seats. Sets of seats have a bit a seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Contest {
    /// The seats whose turn is not over. It is empty only once the game is.
    waiting: u8,
    /// The seats that have scored `best`; at the end of the game, the winner.
    leaders: u8,
    best: u8,
}

/// A turn so far.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Hand {
    /// The sum of the dice set aside.
    kept: u8,
    /// The dice in this throw, how many of them are still to fall, and the highest of the others.
    thrown: u8,
    falling: u8,
    highest: u8,
}

impl Contest {
    #[inline(always)]
    fn among(seats: u8) -> Self {
        Self { waiting: seats, leaders: 0, best: 0 }
    }

    /// Ends the turn of the first seat that is waiting.
    #[inline(always)]
    fn record(&mut self, score: u8) {
        let scorer = self.waiting & self.waiting.wrapping_neg();
        self.waiting ^= scorer;
        self.leaders = select_unpredictable(score <= self.best, self.leaders, 0)
            | select_unpredictable(score >= self.best, scorer, 0);
        self.best = self.best.max(score);
    }
}

impl Hand {
    #[inline(always)]
    fn throwing(dice: u8, kept: u8) -> Self {
        Self { kept, thrown: dice, falling: dice, highest: 0 }
    }
}

#[inline(always)]
fn first_of(seats: u8) -> Seat {
    Seat::new(seats.trailing_zeros() as usize)
}

impl GoingToBoston {
    fn new(options: &Options) -> Self {
        Self {
            seats: options.get(&PLAYERS) as usize,
            rounds: options.get(&ROUNDS) as u8,
            dice: options.get(&DICE) as u8,
            sides: options.get(&SIDES),
        }
    }

    #[inline(always)]
    fn everyone(&self) -> u8 {
        u8::MAX >> (Seat::LIMIT - self.seats)
    }

    /// What follows a contest in which every seat has had its turn.
    #[inline(always)]
    fn next_contest(&self, state: &mut State) -> Contest {
        let leaders = state.contest.leaders;
        if !leaders.is_power_of_two() {
            return Contest::among(leaders);
        }
        let (taker, taken) = (first_of(leaders), &mut state.rounds_taken);
        taken.set(taker, taken.get(taker) + 1);
        state.rounds_left = state.rounds_left.saturating_sub(1);
        if state.rounds_left > 0 {
            return Contest::among(self.everyone());
        }
        let mut overall = Contest::among(self.everyone());
        Seat::all(self.seats).for_each(|seat| overall.record(taken.get(seat)));
        if overall.leaders.is_power_of_two() { overall } else { Contest::among(overall.leaders) }
    }
}

impl Title for GoingToBoston {
    fn spec() -> Spec {
        Spec::new("going-to-boston", "Keep the highest die and throw the rest again")
            .alias("boston")
            .alias("yankee-grab")
            .rule(
                "In a turn, throw all the `dice` and set aside one that shows the most. Throw the \
                 others again, and go on so until none is left. The turn scores the sum of the dice.",
            )
            .rule("A round is a turn for each player, in seat order. The highest score takes it.")
            .rule(
                "Players who tie for the highest score have another turn each, and again while any \
                 of them still tie for it. These turns count towards the game's length.",
            )
            .rule(
                "All the `rounds` are played, and the player who took the most wins. No seat has an \
                 edge, which makes this title a control for the statistics.",
            )
            .assuming("Players who tie for the most rounds play one more among themselves.")
            .option(&PLAYERS)
            .option(&ROUNDS)
            .option(&DICE)
            .option(&SIDES)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Self::new(options)))
    }
}

/// Indices into [`Game::TALLIES`].
const POINTS: usize = 0;
const ROUNDS_TAKEN: usize = 1;

impl Game for GoingToBoston {
    type State = State;
    no_choices!();

    const TALLIES: &'static [&'static str] = &["points", "rounds_taken"];

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    #[inline]
    fn start(&self) -> State {
        State {
            rounds_taken: PerSeat::default(),
            rounds_left: self.rounds,
            contest: Contest::among(self.everyone()),
            hand: Hand::throwing(self.dice, 0),
        }
    }

    #[inline(always)]
    fn next(&self, state: &State, (): &mut ()) -> Next {
        match state.contest.waiting {
            0 => Next::Win(first_of(state.contest.leaders)),
            waiting => Next::Roll { seat: first_of(waiting), sides: self.sides },
        }
    }

    #[inline(always)]
    fn roll(&self, state: &mut State, face: u32) -> Turn {
        let hand = &mut state.hand;
        hand.highest = hand.highest.max(face as u8);
        hand.falling -= 1;
        if hand.falling > 0 {
            return Turn::Continues;
        }
        let kept = hand.kept + hand.highest;
        if hand.thrown > 1 {
            *hand = Hand::throwing(hand.thrown - 1, kept);
            return Turn::Continues;
        }
        *hand = Hand::throwing(self.dice, 0);
        state.contest.record(kept);
        if state.contest.waiting == 0 {
            state.contest = self.next_contest(state);
        }
        Turn::Ends
    }

    fn picture(&self, state: &State) -> String {
        let State { contest, hand, .. } = state;
        let line = |seat: Seat| {
            let doing = if contest.waiting == 0 {
                String::new()
            } else if seat == first_of(contest.waiting) {
                format!(", set aside {}, dice in hand {}", hand.kept, hand.thrown)
            } else if contest.leaders >> seat.index() & 1 == 1 {
                format!(", leads with {}", contest.best)
            } else {
                String::new()
            };
            format!("seat {seat}: rounds taken {}{doing}", state.rounds_taken.get(seat))
        };
        Seat::all(self.seats).map(line).join("\n")
    }

    #[inline(always)]
    fn tally(&self, step: &Step<'_, State, Self::Move>, tally: &mut impl Tally) {
        let (Act::Roll(face), hand) = (step.act, &step.before.hand);
        if hand.thrown > 1 {
            return;
        }
        tally.add(POINTS, step.seat, i32::from(hand.kept) + face as i32);
        if let Some(taker) = step.after.rounds_taken.differing(step.before.rounds_taken).next() {
            tally.add(ROUNDS_TAKEN, taker, 1);
        }
    }

    #[inline]
    fn evaluate(&self, state: &State, seat: Seat) -> Option<i32> {
        Some(lead(seat, self.seats, |seat| state.rounds_taken.get(seat).into()))
    }

    /// Counts the states just before the last die of the last seat, in any of the regular rounds.
    fn facts(&self) -> Facts<Self> {
        let (seats, earlier_rounds) = (self.seats as u64, u64::from(self.rounds) - 1);
        let tallies = (1..=seats).fold(1, |ways, seat| ways * (earlier_rounds + seat) / seat);
        let sums = |dice: u8| u64::from(dice) * u64::from(self.sides - 1) + 1;
        // Any of the earlier seats may lead, with any score but the lowest, which all would share.
        let contests = ((1 << (seats - 1)) - 1) * (sums(self.dice) - 1);
        let states = tallies.saturating_mul(contests * sums(self.dice - 1));
        Facts::built_in().at_least_states(states)
    }
}
