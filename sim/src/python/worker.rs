//! One Python process, and the line to it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::interpreter::{Interpreter, Limits, Program};
use super::lifeline::Lifeline;
use super::protocol::{Fault, FaultKind, Reply, Request};
use crate::{Error, ErrorKind, Result};

/// The most that is read of a crash log.
const MAX_LOG_BYTES: u64 = 1 << 16;

/// A Python process. It is killed when this is dropped.
#[derive(Debug)]
pub(crate) struct Worker {
    process: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    line: Vec<u8>,
    /// Its standard error: the number of the game in play plus one, and then any traceback.
    log: File,
    program: Program,
    limits: Limits,
    /// The requests that it has not finished. It counts one for good once it has failed.
    open_requests: u32,
    has_ended: bool,
    /// The path of each file that it was sent, and how messages name it.
    pub(super) files: BTreeMap<String, String>,
    _lifeline: Lifeline,
}

#[derive(Serialize)]
struct Greeting {
    modules: BTreeMap<&'static str, &'static str>,
    #[serde(flatten)]
    limits: Limits,
}

impl Worker {
    /// Starts `program`, and waits until it is ready.
    pub(super) fn start(program: &Program, limits: Limits) -> Result<(Self, Interpreter)> {
        let mut worker = Self::spawn(program, limits)?;
        worker.write(&ludometer_runtime::BOOT);
        worker.write(&Greeting {
            modules: ludometer_runtime::MODULES.iter().copied().collect(),
            limits,
        });
        worker.read_line();
        match serde_json::from_slice(&worker.line) {
            Ok(Reply::Done(interpreter)) => Ok((worker, interpreter)),
            Ok(Reply::TooOld(version)) => Err(program.unfit(format_args!("is Python {version}"))),
            _ => {
                let printed = String::from_utf8_lossy(&worker.line).into_owned();
                let (_, log) = worker.stop_and_read_log();
                let said = log.lines().chain(printed.lines()).rfind(|line| !line.trim().is_empty());
                let cause = match said {
                    Some(line) => format!("it says `{}`", clipped(line.trim())),
                    None => format!("it ends in silence, with {}", worker.status()),
                };
                Err(program.unfit(format_args!("does not run as one ({cause})")))
            }
        }
    }

    fn spawn(program: &Program, limits: Limits) -> Result<Self> {
        let new_log = || {
            let mut log = tempfile::tempfile()?;
            log.write_all(&0u64.to_ne_bytes())?;
            Ok((log.try_clone()?, log))
        };
        let (log, errors) =
            new_log().map_err(|cause| Error::io("write in", &std::env::temp_dir(), &cause))?;
        let mut command = Command::new(&program.0);
        command.args(["-c", ludometer_runtime::COMMAND]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors);
        command.envs([
            ("PYTHONHASHSEED", "0"),
            ("PYTHONUTF8", "1"),
            ("PYTHONBREAKPOINT", "0"),
            ("PYTHONDONTWRITEBYTECODE", "1"),
        ]);
        // With this, `assert` would mean nothing.
        command.env_remove("PYTHONOPTIMIZE");
        let lifeline = Lifeline::holding(&mut command);
        let mut process = command.spawn().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => program.unfit("is not found"),
            _ => program.unfit(format_args!("cannot be started: {cause}")),
        })?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (requests, replies) = pipes.expect("both streams were asked for as pipes");
        Ok(Self {
            process,
            requests,
            replies: BufReader::new(replies),
            line: Vec::new(),
            log,
            program: program.clone(),
            limits,
            open_requests: 0,
            has_ended: false,
            files: BTreeMap::new(),
            _lifeline: lifeline,
        })
    }

    pub(super) fn id(&self) -> u32 {
        self.process.id()
    }

    /// Whether it can take a new request.
    pub(super) fn is_idle(&self) -> bool {
        self.open_requests == 0
    }

    /// Whether it has died, or was stopped at a limit.
    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(crate) fn send(&mut self, request: &Request<'_>) {
        self.open_requests += u32::from(!matches!(request, Request::Answer { .. }));
        self.write(request);
    }

    /// The next thing that it says, with a fault or its death as an error.
    pub(crate) fn receive<T: DeserializeOwned>(&mut self) -> Result<Reply<T>> {
        self.read_line();
        match serde_json::from_slice(&self.line) {
            Ok(Reply::Fault(fault)) => {
                // Any other fault may have left the user's modules in any state.
                self.open_requests -= u32::from(fault.kind == FaultKind::Refusal);
                self.has_ended = fault.kind == FaultKind::Fatal;
                Err(fault.into())
            }
            Ok(reply) => {
                self.open_requests -= u32::from(matches!(reply, Reply::Done(_)));
                Ok(reply)
            }
            Err(_) if !self.line.ends_with(b"\n") => Err(self.cause_of_death()),
            Err(cause) => Err(Self::confused(cause)),
        }
    }

    /// Makes a request that has one reply.
    pub(crate) fn ask<T: DeserializeOwned>(&mut self, request: &Request<'_>) -> Result<T> {
        self.send(request);
        match self.receive()? {
            Reply::Done(result) => Ok(result),
            _ => Err(Self::out_of_turn()),
        }
    }

    /// The error for a reply that makes no sense, as `why` says.
    fn confused(why: impl std::fmt::Display) -> Error {
        let message = format!(
            "a Python worker's reply cannot be read: {why}; do not fork, or change \
             ludometer.rules, in a rule file or a bot"
        );
        Error::new(ErrorKind::GameFailed, message)
    }

    /// The error for a reply of a kind that was not asked for.
    pub(crate) fn out_of_turn() -> Error {
        Self::confused("it is out of turn")
    }

    fn write(&mut self, message: &impl Serialize) {
        let mut line = serde_json::to_vec(message).expect("a request's keys are all strings");
        line.push(b'\n');
        // If it has died, reading its reply finds out why.
        _ = self.requests.write_all(&line);
    }

    fn read_line(&mut self) {
        self.line.clear();
        // A line without its end is taken for its death.
        _ = self.replies.read_until(b'\n', &mut self.line);
    }

    fn stop_and_read_log(&mut self) -> (Option<u64>, String) {
        self.has_ended = true;
        _ = self.process.kill();
        _ = self.process.wait();
        let mut bytes = Vec::new();
        _ = self
            .log
            .rewind()
            .and_then(|()| (&self.log).take(MAX_LOG_BYTES).read_to_end(&mut bytes));
        let (game, text) = bytes.split_first_chunk().unwrap_or((&[0; 8], &[]));
        (u64::from_ne_bytes(*game).checked_sub(1), String::from_utf8_lossy(text).into_owned())
    }

    /// How it ended, once it has been stopped.
    fn status(&mut self) -> String {
        self.process.wait().map(|it| it.to_string()).unwrap_or_default()
    }

    fn cause_of_death(&mut self) -> Error {
        let (game, traceback) = self.stop_and_read_log();
        let status = self.status();
        // The watchdog's timer ends it with this signal, or on Windows with these words.
        #[cfg(unix)]
        let is_late = self.process.wait().is_ok_and(|it| it.signal() == Some(libc::SIGPROF));
        #[cfg(not(unix))]
        let is_late = false;
        let message = if is_late || traceback.contains("Timeout (") {
            format!(
                "the code has run for {} seconds without a roll, a choice or the end of a turn; \
                 give the loop an end, or raise LUDOMETER_PYTHON_SECONDS",
                self.limits.seconds
            )
        } else {
            format!(
                "`{}` died ({status}); look for a call that ends the process, a library that \
                 crashes, or a lack of memory",
                self.program.0.display()
            )
        };
        let (file, line) = traceback.lines().find_map(|frame| self.place_of(frame)).unzip();
        let error = Error::from(Fault { message, file, line, kind: FaultKind::Fatal });
        match game {
            Some(game) => error.in_game(game),
            None => error,
        }
    }

    /// The user's file and line in `  File "PATH", line N in NAME`, if it is the user's.
    fn place_of(&self, frame: &str) -> Option<(String, u32)> {
        let (path, rest) = frame.trim().strip_prefix("File \"")?.rsplit_once("\", line ")?;
        let line = rest.split_whitespace().next()?.parse().ok()?;
        // A traceback escapes whatever is not ASCII.
        let escape = |c: char| match u32::from(c) {
            ..0x7f => c.to_string(),
            code @ ..0x100 => format!("\\x{code:02x}"),
            code @ ..0x10000 => format!("\\u{code:04x}"),
            code => format!("\\U{code:08x}"),
        };
        let is_it = |own: &str| own.chars().map(escape).collect::<String>() == path;
        self.files.iter().find(|(own, _)| is_it(own)).map(|(_, shown)| (shown.clone(), line))
    }
}

/// As much of a program's `line` as a message has room for.
fn clipped(line: &str) -> String {
    line.chars().filter(|it| !it.is_control()).take(300).collect()
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
