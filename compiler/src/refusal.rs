//! Why compiled code has given up, and at which line of the rule file.

use std::fmt;

use crate::exit::{Exit, Result};
use crate::runtime::heap::Register;
use crate::runtime::image::Image;
use crate::runtime::machine::Machine;

const IN_GUESS: &str = "in a bot's guess, which `determinize` must keep a possible position, ";

/// Why compiled code cannot go on, so that CPython must. A game unwinds with one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The file and the line, if they are known.
    pub place: Option<(String, u32)>,
    /// What the file does, and what would make it compile.
    pub reason: String,
}

impl Refusal {
    /// One that belongs to no line.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { place: None, reason: reason.into() }
    }

    pub(crate) fn in_guess(self) -> Self {
        Self { reason: format!("{IN_GUESS}{}", self.reason), ..self }
    }

    /// Whether it was met in a position that a bot made up.
    pub fn is_in_guess(&self) -> bool {
        self.reason.starts_with(IN_GUESS)
    }

    pub(crate) fn unwind(self) -> ! {
        std::panic::resume_unwind(Box::new(self))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.iter().try_for_each(|(file, line)| write!(f, "{file}, line {line}: "))?;
        f.write_str(&self.reason)
    }
}

impl Machine {
    /// Gives what `result` holds, or else unwinds with why it is missing.
    #[inline]
    pub(crate) fn settle<T>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|exit| self.refusal(exit).unwind())
    }

    #[cold]
    pub(crate) fn refusal(&self, exit: Exit) -> Refusal {
        let place = self.image.place(self.heap[Register::Line]);
        let reason =
            if exit == Exit::Stated { self.heap.text(&self.thrown) } else { exit.reason() };
        Refusal { place, reason: reason.to_owned() }
    }
}

impl Image {
    /// The file and the line that careful code has noted in one word.
    pub(crate) fn place(&self, word: u64) -> Option<(String, u32)> {
        let (file, line) = ((word >> 32) as usize, word as u32);
        self.files.get(file).filter(|_| line > 0).map(|file| (file.clone(), line))
    }
}
