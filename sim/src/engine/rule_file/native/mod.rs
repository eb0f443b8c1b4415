//! The engine that plays a rule file as native code, and leaves to CPython whatever that refuses.
//!
//! The file's `compiler` makes programs, of which the `builder` makes a `table` for each matchup.
//! That must pass its `check`. `tiers` then plays each game by it, or else by something slower.

mod audience;
mod builder;
mod check;
mod compiler;
mod counter;
mod form;
mod guessing;
mod lru_cache;
mod refusal;
mod root;
mod scribe;
mod table;
mod tiers;

use std::sync::{Arc, OnceLock};

use ludometer_compiler::{Compiled, Refusal};
use ludometer_rules::text::grouped;
use ludometer_rules::{Amended, Cpu, Inputs, Removal, Seat, Sides, perft};

use self::builder::{Builder, default_states};
pub(super) use self::compiler::Compiler;
pub(in crate::engine) use self::compiler::Listener;
use self::compiler::located;
use self::form::Form;
use self::refusal::carefully_if_need_be;
use self::root::Root;
use self::tiers::Tiers;
use super::cost::{self, Speed};
use super::opening::Opening;
use crate::engine::interface::{Engine, Pace, Play, Seating};
use crate::play::guard::{fail, guard};
use crate::solver::{Budget, Excess, Games, Graded, Graph, Hints, Outline, Progress, Subject};
use crate::{Bot, Error, Result};

/// The solver finds so many compiled states in the time of one of CPython's.
const STATES_PER_INTERPRETED: u64 = 100;
/// So few states are cheap on CPython too.
const FEWEST_STATES: u64 = 300;

pub(super) fn engine(
    opening: Arc<Opening>,
    compiler: Arc<Compiler>,
    interpreted: Arc<dyn Engine>,
) -> Arc<dyn Engine> {
    fn of<G: Form>(builder: Builder<G>) -> Arc<dyn Engine> {
        Arc::new(Native { builder: Arc::new(builder), table_bytes: OnceLock::new() })
    }
    match opening.amendments.are_any() {
        true => of(Builder::<Amended<Compiled>>::new(opening, compiler, interpreted)),
        false => of(Builder::<Compiled>::new(opening, compiler, interpreted)),
    }
}

struct Native<G: Form> {
    builder: Arc<Builder<G>>,
    /// Those of a compiled table, once it is built.
    table_bytes: OnceLock<usize>,
}

impl<G: Form> Native<G> {
    fn interpreted(&self) -> &dyn Engine {
        &*self.builder.interpreted
    }

    /// Does `work` on the compiled game.
    fn explore<T>(&self, mut work: impl FnMut(&Root<G>) -> T) -> Result<T, Refusal> {
        carefully_if_need_be(self.builder.verdict()?, |it| work(&self.builder.root(it)))
    }

    /// Has CPython do the `work` that was refused. A fault unwinds, and needs no other word.
    fn instead<T>(&self, refusal: &Refusal, work: impl FnOnce(&dyn Engine) -> T) -> T {
        let result = work(self.interpreted());
        self.builder.tell(refusal);
        result
    }

    /// Does `work` within `budget`, of which an attempt that is refused spends nothing. An answer
    /// that `is_optional` is worth no more time on CPython.
    fn solve<T>(
        &self,
        budget: &mut Budget,
        is_optional: bool,
        work: impl Fn(&dyn Subject, &mut Budget) -> Result<T, Excess>,
    ) -> Result<T, Excess> {
        let fresh = budget.clone();
        let solved = self.explore(|root| {
            *budget = fresh.clone();
            work(&root.at_start, budget)
        });
        solved.unwrap_or_else(|refusal| {
            // A limit that was set for compiled code would take CPython far longer.
            let was_compiled = self.builder.verdict().is_ok();
            if is_optional && was_compiled {
                let affordable = (fresh.most_states() / STATES_PER_INTERPRETED).max(FEWEST_STATES);
                *budget = fresh.lowered_to(affordable).unwrap_or(fresh);
                return work(self.interpreted().subject(), budget);
            }
            let most = self.interpreted().default_states();
            let lower = fresh.lowered_to(most).filter(|_| was_compiled);
            *budget = lower.clone().unwrap_or(fresh);
            match work(self.interpreted().subject(), budget) {
                Err(_) if lower.is_some() => fail(Error::input(format!(
                    "{} (it is beyond CPython's limit of {} states, which --max-states raises \
                     under LUDOMETER_COMPILE=0)",
                    located(&self.builder.opening.rules, &refusal),
                    grouped(most)
                ))),
                solved => self.instead(&refusal, |_| solved),
            }
        })
    }
}

impl<G: Form> Engine for Native<G> {
    fn inputs(&self) -> Inputs {
        self.interpreted().inputs()
    }

    fn sides(&self) -> Sides {
        self.interpreted().sides()
    }

    fn start_turns(&self) -> u32 {
        self.interpreted().start_turns()
    }

    fn is_over(&self) -> bool {
        self.interpreted().is_over()
    }

    fn is_pie_answered(&self) -> bool {
        self.interpreted().is_pie_answered()
    }

    fn has_evaluation(&self) -> bool {
        self.interpreted().has_evaluation()
    }

    fn picture(&self) -> String {
        self.interpreted().picture()
    }

    fn openings(&self) -> Vec<String> {
        self.interpreted().openings()
    }

    fn perft(&self, depth: usize, report: &dyn Fn(f64)) -> Option<Vec<u64>> {
        // Only CPython's copies refuse a roll that the trial has missed.
        if self.builder.opening.rules.facts.may_roll {
            return self.interpreted().perft(depth, report);
        }
        let count = |Root { at_start, .. }: &Root<G>| {
            perft(&at_start.game, &at_start.start, depth, Cpu::PORTABLE, report)
        };
        self.explore(count).unwrap_or_else(|why| self.instead(&why, |it| it.perft(depth, report)))
    }

    fn subject(&self) -> &dyn Subject {
        self
    }

    fn check_contract(&self, games: u64) -> Result<(), String> {
        self.interpreted().check_contract(games)
    }

    fn check_bots(&self, bots: &[Bot]) -> Result<()> {
        match self.builder.opening.is_guessed_by(bots) {
            true => guessing::check_guesses(&self.builder, bots),
            false => self.interpreted().check_bots(bots),
        }
    }

    fn build_table(&self, report: &dyn Fn(Progress)) -> Result<()> {
        let build = |is_careful| self.builder.oracle(&[], is_careful, report);
        match self.builder.verdict().and_then(|it| carefully_if_need_be(it, build)) {
            Ok(oracle) => oracle.map(|oracle| _ = self.table_bytes.set(oracle.bytes())),
            Err(refusal) => self.instead(&refusal, |it| it.build_table(report)),
        }
    }

    fn table_bytes(&self) -> Option<usize> {
        self.table_bytes.get().copied().or_else(|| self.interpreted().table_bytes())
    }

    fn seat(&self, seating: Seating) -> Arc<dyn Play> {
        Arc::new(Tiers::new(Arc::clone(&self.builder), seating))
    }

    fn pace(&self, bots: &[Bot]) -> Option<Pace> {
        match self.builder.forecast(bots) {
            Ok(()) => Some(cost::pace(&self.builder.opening.rules, bots, Speed::Compiled)),
            Err(_) => self.interpreted().pace(bots),
        }
    }

    fn not_compiled(&self) -> Option<String> {
        Some(located(&self.builder.opening.rules, &self.builder.verdict().err()?))
    }

    fn default_states(&self) -> u64 {
        match guard(|| self.explore(default_states)) {
            // Only random play can be solved, and a deal has too many outcomes for most limits.
            Ok(Ok(states)) if self.builder.opening.rules.secrecy().is_none() => states,
            _ => self.interpreted().default_states(),
        }
    }
}

impl<G: Form> Subject for Native<G> {
    fn outline(&self) -> Outline {
        match self.explore(|root| root.at_start.outline()) {
            Ok(outline) => outline.with(self.builder.opening.rules.secrecy()),
            Err(_) => self.interpreted().subject().outline(),
        }
    }

    fn first_moves(&self) -> Vec<(String, Hints)> {
        let moves = self.explore(|root| root.at_start.first_moves());
        moves.unwrap_or_else(|_| self.interpreted().subject().first_moves())
    }

    fn removal(&self) -> Option<Removal> {
        None
    }

    fn graph(&self, budget: &mut Budget) -> Result<Graph, Excess> {
        let is_optional = budget.is_cheap();
        self.solve(budget, is_optional, |subject, budget| subject.graph(budget))
    }

    fn grade(&self, games: Games<'_>, budget: &mut Budget) -> Result<Graded, Excess> {
        self.solve(budget, true, |subject, budget| subject.grade(games, budget))
    }

    fn solo_graph(&self, _: Seat, _: &mut Budget) -> Option<Result<Graph, Excess>> {
        None
    }
}
