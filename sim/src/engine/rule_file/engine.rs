//! A rule file at its start: what is known of it, and how it is solved.

use std::sync::{Arc, OnceLock};

use ludometer_rules::{Cpu, Inputs, Removal, Seat, Sides, perft};

use super::cost;
use super::loaded::{LoadedRules, Secret};
use super::seated::Seated;
use crate::bots::{self, Oracle};
use crate::engine::interface::{Engine, Pace, Play, Seating};
use crate::play::guard::fail;
use crate::play::start::GameAtStart;
use crate::python::protocol::{Opening, Request};
use crate::python::{Remote, ScriptId, Trial};
use crate::solver::{
    Budget, Excess, Games, Graded, Graph, Hints, Limits, Outline, Progress, Subject,
};
use crate::{Bot, Error, Result, Start};

/// The states that are explored by default. Each takes a request, and some kilobytes of a worker.
const DEFAULT_STATES: u64 = 100_000;

pub(super) struct Interpreted {
    rules: Arc<LoadedRules>,
    trial: Option<Trial>,
    inputs: Inputs,
    after: Option<String>,
    opening: Opening,
    oracle: OnceLock<Arc<Oracle<Remote>>>,
}

impl Interpreted {
    /// Brings the game to the start that was `asked` for, and gives that start's canonical spelling.
    pub(super) fn new(rules: Arc<LoadedRules>, asked: &Start) -> Result<(Self, Start)> {
        if asked.position.is_some() {
            return Err(Error::input(
                "a rule file has no notation for positions; reach one with --after, or an option",
            ));
        }
        let trial = rules.trial()?.cloned();
        let has_dice = trial.as_ref().map_or(rules.may_roll, |trial| trial.has_dice);
        let inputs = match (has_dice, rules.may_choose) {
            (false, _) => Inputs::Choices,
            (true, false) => Inputs::Dice,
            (true, true) => Inputs::Both,
        };
        if has_dice {
            asked.check_for_dice()?;
        }
        let (title, after) = (rules.module.id(), asked.after.as_deref());
        let request = Request::Start { title, after, is_hurried: trial.is_none() };
        let opening: Opening = match rules.module.lease()?.ask(&request) {
            Ok(opening) => opening,
            // The first game will meet the fault too, and can be replayed.
            Err(_) if after.is_none() => Opening::default(),
            Err(error) => return Err(error),
        };
        if opening.is_over && after.is_none() {
            let message = "the game ends before any roll or choice; check its test for the end";
            return Err(Error::input(message).within(&rules.module.source().shown));
        }
        let start = asked.canonical(&opening.played);
        let (after, oracle) = (start.after.clone(), OnceLock::new());
        Ok((Self { rules, trial, inputs, after, opening, oracle }, start))
    }

    /// Refuses a game whose copies cannot be played.
    fn check_copyable(&self) -> Result<()> {
        let fault = self.trial.as_ref().and_then(|trial| trial.scratch.clone());
        fault.map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Does `work` on the game's tree, whose equal positions merge if it has `keys`.
    fn explore<T>(
        &self,
        keys: bool,
        no_dice: Option<Error>,
        work: impl FnOnce(&GameAtStart<Remote>) -> T,
    ) -> T {
        let LoadedRules { module, sides, draw_after, .. } = &*self.rules;
        let explore = || {
            self.check_copyable()?;
            let game = Remote::new(module.lease()?, *sides, self.inputs, *draw_after, no_dice);
            let request =
                Request::Explore { title: module.id(), after: self.after.as_deref(), keys };
            let reached = game.worker().ask(&request)?;
            let start_turns = self.opening.turns;
            let root = GameAtStart {
                start: game.begin(&reached, start_turns),
                game,
                start_turns,
                start_order: self.opening.order(),
            };
            let result = work(&root);
            root.game.worker().ask(&Request::Leave).map(|()| result)
        };
        explore().unwrap_or_else(|error| fail(error))
    }
}

impl Engine for Interpreted {
    fn inputs(&self) -> Inputs {
        self.inputs
    }

    fn sides(&self) -> Sides {
        self.rules.sides
    }

    fn start_turns(&self) -> u32 {
        self.opening.turns
    }

    fn is_over(&self) -> bool {
        self.opening.is_over || (1..=self.opening.turns).contains(&self.rules.draw_after)
    }

    fn is_pie_answered(&self) -> bool {
        self.opening.is_pie_answered
    }

    fn has_evaluation(&self) -> bool {
        self.rules.has_evaluation
    }

    fn picture(&self) -> String {
        let module = &self.rules.module;
        let request = Request::Picture { title: module.id(), after: self.after.as_deref() };
        module.lease().and_then(|mut it| it.ask(&request)).unwrap_or_else(|error| fail(error))
    }

    fn openings(&self) -> Vec<String> {
        if self.inputs.has_dice() { Vec::new() } else { self.opening.moves.clone() }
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
        let Some(bot) = bots.iter().find(|bot| bot.looks_ahead() && self.rules.may_choose) else {
            return Ok(());
        };
        self.rules.check_secrets(bot)?;
        if bots.iter().any(Bot::solves) {
            bots::require_few_sides(self.sides())?;
        }
        self.check_copyable()
    }

    fn build_table(&self, report: &dyn Fn(Progress)) -> Result<()> {
        let limits = Limits::states(DEFAULT_STATES);
        let oracle = match self.rules.may_choose {
            true => {
                self.explore(true, None, |it| Oracle::by_graph(it, self.inputs, limits, report))?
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
        Arc::new(Seated {
            rules: Arc::clone(&self.rules),
            inputs: self.inputs,
            after: self.after.clone(),
            has_openings: !self.openings().is_empty(),
            oracle: self.oracle.get().cloned(),
            seating,
        })
    }

    fn script(&self) -> Option<ScriptId> {
        Some(self.rules.module.script_id())
    }

    fn pace(&self, bots: &[Bot]) -> Option<Pace> {
        Some(self.trial.as_ref().map_or(cost::UNKNOWN_PACE, |trial| cost::pace(trial, bots)))
    }

    fn default_states(&self) -> u64 {
        DEFAULT_STATES
    }
}

impl Subject for Interpreted {
    fn outline(&self) -> Outline {
        self.explore(false, None, Subject::outline).with(self.rules.secret.map(Secret::words))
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

    fn grade(
        &self,
        inputs: Inputs,
        games: Games<'_>,
        budget: &mut Budget,
    ) -> Result<Graded, Excess> {
        self.explore(true, None, |root| root.grade(inputs, games, budget))
    }

    fn solo_graph(&self, _: Seat, _: &mut Budget) -> Option<Result<Graph, Excess>> {
        None
    }
}
