//! The engine that leaves a rule file's code to Python.

use std::sync::{Arc, Mutex, OnceLock};

use ludometer_rules::{Amended, Cpu, Game, Inputs, Removal, Seat, Sides, perft};

use super::copies::Copies;
use super::cost::{self, Speed};
use super::hosted::Hosted;
use super::opening::Opening;
use super::straight::Straight;
use crate::bots::{self, Oracle};
use crate::engine::interface::{Engine, Pace, Play, Seating};
use crate::play::guard::{fail, lock};
use crate::play::start::GameAtStart;
use crate::python::protocol::Request;
use crate::python::{Live, Remote};
use crate::solver::{
    Budget, Excess, Games, Graded, Graph, Hints, Limits, Outline, Progress, Subject,
};
use crate::{Bot, Error, Result};

/// The states that are explored by default. Each takes a request, and some kilobytes of a worker.
const DEFAULT_STATES: u64 = 100_000;

pub(super) fn engine(opening: Arc<Opening>) -> Arc<dyn Engine> {
    match opening.amendments.are_any() {
        true => Arc::new(Interpreted::<Amended<Remote>> { opening, oracle: OnceLock::new() }),
        false => Arc::new(Interpreted::<Remote> { opening, oracle: OnceLock::new() }),
    }
}

struct Interpreted<C: Copies> {
    opening: Arc<Opening>,
    oracle: OnceLock<Arc<Oracle<C>>>,
}

impl<C: Copies> Interpreted<C> {
    /// Refuses a game whose copies cannot be played.
    fn check_copyable(&self) -> Result<()> {
        let fault = self.opening.rules.trial()?.and_then(|trial| trial.scratch.clone());
        fault.map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Does `work` on the game's tree, whose equal positions merge if it has `keys`.
    fn explore<T>(
        &self,
        keys: bool,
        no_dice: Option<Error>,
        work: impl FnOnce(&GameAtStart<C>) -> T,
    ) -> T {
        let Opening { rules, amendments, inputs, prefix, state, .. } = &*self.opening;
        let explore = || {
            self.check_copyable()?;
            let lease = Arc::new(Mutex::new(rules.module.lease()?));
            let request = Request::Explore { title: rules.module.id(), prefix, keys };
            let reached = lock(&lease).ask(&request)?;
            let remote = Remote::new(Arc::clone(&lease), rules.sides, *inputs, no_dice);
            let start = C::state(state, remote.begin(&reached));
            let result = work(&self.opening.root(C::new(remote, *amendments), start));
            lock(&lease).ask(&Request::Leave).map(|()| result)
        };
        explore().unwrap_or_else(|error| fail(error))
    }
}

impl<C: Copies> Engine for Interpreted<C> {
    fn inputs(&self) -> Inputs {
        self.opening.inputs
    }

    fn sides(&self) -> Sides {
        self.opening.rules.sides
    }

    fn start_turns(&self) -> u32 {
        self.opening.turns
    }

    fn is_over(&self) -> bool {
        self.opening.is_over
    }

    fn is_pie_answered(&self) -> bool {
        Amended::<Live>::is_pie_answered(&self.opening.state)
    }

    fn has_evaluation(&self) -> bool {
        self.opening.rules.facts.has_evaluation
    }

    fn picture(&self) -> String {
        let game = self.opening.live();
        game.picture(&self.opening.begin(&game, self.opening.sitting(), |_| ()))
    }

    fn openings(&self) -> Vec<String> {
        self.opening.moves.clone()
    }

    fn perft(&self, depth: usize, report: &dyn Fn(f64)) -> Option<Vec<u64>> {
        let no_dice =
            Error::input("perft counts moves, and this game has come to a roll; use `solve`");
        self.explore(false, Some(no_dice), |root| {
            perft(&root.game, &root.start, depth, Cpu::PORTABLE, report)
        })
    }

    fn subject(&self) -> &dyn Subject {
        self
    }

    /// The runtime refuses every call that would break it, and the trial has played some games.
    fn check_contract(&self, _: u64) -> Result<(), String> {
        Ok(())
    }

    fn check_bots(&self, bots: &[Bot]) -> Result<()> {
        if !(self.opening.may_choose() && bots.iter().any(Bot::looks_ahead)) {
            return Ok(());
        }
        if bots.iter().any(Bot::solves) {
            bots::require_few_sides(self.sides())?;
        }
        self.check_copyable()
    }

    fn build_table(&self, report: &dyn Fn(Progress)) -> Result<()> {
        let limits = Limits::states(DEFAULT_STATES);
        let oracle = match self.opening.may_choose() {
            true => {
                self.explore(true, None, |it| Oracle::by_graph(it, self.inputs(), limits, report))?
            }
            false => Oracle::Theory,
        };
        self.oracle.get_or_init(|| Arc::new(oracle));
        Ok(())
    }

    fn table_bytes(&self) -> Option<usize> {
        self.oracle.get().map(|oracle| oracle.bytes())
    }

    fn seat(&self, seating: Seating) -> Arc<dyn Play> {
        let opening = Arc::clone(&self.opening);
        match Straight::suits(&opening, &seating.bots) {
            true => Arc::new(Straight { opening, seating }),
            false => {
                let oracle = self.oracle.get().cloned();
                Arc::new(Hosted { opening, oracle, seating, choices: None })
            }
        }
    }

    fn pace(&self, bots: &[Bot]) -> Option<Pace> {
        let is_straight = Straight::suits(&self.opening, bots);
        let speed = if is_straight { Speed::Straight } else { Speed::Hosted };
        Some(cost::pace(&self.opening.rules, bots, speed))
    }

    fn default_states(&self) -> u64 {
        DEFAULT_STATES
    }
}

impl<C: Copies> Subject for Interpreted<C> {
    fn outline(&self) -> Outline {
        self.explore(false, None, Subject::outline).with(self.opening.rules.secrecy())
    }

    fn first_moves(&self) -> Vec<(String, Hints)> {
        self.explore(false, None, Subject::first_moves)
    }

    fn removal(&self) -> Option<Removal> {
        None
    }

    fn graph(&self, budget: &mut Budget) -> Result<Graph, Excess> {
        self.explore(true, None, |root| root.graph(budget))
    }

    fn grade(&self, games: Games<'_>, budget: &mut Budget) -> Result<Graded, Excess> {
        self.explore(true, None, |root| root.grade(games, budget))
    }

    fn solo_graph(&self, _: Seat, _: &mut Budget) -> Option<Result<Graph, Excess>> {
        None
    }
}
