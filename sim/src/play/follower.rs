//! Keeps a position of its own in step with a replay, so that the playing loop need not show one.

use std::sync::Arc;

use ludometer_rules::{Game, Next, Piece, legal_moves};

use super::replay::Action;
use super::start::GameAtStart;

/// Follows one game from its start. Call it from a [`Watcher`](super::replay::Watcher), where a
/// title's panic becomes an error.
pub trait Follower {
    /// Takes the game's next step, and gives what the title says of it.
    fn step(&mut self, action: Action<'_>) -> Option<String>;

    /// Whether the next step only stands for something that the title describes, such as a missed
    /// go. It is then the roll of a die with one face.
    fn is_formality(&self) -> bool;

    /// The pieces as they now stand.
    fn pieces(&self) -> Vec<Piece>;
}

pub(crate) fn from_start<G: Game>(root: &Arc<GameAtStart<G>>) -> Box<dyn Follower> {
    Box::new(Following { root: Arc::clone(root), state: root.start.clone() })
}

struct Following<G: Game> {
    root: Arc<GameAtStart<G>>,
    state: G::State,
}

impl<G: Game> Follower for Following<G> {
    fn step(&mut self, action: Action<'_>) -> Option<String> {
        let (game, state) = (&self.root.game, &mut self.state);
        match (action, game.next(state, &mut G::Moves::default())) {
            (Action::Roll(face), Next::Roll { sides, .. }) if face <= sides => {
                let remark = game.describe_roll(state, face);
                game.roll(state, face);
                remark
            }
            (Action::Move { notation, .. }, _) => {
                let mut moves = legal_moves(game, state).into_iter();
                let choice = moves.find(|&choice| game.notation(state, choice) == notation)?;
                game.play(state, choice);
                None
            }
            // Only a title that breaks its contract leaves the two games apart.
            _ => None,
        }
    }

    fn is_formality(&self) -> bool {
        let (game, state) = (&self.root.game, &self.state);
        matches!(game.next(state, &mut G::Moves::default()), Next::Roll { sides: 1, .. })
            && game.describe_roll(state, 1).is_some()
    }

    fn pieces(&self) -> Vec<Piece> {
        self.root.game.pieces(&self.state)
    }
}
