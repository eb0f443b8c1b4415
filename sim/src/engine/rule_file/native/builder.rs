//! Makes the compiled forms of one game, and finds out by playing whether they will do.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use ludometer_compiler::{Program, Refusal, Strategy};
use ludometer_rules::Cpu;

use super::compiler::{Compiler, Verdict, strategies_of};
use super::form::Form;
use super::lru_cache::LruCache;
use super::refusal::{attempt, carefully_if_need_be, refuse};
use super::root::{Needs, Root};
use super::table::Table;
use crate::bots::{self, Effort, Oracle, PLAY_OFF_NODES, Survey};
use crate::engine::interface::{Engine, Seating};
use crate::engine::rule_file::cost::{self, Speed};
use crate::engine::rule_file::opening::Opening;
use crate::play::guard::{fail, guard};
use crate::play::lanes::Terms;
use crate::play::playout::play_out;
use crate::play::streams::Stream;
use crate::play::trace::Tracer;
use crate::python::protocol::Settings;
use crate::solver::{Limits, Progress};
use crate::{Bot, Result, Rows, Tallies};

/// The random games that decide whether a file compiles: as many as take about so long.
const PROBE_SECONDS: f64 = 0.01;
const PROBE_GAMES: [u64; 2] = [8, 32];
const PROBE_TURNS: u32 = 1000;
/// Compiled code is worth having while it refuses no more than one game in so many.
pub(super) const GAMES_PER_REFUSAL: u64 = 8;
/// The counted time of the games that show `expert` whether an evaluation helps.
const PLAY_OFF_SECONDS: f64 = 1.0;
/// The memory that the solver's positions may take by default.
const SOLVER_BYTES: usize = 3 << 30;

type Solved<G> = Result<Arc<Oracle<G>>>;

pub(super) struct Builder<G: Form> {
    pub(super) opening: Arc<Opening>,
    pub(super) compiler: Arc<Compiler>,
    /// The engine that leaves everything to CPython.
    pub(super) interpreted: Arc<dyn Engine>,
    /// Whether its code must be careful, if it compiles at all.
    verdict: OnceLock<Result<bool, Refusal>>,
    survey: OnceLock<Survey>,
    /// Each program has positions of its own, and so a table of its own.
    oracles: LruCache<(Vec<Strategy>, bool), Solved<G>>,
}

impl<G: Form> Builder<G> {
    pub(super) fn new(
        opening: Arc<Opening>,
        compiler: Arc<Compiler>,
        interpreted: Arc<dyn Engine>,
    ) -> Self {
        let (verdict, survey) = Default::default();
        Self { opening, compiler, interpreted, verdict, survey, oracles: LruCache::new(2) }
    }

    /// Whether its code must be careful, or why it is not compiled.
    pub(super) fn verdict(&self) -> Result<bool, Refusal> {
        let judge = || match self.probe(false) {
            Ok(()) => Ok(false),
            Err(_) => self.probe(true).map(|()| true),
        };
        self.verdict.get_or_init(|| errors_as_refusals(judge)).clone()
    }

    /// Whether compiled code is expected to play these `bots`. It compiles little of a large study.
    pub(super) fn forecast(&self, bots: &[Bot]) -> Verdict {
        if bots.iter().any(|bot| bot.path().is_some()) {
            return Err(Refusal::new("a bot of your own plays it; write that as a strategy"));
        }
        let needs = self.needs(bots);
        let stand_in = |bot: &Bot| if bot.looks_ahead() { Bot::expert(1) } else { bot.clone() };
        let stand_ins = bots.iter().map(stand_in).collect_vec();
        let names = stand_ins.iter().filter(|it| !it.is_random()).map(Bot::name).sorted().dedup();
        let kind = format!("{:?}", (names.collect_vec(), needs.evaluations, needs.same_copies));
        let probe = || {
            let is_careful = self.verdict()?;
            if stand_ins.iter().all(Bot::is_random) {
                return Ok(());
            }
            carefully_if_need_be(is_careful, |is_careful| {
                let program = self.program(&self.strategies(&stand_ins), is_careful);
                let survey = Some(self.opening.assumed_survey());
                let table =
                    Table::<G>::new(&self.opening, program, &stand_ins, None, survey, needs);
                let (rows, hashes) = (&mut Rows::default(), &mut Vec::new());
                let tracer = &mut Tracer::new(rows, hashes);
                table.replay(&mut (0..2), self.terms(100), tracer, None, None);
            })
        };
        self.compiler.forecast(&self.opening.rules, kind, || errors_as_refusals(probe))
    }

    pub(super) fn table(&self, bots: &[Bot], is_careful: bool) -> Table<G> {
        let strategies = self.strategies(bots);
        let oracle = bots.iter().any(Bot::needs_table).then(|| {
            self.oracle(&strategies, is_careful, &|_| {}).unwrap_or_else(|error| fail(error))
        });
        let program = self.program(&strategies, is_careful);
        let is_surveyed = |bot: &Bot| match bot.effort() {
            Effort::Playouts(_) => self.opening.is_guessed_by(bots),
            _ => bot.depends_on_engine(),
        };
        let survey = bots.iter().any(is_surveyed).then(|| self.survey());
        Table::new(&self.opening, program, bots, oracle, survey, self.needs(bots))
    }

    /// It is of the program with no strategies, so that every matchup has the same.
    fn survey(&self) -> Survey {
        let bots = &[Bot::expert(PLAY_OFF_NODES)];
        let games = PLAY_OFF_SECONDS / self.seconds(bots, Speed::Compiled);
        let survey = |is_careful| {
            let root =
                Root::<G>::new(&self.opening, &self.program(&[], is_careful), self.needs(bots));
            bots::survey(
                &root.at_start.game,
                if self.opening.may_choose() { games as u64 } else { 0 },
            )
        };
        let surveyed = || errors_as_refusals(|| carefully_if_need_be(self.verdict()?, survey));
        *self.survey.get_or_init(|| surveyed().unwrap_or_else(|_| self.opening.assumed_survey()))
    }

    /// The game with no strategy and no evaluation.
    pub(super) fn root(&self, is_careful: bool) -> Root<G> {
        Root::new(&self.opening, &self.program(&[], is_careful), Needs::default())
    }

    pub(super) fn oracle(
        &self,
        strategies: &[Strategy],
        is_careful: bool,
        report: &dyn Fn(Progress),
    ) -> Solved<G> {
        self.oracles.get((strategies.to_vec(), is_careful), || {
            if !self.opening.may_choose() {
                return Ok(Arc::new(Oracle::Theory));
            }
            let needs = Needs { evaluations: false, same_copies: true };
            let root = Root::new(&self.opening, &self.program(strategies, is_careful), needs);
            let limits = Limits::states(default_states(&root));
            Oracle::by_graph(&root.at_start, self.opening.inputs, limits, report).map(Arc::new)
        })
    }

    pub(super) fn strategies(&self, bots: &[Bot]) -> Vec<Strategy> {
        strategies_of(&self.opening.rules, bots)
    }

    /// The time of a game between `bots`, by its counted cost.
    pub(super) fn seconds(&self, bots: &[Bot], speed: Speed) -> f64 {
        cost::pace(&self.opening.rules, bots, speed).game_seconds
    }

    pub(super) fn tell(&self, refusal: &Refusal) {
        self.compiler.tell(&self.opening.rules, refusal);
    }

    /// Where `expert` plays, results record the engine, and so CPython's copies set no standard.
    pub(super) fn needs(&self, bots: &[Bot]) -> Needs {
        let is_guessed = self.opening.is_guessed_by(bots);
        let bots = || bots.iter().filter(|_| self.opening.may_choose());
        Needs {
            evaluations: bots().any(|bot| bot.looks_ahead() && !bot.solves()),
            same_copies: !is_guessed
                && bots().any(Bot::looks_ahead)
                && !bots().any(Bot::depends_on_engine),
        }
    }

    fn program(&self, strategies: &[Strategy], is_careful: bool) -> Arc<Program> {
        let program = self.compiler.program(&self.opening.rules, strategies, is_careful);
        program.unwrap_or_else(|refusal| refuse(refusal))
    }

    fn terms(&self, turns: u32) -> Terms {
        Terms { seed: 0, max_turns: self.opening.turns.saturating_add(turns) }
    }

    /// Gives the first refusal of some random games, if they are not rare.
    fn probe(&self, is_careful: bool) -> Verdict {
        if self.fails_at_random() {
            return Err(Refusal::new("its random games fail or hang; `--bot random` shows where"));
        }
        let bots = &vec![Bot::RANDOM; self.opening.rules.sides.seats()];
        let table = attempt(|| self.table(bots, is_careful))?;
        let games = (PROBE_SECONDS / self.seconds(bots, Speed::Compiled)) as u64;
        let games = games.clamp(PROBE_GAMES[0], PROBE_GAMES[1]);
        let play = |game| {
            let (rows, tallies) = (&mut Rows::default(), &mut Tallies::default());
            table.play(&mut (game..game + 1), self.terms(PROBE_TURNS), rows, Some(tallies));
        };
        let mut refusals = (0..games).filter_map(|it| Some((it, attempt(|| play(it)).err()?)));
        match (refusals.next(), refusals.nth((games / GAMES_PER_REFUSAL - 1) as usize)) {
            (Some((game, first)), Some(_)) if !self.is_faulty(bots, game) => Err(first),
            _ => Ok(()),
        }
    }

    /// Whether CPython fails in that `game` of the probe too. The compiler is then not to blame.
    fn is_faulty(&self, bots: &[Bot], game: u64) -> bool {
        let (files, terms) = (vec![None; bots.len()], self.terms(PROBE_TURNS));
        let (bots, options) = (bots.to_vec(), Settings::new());
        let seating = Seating { bots, files, options, terms, is_compiled: false };
        let (games, rows) = (game..game + 1, &mut Rows::default());
        guard(|| self.interpreted.seat(seating).play(games, rows, None, Cpu::PORTABLE)).is_err()
    }

    pub(super) fn fails_at_random(&self) -> bool {
        !matches!(self.opening.rules.trial(), Ok(Some(trial)) if !trial.fails_at_random)
    }
}

/// Takes an error for a refusal. The run will meet it again on CPython, and name its game.
fn errors_as_refusals<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    guard(work).unwrap_or_else(|error| Err(Refusal::new(error.to_string())))
}

/// The usual limit, unless the positions of a random game are too large for so many to be kept.
pub(super) fn default_states<G: Form>(root: &Root<G>) -> u64 {
    let (game, mut state) = (&root.at_start.game, root.at_start.start.clone());
    let (mut chance, mut bytes) = (Stream::new(0, 0), game.state_bytes(&state));
    for _ in 0..100 {
        play_out(game, &mut state, &mut (), 1, &mut chance, &mut (), Cpu::PORTABLE);
        bytes = bytes.max(game.state_bytes(&state));
    }
    let states = (SOLVER_BYTES / bytes).max(1) as u64;
    (states - states % 10u64.pow(states.ilog10())).min(Limits::DEFAULT_STATES)
}
