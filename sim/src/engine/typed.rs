//! The engine of any `Game` type, for which the loop, the bots and the solver are all built.

use std::sync::{Arc, OnceLock};

use ludometer_rules::{
    Amended, Cpu, Game, Host, Inputs, Mover, Seat, Sides, Title, Variant, mover_of, perft,
};

use super::interface::{Engine, Play, Seating};
use super::seated::Seated;
use super::setup::Setup;
use crate::board::Board;
use crate::bots::Oracle;
use crate::play::start::GameAtStart;
use crate::play::{contract, follower};
use crate::solver::{Progress, Subject};
use crate::{Bot, Error, ErrorKind, Follower, Result, Start};

/// Builds the game that `variant` makes of title `T`, and brings it to `start`.
pub(super) fn set_up<T: Title>(variant: &Variant, start: &Start) -> Result<Setup> {
    T::build(variant.options(), Builder { variant, start })?
}

struct Builder<'a> {
    variant: &'a Variant,
    start: &'a Start,
}

impl Host for Builder<'_> {
    type Output = Result<Setup>;

    fn take<G: Game>(self, game: G) -> Result<Setup> {
        if game.sides().seats() != game.seats() {
            let message = "its `sides` and its `seats` disagree on the number of players";
            return Err(Error::new(ErrorKind::GameFailed, message));
        }
        let is_opened_by_first =
            || mover_of(&game, &game.start()).is_none_or(|mover| mover == Mover::Seat(Seat::FIRST));
        match self.variant.amendments() {
            amendments if amendments.pie && (game.sides().has_teams() || !is_opened_by_first()) => {
                Err(Error::input(
                    "`pie` needs two rivals, of whom seat 1 always starts; leave `pie` out",
                ))
            }
            amendments if amendments.are_any() => {
                self.finish(Amended::new(game, amendments), Amended::<G>::is_pie_answered)
            }
            _ => self.finish(game, |_| true),
        }
    }
}

impl Builder<'_> {
    fn finish<G: Game>(self, game: G, is_pie_answered: fn(&G::State) -> bool) -> Result<Setup> {
        let (root, start) = GameAtStart::new(game, self.start)?;
        let is_pie_answered = is_pie_answered(&root.start);
        let engine = Typed { root: Arc::new(root), is_pie_answered, oracle: OnceLock::new() };
        Ok(Setup::new(self.variant.clone(), start, Arc::new(engine)))
    }
}

struct Typed<G: Game> {
    root: Arc<GameAtStart<G>>,
    is_pie_answered: bool,
    oracle: OnceLock<Arc<Oracle<G>>>,
}

impl<G: Game> Engine for Typed<G> {
    fn inputs(&self) -> Inputs {
        self.root.game.inputs()
    }

    fn sides(&self) -> Sides {
        self.root.game.sides()
    }

    fn most_turns(&self) -> Option<u32> {
        self.root.game.facts().most_turns
    }

    fn start_turns(&self) -> u32 {
        self.root.start_turns
    }

    fn is_over(&self) -> bool {
        self.root.game.outcome(&self.root.start, &mut G::Moves::default()).is_some()
    }

    fn is_pie_answered(&self) -> bool {
        self.is_pie_answered
    }

    fn has_evaluation(&self) -> bool {
        self.root.game.evaluate(&self.root.start, Seat::FIRST).is_some()
    }

    fn picture(&self) -> String {
        self.root.game.picture(&self.root.start)
    }

    fn openings(&self) -> Vec<String> {
        self.root.openings()
    }

    fn tally_names(&self) -> Option<Vec<String>> {
        Some(self.root.game.tally_names().iter().map(|name| name.as_ref().to_owned()).collect())
    }

    fn perft(&self, depth: usize, report: &dyn Fn(f64)) -> Option<Vec<u64>> {
        // A constant condition, so that no counting code is built for a game of dice alone.
        if const { !G::INPUTS.has_choices() } {
            return None;
        }
        perft(&self.root.game, &self.root.start, depth, Cpu::detect(), report)
    }

    fn subject(&self) -> &dyn Subject {
        &*self.root
    }

    fn check_contract(&self, games: u64) -> Result<(), String> {
        contract::check(&self.root, games)
    }

    fn board(&self) -> Result<Option<Board>> {
        Board::of(&self.root)
    }

    fn follower(&self) -> Option<Box<dyn Follower>> {
        Some(follower::from_start(&self.root))
    }

    fn without_jump(&self, from: u32) -> Option<Arc<dyn Engine>> {
        let GameAtStart { ref game, ref start, start_turns, start_order } = *self.root;
        let game = game.facts().without_jump?(game, from);
        let root = GameAtStart { game, start: start.clone(), start_turns, start_order };
        Some(Arc::new(Self { root: Arc::new(root), oracle: OnceLock::new(), ..*self }))
    }

    fn check_bots(&self, bots: &[Bot]) -> Result<()> {
        if bots.iter().any(Bot::solves) { Oracle::check(&self.root) } else { Ok(()) }
    }

    fn build_table(&self, report: &dyn Fn(Progress)) -> Result<()> {
        let oracle = Oracle::new(&self.root, report)?;
        self.oracle.get_or_init(|| Arc::new(oracle));
        Ok(())
    }

    fn table_bytes(&self) -> Option<usize> {
        self.oracle.get().map(|oracle| oracle.bytes())
    }

    fn seat(&self, seating: Seating) -> Arc<dyn Play> {
        Arc::new(Seated {
            root: Arc::clone(&self.root),
            oracle: self.oracle.get().cloned(),
            survey: OnceLock::new(),
            seating,
            has_even_rounds: self.root.game.facts().even_rounds,
        })
    }
}
