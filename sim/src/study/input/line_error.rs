//! An error with its line.

use std::fmt;

use ludometer_rules::text::quoted;

use crate::Error;

/// What is wrong with a line of a file whose name the caller knows.
#[derive(Debug)]
pub(crate) struct LineError {
    pub(super) line: usize,
    cause: String,
}

pub(crate) type LineResult<T = ()> = Result<T, LineError>;

/// Returns a [`LineError`] for a line, with a formatted cause.
macro_rules! refuse {
    ($line:expr, $($cause:tt)+) => {
        return Err($crate::study::input::LineError::at($line, format!($($cause)+)))
    };
}
pub(crate) use refuse;

impl LineError {
    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// Says which sheet of a workbook it is in, if it is in one.
    pub(super) fn in_sheet(self, name: Option<&str>) -> Self {
        let sheet = name.map(|name| format!("in the sheet {}, ", quoted(name))).unwrap_or_default();
        Self { cause: sheet + &self.cause, ..self }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> Error {
        Error::input(self.cause).on_line(file, self.line)
    }
}
