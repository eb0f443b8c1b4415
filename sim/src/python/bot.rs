//! A user's bot, and its games in any title.

use std::cell::RefCell;
use std::sync::Arc;

use ludometer_rules::{Game, Points, Seat};
use serde::Deserialize;

use super::module::Module;
use super::pool::{Lease, Pool};
use super::protocol::{Event, Fault, FaultKind, Reply, Request, Settings, ViewPart};
use super::source::Source;
use super::worker::Worker;
use crate::play::playout::Decision;
use crate::play::streams::Stream;
use crate::replay::{Action, Detail, Snapshot, Steering, Watcher};
use crate::{Error, Result, Row};

/// A file that defines `choose(view)`.
#[derive(Debug)]
pub(crate) struct BotFile {
    pub(crate) module: Module,
    /// The line most likely at fault, should its games not repeat.
    suspect_line: Option<u32>,
}

impl BotFile {
    pub(crate) fn load(pool: &Arc<Pool>, source: Source) -> Result<Self> {
        #[derive(Deserialize)]
        struct Loaded {
            line: Option<u32>,
        }
        let (module, Loaded { line }) = Module::load(pool, &Arc::new(source), None, |_| None)?;
        Ok(Self { module, suspect_line: line })
    }

    /// The error for a bot whose games do not repeat.
    pub(crate) fn unrepeatable(&self) -> Error {
        let message = "the bot plays differently on a second try; take all chance from \
                       view.random, limit a search by nodes and not by time, and keep nothing \
                       from one game to the next";
        let (file, line) = (Some(self.module.source().shown.clone()), self.suspect_line);
        Fault { message: message.to_owned(), file, line, kind: FaultKind::Error }.into()
    }
}

/// The users' bots of one batch of games, with the worker that runs them.
pub(crate) struct BotSession<'a> {
    /// Each seat's, if it has one.
    files: &'a [Option<Arc<BotFile>>],
    options: &'a Settings,
    state: RefCell<State>,
}

/// What a bot is shown of one decision.
pub(crate) struct View<'a> {
    /// What a rule file's worker says that no bot may see.
    pub(crate) secrecy: Option<&'a serde_json::Value>,
    /// How many of the last steps are secret for now.
    pub(crate) withheld: usize,
    /// Works a part out when it is read. A guess takes its chance from the decision's seed.
    pub(crate) show: &'a dyn Fn(ViewPart, u64) -> serde_json::Value,
}

#[derive(Default)]
struct State {
    lease: Option<Lease>,
    /// How many of this game's steps the worker has been told, and those since.
    known_steps: usize,
    steps: Vec<serde_json::Value>,
    /// What the watcher is yet to hear of.
    printed: Vec<String>,
    seed: Option<u64>,
}

impl<'a> BotSession<'a> {
    pub(crate) fn new(files: &'a [Option<Arc<BotFile>>], options: &'a Settings) -> Self {
        Self { files, options, state: RefCell::default() }
    }

    /// The index of the move that the mover's bot makes.
    pub(crate) fn decide<G: Game>(
        &self,
        decision: &Decision<'_, G>,
        stream: &mut Stream,
    ) -> Result<u32> {
        let Decision { game, state, seat, count, .. } = *decision;
        let show = &|part, seed| {
            let mut chance = Stream::new(seed, 0);
            let guess = game.determinize(state, seat, &mut |bound| chance.below(bound));
            let state = guess.as_ref().unwrap_or(state);
            let evaluation = |index| {
                let mut child = state.clone();
                game.play(&mut child, decision.nth(index));
                game.evaluate(&child, seat).unwrap_or(0)
            };
            match part {
                ViewPart::Picture => game.picture(state).into(),
                ViewPart::Evaluations => (0..count).map(evaluation).collect(),
            }
        };
        let secrecy = game.has_secrets().then(|| serde_json::json!({ "is_hidden": true }));
        self.decide_by(decision, &View { secrecy: secrecy.as_ref(), withheld: 0, show }, stream)
    }

    /// The same, for a game that has its own `view`.
    pub(crate) fn decide_by<G: Game>(
        &self,
        decision: &Decision<'_, G>,
        view: &View<'_>,
        stream: &mut Stream,
    ) -> Result<u32> {
        let Decision { game, state, seat, count, .. } = *decision;
        let moves: Vec<_> = (0..count).map(|it| game.notation(state, decision.nth(it))).collect();
        self.ask(seat, &moves, stream.seed(), view)
    }

    fn ask(&self, seat: Seat, moves: &[String], seed: u64, view: &View<'_>) -> Result<u32> {
        let bot = self.files[seat.index()].as_ref().expect("only a seat with a file asks");
        let State { lease, known_steps, steps, printed, seed: last_seed } =
            &mut *self.state.borrow_mut();
        *last_seed = Some(seed);
        let worker = match lease {
            Some(lease) => lease,
            None => lease.insert(bot.module.lease()?),
        };
        bot.module.load_into(worker)?;
        let (bot, seat, options) = (bot.module.id(), seat.index(), self.options);
        worker.send(&Request::Choose {
            bot,
            seat,
            options,
            moves,
            known_steps: *known_steps,
            steps,
            seed,
            secrecy: view.secrecy,
            withheld: view.withheld,
        });
        *known_steps += std::mem::take(steps).len();
        loop {
            match worker.receive()? {
                Reply::Done(index) => return Ok(index),
                Reply::Want(part) => {
                    worker.send(&Request::Answer { value: (view.show)(part, seed) });
                }
                Reply::Events(events) => printed.extend(events.into_iter().filter_map(Event::line)),
                _ => return Err(Worker::out_of_turn()),
            }
        }
    }

    /// A watcher that keeps the bots' history, and passes everything on with what they print.
    pub(crate) fn before<'w>(&'w self, watcher: &'w mut dyn Watcher) -> impl Watcher + 'w {
        MoveRecorder { state: &self.state, watcher }
    }
}

struct MoveRecorder<'w> {
    state: &'w RefCell<State>,
    watcher: &'w mut dyn Watcher,
}

impl MoveRecorder<'_> {
    fn catch_up(&mut self) {
        let State { printed, seed, .. } = &mut *self.state.borrow_mut();
        seed.take().into_iter().for_each(|seed| self.watcher.consulted(seed));
        printed.drain(..).for_each(|line| self.watcher.printed(&line));
    }

    fn record(&mut self, seat: Seat, action: Action<'_>) -> &mut dyn Watcher {
        self.catch_up();
        self.state.borrow_mut().steps.push(action.json(seat));
        self.watcher
    }
}

impl Watcher for MoveRecorder<'_> {
    fn detail(&self) -> Detail {
        self.watcher.detail()
    }

    fn steering(&mut self) -> Option<&mut Steering> {
        self.watcher.steering()
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.record(seat, action).step(seat, action);
    }

    fn moved(&mut self, seat: Seat, action: Action<'_>, caption: &str) {
        self.record(seat, action).moved(seat, action, caption);
    }

    fn took(&mut self, seat: Seat, face: u32, item: &str) {
        self.record(seat, Action::Roll(face)).took(seat, face, item);
    }

    fn shuffled(&mut self, seat: Seat, face: u32, item: &str) {
        self.record(seat, Action::Roll(face)).shuffled(seat, face, item);
    }

    fn printed(&mut self, line: &str) {
        self.catch_up();
        self.watcher.printed(line);
    }

    fn tallied(&mut self, name: &str, amount: i64) {
        self.watcher.tallied(name, amount);
    }

    fn evaluated(&mut self, evaluation: i32) {
        self.watcher.evaluated(evaluation);
    }

    fn turn_ended(&mut self, position: Snapshot<'_>) {
        self.watcher.turn_ended(position);
    }

    fn game_ended(&mut self, game: u64, row: Row, points: Option<Points>) {
        let mut state = self.state.borrow_mut();
        state.steps.clear();
        state.known_steps = 0;
        self.watcher.game_ended(game, row, points);
    }

    fn is_done(&self) -> bool {
        self.watcher.is_done()
    }
}

impl Drop for MoveRecorder<'_> {
    /// What a bot printed just before it failed is what the user needs to see.
    fn drop(&mut self) {
        self.catch_up();
    }
}
