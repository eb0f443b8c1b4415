//! A game at its starting position, with its type hidden.

mod seating;

use std::sync::Arc;

use ludometer_rules::text::grouped;
use ludometer_rules::{Inputs, MAX_PERFT_DECISIONS, Sides, Variant};

use super::interface::{Engine, Pace};
use super::rule_file::LoadedRules;
use crate::board::{Board, Jump};
use crate::play::guard::guard;
use crate::play::start::over_at_start;
use crate::python::ScriptId;
use crate::solver::{
    self, Games, Graded, Limits, Progress, RandomPlay, Solution, Solver, Subject, Unlimited, Value,
};
use crate::{Bot, Error, ErrorKind, Follower, Result, Start};

/// The most turns that `perft` counts.
const MAX_PERFT_DEPTH: usize = 200;

/// A variant's game at its starting position. Its clones share the table that `perfect` plays by.
#[derive(Clone)]
pub struct Setup {
    variant: Variant,
    start: Start,
    engine: Arc<dyn Engine>,
    /// The same game without the `draw_after` that every title has, if that can end it.
    unlimited: Option<Arc<dyn Engine>>,
    /// What is known of the rule file, if that is what the game is, whichever engine plays it.
    rules: Option<Arc<LoadedRules>>,
}

impl Setup {
    pub(super) fn new(variant: Variant, start: Start, engine: Arc<dyn Engine>) -> Self {
        Self { variant, start, engine, unlimited: None, rules: None }
    }

    /// This game, as that of a file with these `rules`.
    pub(super) fn of_rule_file(self, rules: Arc<LoadedRules>) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// The game of `variant`, which is this one with a `draw_after`. It is left to `build` unless
    /// no game lasts that long.
    pub(super) fn limited(
        self,
        variant: &Variant,
        build: impl FnOnce() -> Result<Self>,
    ) -> Result<Self> {
        let draw_after = variant.amendments().draw_after;
        if guard(|| self.engine.most_turns())?.is_some_and(|most| most <= draw_after) {
            return Ok(Self { variant: variant.clone(), ..self });
        }
        if self.start_turns() > draw_after {
            return Err(Error::input(format!(
                "the opening takes {} turns, and the game is drawn after {draw_after}; raise \
                 `draw_after`, or start from an earlier point",
                self.start_turns()
            )));
        }
        Ok(Self { unlimited: Some(self.engine), ..build()? })
    }

    /// The variant.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.variant.seats()
    }

    /// Who plays with whom.
    pub fn sides(&self) -> Sides {
        self.engine.sides()
    }

    /// Whether the game has choices, dice or both.
    pub fn inputs(&self) -> Inputs {
        self.engine.inputs()
    }

    /// The start, with its moves in the title's own notation.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The turns that were played to reach the start.
    pub fn start_turns(&self) -> u32 {
        self.engine.start_turns()
    }

    /// The starting position, drawn as text.
    pub fn picture(&self) -> Result<String> {
        guard(|| self.engine.picture())
    }

    /// The board with the pieces of the start, if the title lays one out.
    pub fn board(&self) -> Result<Option<Board>> {
        guard(|| self.engine.board())?
    }

    /// What follows one replayed game on that board. A rule file has none.
    pub fn follower(&self) -> Option<Box<dyn Follower>> {
        self.engine.follower()
    }

    /// The game without one jump of its board, if the title can leave it out. It keeps this variant.
    pub(crate) fn without(&self, jump: Jump) -> Result<Option<Self>> {
        let without = |engine: &Arc<dyn Engine>| engine.without_jump(jump.numbers[0]);
        let (engine, unlimited) =
            guard(|| (without(&self.engine), self.unlimited.as_ref().and_then(without)))?;
        Ok(engine.map(|engine| Self { engine, unlimited, ..self.clone() }))
    }

    /// The legal first moves, in their order. A game with dice has none.
    pub fn openings(&self) -> Result<Vec<String>> {
        guard(|| self.engine.openings())
    }

    /// The names of its tallies; `None` for a rule file, of which only playing tells them.
    pub(crate) fn tally_names(&self) -> Option<Vec<String>> {
        self.engine.tally_names()
    }

    /// How many sequences of 1, 2, … `depth` turns there are. `report` hears the share done.
    pub fn perft(&self, depth: usize, report: impl Fn(f64)) -> Result<Vec<u64>> {
        if self.inputs().has_dice() {
            return Err(Error::input(
                "perft counts moves, and this title has dice; use `solve` or `run` instead",
            ));
        }
        if !(1..=MAX_PERFT_DEPTH).contains(&depth) {
            let message =
                format!("a depth of {depth} is out of range; give 1 to {MAX_PERFT_DEPTH}");
            return Err(Error::input(message));
        }
        guard(|| self.engine.perft(depth, &report))?.ok_or_else(|| {
            Error::input(format!(
                "a sequence has more than the limit of {} moves; give a smaller depth, unless a \
                 turn can go on for ever",
                grouped(MAX_PERFT_DECISIONS)
            ))
        })
    }

    /// Works out perfect play and random play exactly, and tells `report` how far it has come.
    ///
    /// It fails only if neither can be had within `limits`. There is no random play while `pie`
    /// leaves a swap to choose.
    pub fn solve(&self, limits: Limits, report: impl Fn(Progress)) -> Result<Solution> {
        guard(|| self.solver(limits, &report).ok_or_else(over_at_start)?.solve(self.offers_swap()))?
    }

    /// Random play in games that are cut off at `max_turns`, as a sample's are.
    ///
    /// It gives up after about the work of finding `state_budget` states, or at once if the game is
    /// known to be larger. Whether it does depends on nothing but the game and the arguments.
    pub fn exact_if_cheap(&self, max_turns: u32, state_budget: u64) -> Option<RandomPlay> {
        if self.offers_swap() {
            return None;
        }
        guard(|| self.solver(Limits::cheap(state_budget), &|_| {})?.exact(max_turns)).ok()?
    }

    /// The first seat's result under perfect play, in a game of two sides without dice.
    ///
    /// A theory gives it at once. Otherwise it gives up as [`Setup::exact_if_cheap`] does.
    pub fn value_if_cheap(&self, state_budget: u64) -> Option<Value> {
        guard(|| self.solver(Limits::cheap(state_budget), &|_| {})?.value()).ok()?
    }

    /// Holds `games` against perfect play, if this is a game of two sides within so many `states`.
    pub(crate) fn grade(&self, states: u64, games: Games<'_>) -> Option<Graded> {
        guard(|| solver::grade_if_solvable(self.subject(), states, games)).ok()?
    }

    /// The states that the solver takes on, unless it is told otherwise.
    pub fn default_states(&self) -> u64 {
        self.engine.default_states()
    }

    /// The rule file, if that is what the game is.
    pub(crate) fn script(&self) -> Option<ScriptId> {
        self.rules.as_ref().map(|rules| rules.module.script_id())
    }

    /// Whether it is a rule file that never calls `finish`.
    pub(crate) fn never_finishes(&self) -> bool {
        self.rules.as_ref().is_some_and(|rules| !rules.facts.may_finish)
    }

    /// Whether it is a rule file that may count a tally of this `name`.
    pub(crate) fn may_tally(&self, name: &str) -> bool {
        self.rules.as_ref().is_some_and(|rules| rules.may_tally(name))
    }

    /// How slowly `bots` play it, if it is a rule file.
    pub(crate) fn pace(&self, bots: &[Bot]) -> Option<Pace> {
        self.engine.pace(bots)
    }

    /// Whether the games of `bots` depend on a rule file's engine, and compiled code can play them.
    pub(crate) fn is_compiled_for(&self, bots: &[Bot]) -> bool {
        let is_guessed =
            |rules: &Arc<LoadedRules>| rules.is_guessed_by(bots, self.variant.amendments());
        (bots.iter().any(Bot::depends_on_engine) || self.rules.iter().any(is_guessed))
            && self.pace(bots).is_some_and(|it| it.is_compiled)
    }

    /// For a rule file that CPython must play: the line and the reason.
    pub fn not_compiled(&self) -> Option<String> {
        self.engine.not_compiled()
    }

    pub(crate) fn subject(&self) -> &dyn Subject {
        self.engine.subject()
    }

    pub(crate) fn unlimited(&self) -> Option<Unlimited<'_>> {
        let draw_after = self.variant.amendments().draw_after;
        self.unlimited.as_ref().map(|engine| Unlimited { subject: engine.subject(), draw_after })
    }

    /// `None` if the game is over at its start.
    fn solver<'a>(&'a self, limits: Limits, report: &'a dyn Fn(Progress)) -> Option<Solver<'a>> {
        Solver::new(self.subject(), self.unlimited(), limits, report)
    }

    /// Whether the second seat is yet to keep or swap.
    fn offers_swap(&self) -> bool {
        self.variant.amendments().pie && !self.engine.is_pie_answered()
    }

    /// Whether `bots` need a solver's table that is not yet built.
    pub(crate) fn lacks_table(&self, bots: &[Bot]) -> bool {
        bots.iter().any(Bot::needs_table) && self.engine.table_bytes().is_none()
    }

    /// Builds that table, and tells `report` how far it has come.
    pub(crate) fn build_table(&self, report: &dyn Fn(Progress)) -> Result<()> {
        guard(|| self.engine.build_table(report))?
    }

    /// About how much memory the table holds.
    pub(crate) fn table_bytes(&self) -> usize {
        self.engine.table_bytes().unwrap_or(0)
    }

    /// Checks `games` random games against the contract of `Game`.
    pub(crate) fn check_contract(&self, games: u64) -> Result<()> {
        self.board()?;
        let outcome = guard(|| self.engine.check_contract(games))?;
        outcome.map_err(|problem| Error::new(ErrorKind::GameFailed, problem))
    }
}
