//! The one loop that defines every game. Lanes and straight play must give the same.

use ludometer_rules::text::grouped;
use ludometer_rules::{Act, Cpu, Ending, Game, Mover, Next, Outcome, Seat, Turn};

use super::guard::fail;
use super::streams::Stream;
use crate::{Error, ErrorKind};

/// A turn with more moves and rolls than this is taken to be endless.
pub(super) const MAX_TURN_STEPS: u32 = 1_000_000;

/// A point at which a player picks a move.
pub(crate) struct Decision<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) state: &'a G::State,
    pub(crate) moves: &'a G::Moves,
    pub(crate) seat: Seat,
    pub(crate) count: u32,
    pub(crate) cpu: Cpu,
}

impl<G: Game> Decision<'_, G> {
    /// The legal move at `index`.
    #[inline(always)]
    pub(crate) fn nth(&self, index: u32) -> G::Move {
        self.game.nth(self.state, self.moves, index, self.cpu)
    }
}

/// Where a game's moves and rolls come from.
pub(crate) trait Source<G: Game> {
    /// The index of the move to make.
    fn choose(&mut self, decision: &Decision<'_, G>) -> u32;

    /// A face from 1 to `sides`.
    fn roll(&mut self, seat: Seat, sides: u32) -> u32;

    /// The move of this decision is made for it.
    fn skip(&mut self, _decision: &Decision<'_, G>) {}

    /// A turn of the `mover`'s is over.
    #[inline(always)]
    fn turn_ended(&mut self, _mover: Mover) {}
}

/// A single stream plays at random for every seat, as playouts inside a bot need.
impl<G: Game> Source<G> for Stream {
    #[inline(always)]
    fn choose(&mut self, decision: &Decision<'_, G>) -> u32 {
        self.below(decision.count)
    }

    #[inline(always)]
    fn roll(&mut self, _: Seat, sides: u32) -> u32 {
        self.below(sides) + 1
    }
}

/// Watches a game. What it does not look at costs nothing.
pub(crate) trait Observer<G: Game> {
    /// The index of the move to make, after so many `earlier` decisions among several moves.
    #[inline(always)]
    fn pick(
        &mut self,
        decision: &Decision<'_, G>,
        _earlier: usize,
        source: &mut impl Source<G>,
    ) -> u32 {
        source.choose(decision)
    }

    /// The move at `index` is about to be made.
    #[inline(always)]
    fn chose(&mut self, _decision: &Decision<'_, G>, _index: u32) {}

    /// A die has come up.
    #[inline(always)]
    fn rolled(&mut self, _seat: Seat, _face: u32) {}

    /// Makes a move or a roll of `seat`'s, so that it may count what happens.
    #[inline(always)]
    fn apply(&mut self, game: &G, state: &mut G::State, _seat: Seat, act: Act<G::Move>) -> Turn {
        act.apply(game, state)
    }

    /// A turn is over, and has left `state`.
    #[inline(always)]
    fn turn_ended(&mut self, _game: &G, _state: &G::State) {}

    /// Whether it has seen enough, so that play may stop.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }
}

impl<G: Game> Observer<G> for () {}

/// Where play stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    /// `None` if the game was still going.
    pub(crate) outcome: Option<Outcome>,
    pub(crate) turns: u32,
}

impl Stop {
    /// How the game stands, if play stopped in `state`.
    #[inline(always)]
    pub(crate) fn ending<G: Game>(self, game: &G, state: &G::State) -> Ending {
        self.outcome.map_or(Ending::UNFINISHED, |outcome| game.ending(state, outcome))
    }
}

/// Plays at random for at most so many turns, for a game that has a quicker way than step by step.
pub(crate) type RandomPlayout<G> =
    fn(&G, <G as Game>::State, u32, u64) -> (<G as Game>::State, Stop);

/// Counts turns, and fails in one that never ends.
#[derive(Default)]
pub(crate) struct TurnCounter {
    pub(crate) turns: u32,
    steps: u32,
}

impl TurnCounter {
    /// Takes note of a move or a roll. Where each one ends its turn, only the turns are counted.
    #[inline(always)]
    pub(crate) fn count(&mut self, turn: Turn) {
        if turn == Turn::Ends {
            *self = Self { turns: self.turns + 1, steps: 0 };
        } else {
            self.steps += 1;
            if self.steps == MAX_TURN_STEPS {
                fail_endless_turn();
            }
        }
    }
}

#[cold]
#[inline(never)]
fn fail_endless_turn() -> ! {
    let limit = grouped(MAX_TURN_STEPS);
    let message = format!(
        "a turn is still going after the limit of {limit} moves and rolls; make every turn end"
    );
    fail(Error::new(ErrorKind::GameFailed, message))
}

/// Plays on from `state` until the game ends or `max_turns` more turns have been played.
///
/// Call it inside [`Cpu::run`], and under [`guard`](super::guard::guard).
#[inline(always)]
pub(crate) fn play_out<G: Game>(
    game: &G,
    state: &mut G::State,
    moves: &mut G::Moves,
    max_turns: u32,
    source: &mut impl Source<G>,
    observer: &mut impl Observer<G>,
    cpu: Cpu,
) -> Stop {
    let (mut counter, mut decisions) = (TurnCounter::default(), 0_usize);
    let outcome = loop {
        // The end is looked for before the cap, so a block made on the last allowed turn finishes.
        let (mover, turn) = match game.next(state, moves) {
            Next::Win(seat) => break Some(Outcome::Win(seat)),
            Next::Draw => break Some(Outcome::Draw),
            _ if counter.turns == max_turns || observer.is_done() => break None,
            Next::Choose { seat, count } => {
                let decision = Decision { game, state, moves, seat, count, cpu };
                let index = observer.pick(&decision, decisions, source);
                decisions = decisions.wrapping_add((count > 1).into());
                observer.chose(&decision, index);
                let choice = decision.nth(index);
                (game.mover(state, seat), observer.apply(game, state, seat, Act::Move(choice)))
            }
            Next::Roll { seat, sides } => {
                let face = source.roll(seat, sides);
                observer.rolled(seat, face);
                (game.mover(state, seat), observer.apply(game, state, seat, Act::Roll(face)))
            }
        };
        counter.count(turn);
        if turn == Turn::Ends {
            source.turn_ended(mover);
            observer.turn_ended(game, state);
        }
    };
    Stop { outcome, turns: counter.turns }
}
