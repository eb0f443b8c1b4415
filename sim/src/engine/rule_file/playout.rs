//! A bot's random playouts in a rule file, which are the same whichever engine plays them.

use ludometer_rules::{Amended, Cpu, Game, Inputs, Seat};

use crate::bots::RandomPlayers;
use crate::engine::seated::Seeded;
use crate::play::playout::{Stop, play_out};
use crate::play::streams::Streams;

pub(super) trait PlaysOn: Game<Moves = ()> {
    /// Plays at random for up to `limit` turns, each side on the `streams` of its seat, and gives
    /// the turns played. The state is of use only for its ending and points, or else evaluations.
    fn play_on(
        &self,
        state: Self::State,
        limit: u32,
        streams: Streams,
        seat_of: impl Fn(Seat) -> Seat,
    ) -> (Self::State, u32);
}

pub(super) fn plain<G: PlaysOn>(
    game: &G,
    state: G::State,
    limit: u32,
    seed: u64,
) -> (G::State, Stop) {
    let (state, turns) = game.play_on(state, limit, seeded(game, seed).streams, |seat| seat);
    let outcome = game.outcome(&state, &mut ());
    (state, Stop { outcome, turns })
}

type AmendedState<G> = <Amended<G> as Game>::State;

pub(super) fn amended<G: PlaysOn>(
    game: &Amended<G>,
    mut state: AmendedState<G>,
    limit: u32,
    seed: u64,
) -> (AmendedState<G>, Stop) {
    let (mut source, mut turns) = (seeded(game, seed), 0);
    let goes_on = |state: &_, turns| turns < limit && game.outcome(state, &mut ()).is_none();
    // The file knows nothing of the pie rule.
    while !Amended::<G>::is_pie_answered(&state) && goes_on(&state, turns) {
        turns += play_out(game, &mut state, &mut (), 1, &mut source, &mut (), Cpu::PORTABLE).turns;
    }
    if goes_on(&state, turns) {
        let (copy, left) = (state.inner().clone(), state.turns_left().min(limit - turns));
        let (copy, more) = game.inner().play_on(copy, left, source.streams, |it| state.across(it));
        (state, turns) = (state.followed_by(copy, more), turns + more);
    }
    let outcome = game.outcome(&state, &mut ());
    (state, Stop { outcome, turns })
}

fn seeded(game: &impl Game, seed: u64) -> Seeded<RandomPlayers> {
    let mut source = Seeded::new(seed, RandomPlayers);
    source.begin(0, game, Inputs::Both);
    source
}
