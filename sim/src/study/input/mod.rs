//! The files that users write, read as people really save them.
//!
//! Every such file comes in through [`read_text`], so its size, encoding and line ends are dealt
//! with once. Whatever is wrong with one is bad input, told with the file and the line.

mod boards;
mod sheet;
mod text;
pub(crate) mod tree;

use std::fmt;

pub use boards::Files;
pub use text::{MAX_FILE_BYTES, read_text};

use crate::Error;

/// What is wrong with a line of a file whose name the caller knows.
#[derive(Debug)]
pub(crate) struct Fault {
    line: usize,
    cause: String,
}

impl Fault {
    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string() }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> Error {
        Error::input(format!("{file}, line {}: {}", self.line, self.cause))
    }
}
