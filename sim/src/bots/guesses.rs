//! How bots play without seeing a secret: each is shown only guesses at the position.

use ludometer_rules::{Act, Game, Next, Seat, Seats, Turn};

use super::strategy::{Strategy, pick_among};
use crate::play::guard::fail;
use crate::play::playout::{Decision, Observer};
use crate::play::streams::Stream;
use crate::{Error, ErrorKind};

/// The guesses that `greedy` and `search` search for one decision. It is odd, to make ties rare.
pub(crate) const VOTES: u32 = 25;

/// The only way to the position of a decision that does not show its secrets.
pub(super) struct Guesses<'a, G: Game>(&'a Decision<'a, G>);

impl<'a, G: Game> Guesses<'a, G> {
    pub(super) fn new(decision: &'a Decision<'a, G>) -> Self {
        Self(decision)
    }

    /// Shows `look` the decision in a fresh guess, or as it is in a game without secrets.
    pub(super) fn with_one<T>(
        &self,
        stream: &mut Stream,
        look: impl FnOnce(&Decision<'_, G>, &mut Stream) -> T,
    ) -> T {
        let Decision { game, state, seat, count, .. } = *self.0;
        let Some(state) = &game.determinize(state, seat, &mut |bound| stream.below(bound)) else {
            return look(self.0, stream);
        };
        let moves = &mut G::Moves::default();
        if game.next(state, moves) != (Next::Choose { seat, count }) {
            let message = "a guess offers its seat other moves than the game does; \
                           have `determinize` leave all that the seat can see as it is";
            fail(Error::new(ErrorKind::GameFailed, message));
        }
        look(&Decision { state, moves, ..*self.0 }, stream)
    }
}

/// Has a trial game go on from a guess at each seat's first decision. Its start may hold secrets,
/// such as a card that an option fixes, and what a bot learns from it must not depend on those.
pub(super) struct Redealer<G: Game> {
    chance: Stream,
    guessers: Seats,
    guess: Option<G::State>,
}

impl<G: Game> Redealer<G> {
    pub(super) fn new(game: u64) -> Self {
        Self { chance: Stream::new(u64::MAX, game), guessers: Seats::NONE, guess: None }
    }
}

impl<G: Game> Observer<G> for Redealer<G> {
    fn chose(&mut self, decision: &Decision<'_, G>, _: u32) {
        if decision.count > 1 && !self.guessers.contains(decision.seat) {
            self.guessers = self.guessers.iter().chain([decision.seat]).collect();
            let guess = Guesses::new(decision).with_one(&mut self.chance, |it, _| it.state.clone());
            self.guess = Some(guess);
        }
    }

    fn apply(&mut self, game: &G, state: &mut G::State, _: Seat, act: Act<G::Move>) -> Turn {
        if let Some(guess) = self.guess.take() {
            *state = guess;
        }
        act.apply(game, state)
    }
}

/// Plays the move that a bot of open games picks in most guesses.
pub(super) struct Majority<'a, G>(pub(super) Box<dyn Strategy<G> + 'a>);

impl<G: Game> Strategy<G> for Majority<'_, G> {
    fn choose(&mut self, decision: &Decision<'_, G>, stream: &mut Stream) -> u32 {
        let (guesses, mut votes) = (Guesses::new(decision), vec![0; decision.count as usize]);
        for _ in 0..VOTES {
            votes[guesses.with_one(stream, |it, stream| self.0.choose(it, stream)) as usize] += 1;
        }
        let most = votes.iter().max();
        let best = (0..decision.count).filter(|&index| votes.get(index as usize) == most);
        pick_among(&best.collect::<Vec<_>>(), decision.count, stream)
    }
}
