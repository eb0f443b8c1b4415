//! Results go to standard output; progress, warnings and errors go to standard error.

use std::env;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use console::Term;
use ludometer_analysis::text::{json_document, visible, wrap};
use ludometer_sim::{Error, Result};
use serde::Serialize;

use crate::screen;

/// The width of a file or a pipe.
const USUAL_WIDTH: usize = 100;
/// A narrower terminal is taken to be this wide.
const LEAST_WIDTH: usize = 40;

/// Set once the reader of standard output has gone, as `head` does when it has had enough.
static CLOSED: AtomicBool = AtomicBool::new(false);

/// What is printed.
#[derive(Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Print one JSON document in place of text
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Show no progress, notes or warnings; results and errors are still printed
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
}

impl Output {
    /// Prints a command's result: `document` under `--json`, and otherwise `text`.
    pub(crate) fn result(
        self,
        document: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        print(&if self.json { json_document(document) } else { text() })
    }

    pub(crate) fn warn(self, message: impl Display) {
        self.note(format_args!("warning: {message}"));
    }

    pub(crate) fn note(self, message: impl Display) {
        if !self.quiet {
            complain(message);
        }
    }

    /// Whether a person is watching standard error, and wants to see progress there.
    pub(crate) fn shows_progress(self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }
}

/// The columns that a line on `stream` may take.
pub(crate) fn width(stream: &Term) -> usize {
    known_width(stream).unwrap_or(USUAL_WIDTH)
}

fn known_width(stream: &Term) -> Option<usize> {
    let asked = env::var("COLUMNS").ok().and_then(|it| it.parse::<u16>().ok()).filter(|&it| it > 0);
    let columns = asked.or_else(|| Some(stream.size_checked()?.1));
    columns.or(stream.is_term().then_some(USUAL_WIDTH as u16)).map(|it| LEAST_WIDTH.max(it.into()))
}

/// Writes to standard output. A closed pipe is no error: its reader has all that it wants.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match screen::aside(|| out.write_all(text.as_bytes()).and_then(|()| out.flush())) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
            CLOSED.store(true, Ordering::Relaxed)
        }
        Err(cause) => return Err(Error::io("write to", "standard output".as_ref(), &cause)),
        Ok(()) => {}
    }
    Ok(())
}

/// Standard output for text that comes in many small pieces, and may have no end.
pub(crate) struct Printer {
    pending: String,
    failure: Option<Error>,
    /// A person sees each line as it ends, however long the bots take over the next.
    is_watched: bool,
}

impl Default for Printer {
    fn default() -> Self {
        Self { pending: String::new(), failure: None, is_watched: io::stdout().is_terminal() }
    }
}

impl Printer {
    const BUFFER_BYTES: usize = 1 << 16;

    pub(crate) fn push(&mut self, text: &str) {
        self.pending.push_str(text);
        if self.pending.len() >= Self::BUFFER_BYTES || (self.is_watched && text.ends_with('\n')) {
            self.flush();
        }
    }

    pub(crate) fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = print(&self.pending).err();
        }
        self.pending.clear();
    }

    /// Whether anything more would go unread.
    pub(crate) fn is_closed(&self) -> bool {
        self.failure.is_some() || CLOSED.load(Ordering::Relaxed)
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush();
        self.failure.map_or(Ok(()), Err)
    }
}

/// Writes a line to standard error, with no control code that users' text could smuggle in.
pub(crate) fn complain(message: impl Display) {
    let (message, width) = (message.to_string(), known_width(&Term::stderr()));
    // A log of no width keeps a line for each message, and an indented line is a command or code.
    let fitted = |line: &str| match width.filter(|_| !line.starts_with(' ')) {
        Some(width) => wrap::paragraph(&visible(line), ["", "  "], width),
        None => visible(line).into_owned(),
    };
    let lines: Vec<_> = message.lines().map(fitted).collect();
    // With standard error gone, there is nowhere left to say so.
    let _ = screen::aside(|| writeln!(io::stderr(), "{}", lines.join("\n")));
}
