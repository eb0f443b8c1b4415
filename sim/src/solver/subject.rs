//! What the solver needs of a game, with the game's type hidden.

use ludometer_rules::{Game, Inputs, Next, Removal, Seat, legal_moves};

use super::budget::{Budget, Excess};
use super::explore::explore;
use super::grade::{Games, Graded, grade};
use super::graph::Graph;
use crate::play::start::GameAtStart;

/// What can be told of a game at a glance.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(super) seats: usize,
    pub(super) inputs: Inputs,
    pub(super) is_hidden: bool,
    pub(super) start_turns: u32,
    /// `None` if the game is over.
    pub(super) to_move: Option<Seat>,
    pub(super) start: Hints,
}

impl Outline {
    /// This outline, for a game whose type does not tell these things.
    pub(crate) fn with(self, inputs: Inputs, is_hidden: bool) -> Self {
        Self { inputs, is_hidden, ..self }
    }
}

/// What a game's own short cuts say of a state.
#[derive(Clone, Copy)]
pub(crate) struct Hints {
    /// The winner, by the game's theory.
    pub(super) winner: Option<Seat>,
    /// The items left, in a removal game.
    pub(super) items: Option<u64>,
}

pub(crate) trait Subject {
    fn outline(&self) -> Outline;
    /// Each legal first move, and the state that it leaves.
    fn first_moves(&self) -> Vec<(String, Hints)>;
    fn removal(&self) -> Option<Removal>;
    fn graph(&self, budget: &mut Budget) -> Result<Graph, Excess>;
    /// The graph of a seat's solo game, if this is a race at its beginning.
    fn solo_graph(&self, seat: Seat, budget: &mut Budget) -> Option<Result<Graph, Excess>>;
    fn grade(
        &self,
        inputs: Inputs,
        games: Games<'_>,
        budget: &mut Budget,
    ) -> Result<Graded, Excess>;
}

/// A game without its `draw_after`, which has fewer states and keeps its short cuts.
#[derive(Clone, Copy)]
pub(crate) struct Unlimited<'a> {
    pub(crate) subject: &'a dyn Subject,
    pub(crate) draw_after: u32,
}

fn hints<G: Game>(game: &G, state: &G::State) -> Hints {
    Hints { winner: game.theory(state), items: game.facts().removal.map(|(_, left)| left(state)) }
}

impl<G: Game> Subject for GameAtStart<G> {
    fn outline(&self) -> Outline {
        let Self { game, start, start_turns, .. } = self;
        let to_move = match game.next(start, &mut G::Moves::default()) {
            Next::Choose { seat, .. } | Next::Roll { seat, .. } => Some(seat),
            Next::Win(_) | Next::Draw => None,
        };
        let (seats, start) = (game.seats(), hints(game, start));
        Outline {
            seats,
            inputs: game.inputs(),
            is_hidden: false,
            start_turns: *start_turns,
            to_move,
            start,
        }
    }

    fn first_moves(&self) -> Vec<(String, Hints)> {
        let Self { game, start, .. } = self;
        let mut moves = Vec::new();
        for choice in legal_moves(game, start) {
            let mut child = start.clone();
            game.play(&mut child, choice);
            moves.push((game.notation(start, choice), hints(game, &child)));
        }
        moves
    }

    fn removal(&self) -> Option<Removal> {
        self.game.facts().removal.map(|(describe, _)| describe(&self.game))
    }

    fn graph(&self, budget: &mut Budget) -> Result<Graph, Excess> {
        explore(&self.game, &self.start, budget).map(|(graph, _)| graph)
    }

    fn grade(
        &self,
        inputs: Inputs,
        games: Games<'_>,
        budget: &mut Budget,
    ) -> Result<Graded, Excess> {
        grade(self, inputs, games, budget)
    }

    fn solo_graph(&self, seat: Seat, budget: &mut Budget) -> Option<Result<Graph, Excess>> {
        let alone = self.game.facts().solo.filter(|_| self.start == self.game.start())?;
        let solo = alone(&self.game, seat);
        Some(explore(&solo, &solo.start(), budget).map(|(graph, _)| graph))
    }
}
