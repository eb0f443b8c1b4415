//! Helpers for this crate's unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::board::NoFiles;
use crate::options::Options;
use crate::text::Phrase;
use crate::{Draft, Error, Game, Title, Variant, legal_moves, play_written};

/// Settings for a property test that tries the same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Title `T` with no option set.
pub(crate) fn defaults<T: Title>() -> Draft {
    Draft::new(T::spec(), Draft::count_seats::<T>)
}

/// Title `T` with a preset and options, written as they would follow the colon.
pub(crate) fn variant<T: Title>(settings: &str) -> Result<Variant, Error> {
    let mut draft = defaults::<T>();
    draft.apply(&Phrase::parse(&format!(":{settings}"))?, &NoFiles)?;
    draft.finish()
}

/// The options of [`variant`], which must make a game.
pub(crate) fn options<T: Title>(settings: &str) -> Options {
    variant::<T>(settings).unwrap().options().clone()
}

/// The state after the written moves.
pub(crate) fn after<G: Game>(game: &G, moves: &str) -> G::State {
    let mut state = game.start();
    play_written(game, &mut state, moves).unwrap();
    state
}

/// The legal moves of `state`, as they are written.
pub(crate) fn written_moves<G: Game>(game: &G, state: &G::State) -> Vec<String> {
    let moves = legal_moves(game, state).into_iter();
    moves.map(|choice| game.notation(state, choice)).collect()
}
