//! A user's bot, and its games in a title that is written in Rust.

use std::cell::RefCell;
use std::sync::Arc;

use ludometer_rules::{Game, Points, Seat};
use serde::Deserialize;
use serde_json::json;

use super::module::Module;
use super::pool::{Lease, Pool};
use super::protocol::{Event, Fault, FaultKind, Reply, Request, Settings, ViewPart};
use super::source::Source;
use super::worker::Worker;
use crate::play::playout::Decision;
use crate::play::streams::Stream;
use crate::replay::{Action, Detail, Snapshot, Watcher};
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

#[derive(Default)]
struct State {
    lease: Option<Lease>,
    /// How many of this game's steps the worker has been told, and those since.
    known_steps: usize,
    steps: Vec<serde_json::Value>,
    printed: Vec<String>,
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
        let choices = || (0..count).map(|index| decision.nth(index));
        let moves: Vec<String> = choices().map(|choice| game.notation(state, choice)).collect();
        let evaluation = |choice| {
            let mut child = state.clone();
            game.play(&mut child, choice);
            game.evaluate(&child, seat).unwrap_or(0)
        };
        self.ask(seat, &moves, stream.seed(), &|part| match part {
            ViewPart::Picture => json!(game.picture(state)),
            ViewPart::Evaluations => choices().map(evaluation).collect(),
        })
    }

    fn ask(
        &self,
        seat: Seat,
        moves: &[String],
        seed: u64,
        work_out: &dyn Fn(ViewPart) -> serde_json::Value,
    ) -> Result<u32> {
        let bot = self.files[seat.index()].as_ref().expect("only a seat with a file asks");
        let State { lease, known_steps, steps, printed } = &mut *self.state.borrow_mut();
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
        });
        *known_steps += std::mem::take(steps).len();
        loop {
            match worker.receive()? {
                Reply::Done(index) => return Ok(index),
                Reply::Want(part) => worker.send(&Request::Answer { value: work_out(part) }),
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
    fn pass_on_printed(&mut self) {
        self.state.borrow_mut().printed.drain(..).for_each(|line| self.watcher.printed(&line));
    }
}

impl Watcher for MoveRecorder<'_> {
    fn detail(&self) -> Detail {
        self.watcher.detail()
    }

    fn step(&mut self, seat: Seat, action: Action<'_>) {
        self.pass_on_printed();
        self.state.borrow_mut().steps.push(action.json(seat));
        self.watcher.step(seat, action);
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
        self.pass_on_printed();
    }
}
