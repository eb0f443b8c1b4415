//! What the solver needs of a game, with the game's type hidden.

use ludometer_rules::{Game, Inputs, Mover, Next, Removal, Seat, Sides, legal_moves, mover_of};

use super::budget::{Budget, Excess};
use super::explore::explore;
use super::grade::{Games, Graded, grade};
use super::graph::{Graph, camp};
use crate::play::start::GameAtStart;

/// A game's secrets, in words that can follow "would see".
pub(crate) const HIDDEN: &str = "what this game hides";

/// What can be told of a game at a glance.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub(super) sides: Sides,
    pub(super) inputs: Inputs,
    /// The secret that perfect play would need to see, if there is one.
    pub(super) secrecy: Option<&'static str>,
    pub(super) start_turns: u32,
    /// Who has the first turn, unless that is yet to be decided.
    pub(super) starter: Option<Seat>,
    /// Whether the turns up to the start, and the one in play, have gone round in seat order.
    pub(super) has_gone_round: bool,
    /// Whether its rounds are even by its own word, however the turns go.
    pub(super) has_even_rounds: bool,
    /// `None` if the game is over.
    pub(super) to_move: Option<Seat>,
    pub(super) start: Hints,
}

impl Outline {
    /// This outline, for a game whose type does not tell of secrets.
    pub(crate) fn with(self, secrecy: Option<&'static str>) -> Self {
        Self { secrecy, ..self }
    }
}

/// What a game's own short cuts say of a state.
#[derive(Clone, Copy)]
pub(crate) struct Hints {
    /// The [`camp`] that wins, by the game's theory.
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
    fn grade(&self, games: Games<'_>, budget: &mut Budget) -> Result<Graded, Excess>;
}

/// A game without its `draw_after`, which has fewer states and keeps its short cuts.
#[derive(Clone, Copy)]
pub(crate) struct Unlimited<'a> {
    pub(crate) subject: &'a dyn Subject,
    pub(crate) draw_after: u32,
}

fn hints<G: Game>(game: &G, state: &G::State) -> Hints {
    let winner = game.theory(state).map(|seat| camp(game.sides(), seat));
    Hints { winner, items: game.facts().removal.map(|(_, left)| left(state)) }
}

impl<G: Game> Subject for GameAtStart<G> {
    fn outline(&self) -> Outline {
        let Self { game, start, start_turns, start_order } = self;
        let to_move = match game.next(start, &mut G::Moves::default()) {
            Next::Choose { seat, .. } | Next::Roll { seat, .. } => Some(seat),
            Next::Win(_) | Next::Draw => None,
        };
        let (seats, due) = (game.seats(), Seat::new(*start_turns as usize % game.seats()));
        Outline {
            sides: game.sides(),
            starter: self.starter(),
            has_gone_round: (*start_turns == 0 && start_order.starter().is_none())
                || (start_order.goes_round(seats)
                    && mover_of(game, start) == Some(Mover::Seat(due))),
            has_even_rounds: game.facts().even_rounds || seats == 1,
            inputs: game.inputs(),
            secrecy: game.has_secrets().then_some(HIDDEN),
            start_turns: *start_turns,
            to_move,
            start: hints(game, start),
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

    fn grade(&self, games: Games<'_>, budget: &mut Budget) -> Result<Graded, Excess> {
        grade(self, games, budget)
    }

    fn solo_graph(&self, seat: Seat, budget: &mut Budget) -> Option<Result<Graph, Excess>> {
        let is_race = self.game.seats() > 1 && self.start == self.game.start();
        let alone = self.game.facts().solo.filter(|_| is_race)?;
        let solo = alone(&self.game, seat);
        Some(explore(&solo, &solo.start(), budget).map(|(graph, _)| graph))
    }
}
