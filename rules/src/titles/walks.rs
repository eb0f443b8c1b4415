//! Walks through games, for the titles' tests.

use std::collections::HashSet;

use crate::testing::written_moves;
use crate::{Act, Game, Next, Seat, Step, Turn, legal_moves};

/// A stream of numbers that is the same on every run.
pub(super) struct Dice(pub(super) u64);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * u64::from(limit)) >> 32) as u32
    }
}

/// Shows `watch` the steps of a random game, up to `limit` of them.
pub(super) fn random_game<G: Game>(
    game: &G,
    dice: &mut Dice,
    limit: usize,
    mut watch: impl FnMut(&Step<'_, G::State, G::Move>),
) {
    let mut state = game.start();
    for _ in 0..limit {
        let before = state.clone();
        let (seat, act) = match game.next(&state, &mut G::Moves::default()) {
            Next::Choose { seat, count } => {
                (seat, Act::Move(legal_moves(game, &state)[dice.below(count) as usize]))
            }
            Next::Roll { seat, sides } => (seat, Act::Roll(1 + dice.below(sides))),
            Next::Win(_) | Next::Draw => return,
        };
        match act {
            Act::Move(choice) => game.play(&mut state, choice),
            Act::Roll(face) => game.roll(&mut state, face),
        };
        watch(&Step::new(seat, act, &before, &state));
    }
}

/// The state after `faces` are rolled from the start, and how many turns they ended.
pub(super) fn rolled<G: Game>(game: &G, faces: &[u32]) -> (G::State, usize) {
    let mut state = game.start();
    let mut turns = 0;
    for &face in faces {
        let next = game.next(&state, &mut G::Moves::default());
        assert!(matches!(next, Next::Roll { sides, .. } if face <= sides), "{face} at {next:?}");
        turns += usize::from(game.roll(&mut state, face) == Turn::Ends);
    }
    (state, turns)
}

/// Every state that play from the start reaches.
pub(super) fn reachable<G: Game>(game: &G) -> HashSet<G::State> {
    let mut seen = HashSet::from([game.start()]);
    let mut unexplored = vec![game.start()];
    while let Some(state) = unexplored.pop() {
        let mut children = Vec::new();
        for choice in legal_moves(game, &state) {
            game.play(children.push_mut(state.clone()), choice);
        }
        if let Next::Roll { sides, .. } = game.next(&state, &mut G::Moves::default()) {
            for face in 1..=sides {
                game.roll(children.push_mut(state.clone()), face);
            }
        }
        for child in children {
            if seen.insert(child.clone()) {
                unexplored.push(child);
            }
        }
    }
    seen
}

/// Plays the moves that `picks` choose in two forms of one game, which must agree throughout.
pub(super) fn assert_twins<A: Game, B: Game>(a: &A, b: &B, picks: &[u32]) {
    let (mut in_a, mut in_b) = (a.start(), b.start());
    for &pick in picks {
        assert_eq!(view(a, &in_a), view(b, &in_b));
        let (of_a, of_b) = (legal_moves(a, &in_a), legal_moves(b, &in_b));
        let Some(index) = (pick as usize).checked_rem(of_a.len()) else {
            return;
        };
        assert_eq!(a.play(&mut in_a, of_a[index]), b.play(&mut in_b, of_b[index]));
    }
    assert_eq!(view(a, &in_a), view(b, &in_b));
}

/// All that a caller can learn of a state.
fn view<G: Game>(game: &G, state: &G::State) -> String {
    let next = game.next(state, &mut G::Moves::default());
    let leads: Vec<_> = Seat::all(game.seats()).map(|seat| game.evaluate(state, seat)).collect();
    let (moves, theory) = (written_moves(game, state), game.theory(state));
    format!("{}\n{next:?} {moves:?} {leads:?} {theory:?}", game.picture(state))
}
