//! A rule file's game itself as a [`Game`]. It waits in a worker for each input, and is never copied.

use std::sync::{Arc, Mutex};
use std::thread;

use ludometer_rules::{Cpu, Ending, Game, Inputs, Mover, Next, Outcome, Points, Seat, Sides, Turn};
use serde::de::DeserializeOwned;

use super::pool::Lease;
use super::protocol::{Event, Question, Reached, Reply, Request, Sitting};
use super::remote::{Position, Remote};
use super::worker::Worker;
use crate::Result;
use crate::play::guard::{fail, lock};

/// It has one position, which is in the worker, so its states are empty and none can be gone back to.
pub(crate) struct Live {
    sides: Sides,
    inputs: Inputs,
    lease: Arc<Mutex<Lease>>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    reached: Reached,
    is_waiting: bool,
    /// How the legal moves are written, once that has been asked.
    moves: Option<Vec<String>>,
    events: Vec<Event>,
}

impl Live {
    /// A game that is over until it is [begun](Self::begin).
    pub(crate) fn new(lease: Lease, sides: Sides, inputs: Inputs) -> Self {
        Self { sides, inputs, lease: Arc::new(Mutex::new(lease)), progress: Mutex::default() }
    }

    /// Sets a game up, and plays it to its first input.
    pub(crate) fn begin(&self, sitting: Sitting<'_>) -> Result<()> {
        self.exchange(&Request::Live(sitting))
    }

    /// Ends the game, if its rules have not.
    pub(crate) fn stop(&self) -> Result<()> {
        let is_waiting = lock(&self.progress).is_waiting;
        if is_waiting { self.exchange(&Request::Answer { value: ().into() }) } else { Ok(()) }
    }

    /// What the worker has told since this was last called.
    pub(crate) fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut lock(&self.progress).events)
    }

    pub(crate) fn ask<T: DeserializeOwned>(&self, question: Question<'_>) -> T {
        self.request(&Request::Ask(question))
    }

    /// A game for copies of this one, in the same worker.
    pub(crate) fn remote(&self) -> Remote {
        Remote::new(Arc::clone(&self.lease), self.sides, self.inputs, None)
    }

    /// Starts `remote` at a copy of the game. Gives that, and for each of its moves the game's own.
    pub(crate) fn copy(
        &self,
        remote: &Remote,
        keys: bool,
        evaluations: bool,
    ) -> (Position, Vec<u32>) {
        let (reached, order) = self.request(&Request::Copy { keys, evaluations });
        (remote.begin(&reached), order)
    }

    fn request<T: DeserializeOwned>(&self, request: &Request<'_>) -> T {
        match self.reply_to(request) {
            Ok(Reply::Done(result)) => result,
            Ok(_) => fail(Worker::out_of_turn()),
            Err(error) => fail(error),
        }
    }

    /// Lets the game run until it waits again, or is over.
    fn exchange(&self, request: &Request<'_>) -> Result<()> {
        lock(&self.progress).is_waiting = false;
        let (reached, is_waiting) = match self.reply_to(request)? {
            Reply::Waiting(reached) => (reached, true),
            Reply::Done(reached) => (reached, false),
            _ => return Err(Worker::out_of_turn()),
        };
        let progress = &mut *lock(&self.progress);
        (progress.reached, progress.is_waiting, progress.moves) = (reached, is_waiting, None);
        Ok(())
    }

    fn reply_to<T: DeserializeOwned>(&self, request: &Request<'_>) -> Result<Reply<T>> {
        let mut worker = lock(&self.lease);
        worker.send(request);
        loop {
            match worker.receive()? {
                Reply::Events(events) => lock(&self.progress).events.extend(events),
                reply => return Ok(reply),
            }
        }
    }

    fn answer(&self, pick: u32) -> Turn {
        self.exchange(&Request::Answer { value: pick.into() }).unwrap_or_else(|error| fail(error));
        if lock(&self.progress).reached.ends_turn { Turn::Ends } else { Turn::Continues }
    }
}

impl Drop for Live {
    /// Frees the worker for other games. After a failure it is killed instead.
    fn drop(&mut self) {
        if !thread::panicking() {
            _ = self.stop();
        }
    }
}

impl Game for Live {
    type State = ();
    type Move = u32;
    type Moves = ();

    const INPUTS: Inputs = Inputs::Both;

    fn seats(&self) -> usize {
        self.sides.seats()
    }

    fn sides(&self) -> Sides {
        self.sides
    }

    fn inputs(&self) -> Inputs {
        self.inputs
    }

    fn start(&self) {}

    fn next(&self, (): &(), (): &mut ()) -> Next {
        lock(&self.progress).reached.next.next()
    }

    fn nth(&self, (): &(), (): &(), index: u32, _: Cpu) -> u32 {
        index
    }

    fn play(&self, (): &mut (), index: u32) -> Turn {
        self.answer(index)
    }

    fn roll(&self, (): &mut (), face: u32) -> Turn {
        self.answer(face - 1)
    }

    fn mover(&self, (): &(), _: Seat) -> Mover {
        lock(&self.progress).reached.mover.into()
    }

    fn ending(&self, (): &(), _: Outcome) -> Ending {
        lock(&self.progress).reached.next.result().map_or(self.sides.draw(), |it| it.0)
    }

    fn points(&self, (): &()) -> Option<Points> {
        lock(&self.progress).reached.next.result()?.1
    }

    fn notation(&self, (): &(), index: u32) -> String {
        let known = lock(&self.progress).moves.take();
        let moves = known.unwrap_or_else(|| self.ask(Question::Moves));
        lock(&self.progress).moves.insert(moves)[index as usize].clone()
    }

    fn picture(&self, (): &()) -> String {
        self.ask(Question::Picture)
    }

    fn evaluate(&self, (): &(), seat: Seat) -> Option<i32> {
        Some(self.ask::<Option<Vec<i32>>>(Question::Standing)?[seat.index()])
    }
}
