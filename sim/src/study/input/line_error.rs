//! An error with its line.

use std::fmt;

use crate::Error;

/// What is wrong with a line of a file whose name the caller knows.
#[derive(Debug)]
pub(crate) struct LineError {
    line: usize,
    cause: String,
}

impl LineError {
    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string() }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> Error {
        Error::input(format!("{file}, line {}: {}", self.line, self.cause))
    }
}
