//! The workers that are running. Each is lent to one thread at a time, and kept for the next.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use super::interpreter::{Interpreter, Limits, Program, is_compiler_on};
use super::protocol::Request;
use super::worker::Worker;
use crate::Result;
use crate::play::guard::lock;

/// The most modules that a worker keeps: more than a title and eight bots.
const MAX_LOADED: usize = 12;

/// Starts no process until one is needed.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    python: OnceLock<Result<Python>>,
    idle: Mutex<Vec<Member>>,
}

/// The program that was found to be a Python, and how its workers run.
#[derive(Debug)]
pub(super) struct Python {
    program: Program,
    pub(super) limits: Limits,
    interpreter: Interpreter,
    pub(super) bar_to_compiling: Option<&'static str>,
}

#[derive(Debug)]
struct Member {
    worker: Worker,
    /// Its modules. The most recently used comes last.
    loaded: Vec<u64>,
}

impl Pool {
    /// The Python that its workers run.
    pub(crate) fn interpreter(&self) -> Result<&Interpreter> {
        Ok(&self.python()?.interpreter)
    }

    /// A worker, which has the module numbered `wanted` if an idle one does.
    pub(super) fn lease(self: &Arc<Self>, wanted: u64) -> Result<Lease> {
        let Python { program, limits, .. } = self.python()?;
        let idle = {
            let mut idle = lock(&self.idle);
            let suited = idle.iter().rposition(|member| member.loaded.contains(&wanted));
            suited.map(|place| idle.remove(place)).or_else(|| idle.pop())
        };
        let member = match idle {
            Some(member) => member,
            None => Member { worker: Worker::start(program, *limits)?.0, loaded: Vec::new() },
        };
        Ok(Lease { member: Some(member), pool: Arc::clone(self) })
    }

    pub(super) fn python(&self) -> Result<&Python> {
        self.python.get_or_init(|| self.find_python()).as_ref().map_err(Clone::clone)
    }

    fn find_python(&self) -> Result<Python> {
        let (limits, mut first_error) = (Limits::from_environment()?, None);
        let is_compiler_on = is_compiler_on()?;
        for program in Program::candidates() {
            // A trial takes two workers, and starting them together halves the wait.
            let start = || Worker::start(&program, limits);
            let (first, second) = thread::scope(|scope| {
                let second = scope.spawn(start);
                (start(), second.join())
            });
            match first {
                Ok((worker, interpreter)) => {
                    let spare = second.into_iter().flatten().map(|(worker, _)| worker);
                    let member = |worker| Member { worker, loaded: Vec::new() };
                    lock(&self.idle).extend(spare.chain([worker]).map(member));
                    let bar_to_compiling = match is_compiler_on {
                        true => interpreter.bar_to_compiling(),
                        false => Some("LUDOMETER_COMPILE is 0; unset it"),
                    };
                    return Ok(Python { program, limits, interpreter, bar_to_compiling });
                }
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.expect("there is always a candidate"))
    }
}

/// A worker on loan. It goes back only if it is between requests, and otherwise is killed.
#[derive(Debug)]
pub(crate) struct Lease {
    member: Option<Member>,
    pool: Arc<Pool>,
}

impl Lease {
    fn member(&mut self) -> &mut Member {
        self.member.as_mut().expect("only dropping takes the member")
    }

    /// Whether the worker has module `id`, which then counts as used.
    pub(super) fn uses(&mut self, id: u64) -> bool {
        let loaded = &mut self.member().loaded;
        let place = loaded.iter().position(|&other| other == id);
        place.inspect(|&place| loaded[place..].rotate_left(1)).is_some()
    }

    /// Notes that it has loaded module `id`, and has it drop one if it has too many.
    pub(super) fn note_loaded(&mut self, id: u64) -> Result<()> {
        let Member { worker, loaded } = self.member();
        loaded.push(id);
        if loaded.len() > MAX_LOADED {
            worker.ask::<()>(&Request::Unload { id: loaded.remove(0) })?;
        }
        Ok(())
    }
}

impl Deref for Lease {
    type Target = Worker;

    fn deref(&self) -> &Worker {
        &self.member.as_ref().expect("only dropping takes the member").worker
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Worker {
        &mut self.member().worker
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(member) = self.member.take().filter(|member| member.worker.is_idle()) {
            lock(&self.pool.idle).push(member);
        }
    }
}
