//! Which Python runs the workers, and within what limits.

use std::env;
use std::ffi::OsString;
use std::fmt;

use ludometer_rules::text::quoted;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const PROGRAM_VARIABLE: &str = "LUDOMETER_PYTHON";
const DEFAULT_SECONDS: f64 = 10.0;
const DEFAULT_MEBIBYTES: f64 = 2048.0;

/// A kind of Python, as results record it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Interpreter {
    name: String,
    version: String,
}

impl Interpreter {
    /// Its name and its version but for the patch, which changes no game: `CPython 3.11`.
    pub(crate) fn series(&self) -> String {
        let series = self.version.rsplit_once('.').map_or(&*self.version, |(series, _)| series);
        format!("{} {series}", self.name)
    }

    /// Compiled code plays as CPython does, and other Pythons have other orders of sets.
    pub(super) fn bar_to_compiling(&self) -> Option<&'static str> {
        (self.name != "CPython").then_some("it is not run by CPython; name one in LUDOMETER_PYTHON")
    }
}

impl fmt::Display for Interpreter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.version)
    }
}

/// A program that may be a Python.
#[derive(Clone, Debug)]
pub(super) struct Program(pub(super) OsString);

impl Program {
    /// The one that the user named, or else those that are usual, best first.
    pub(super) fn candidates() -> Vec<Self> {
        let usual: &[&str] =
            if cfg!(windows) { &["python", "python.bat", "py"] } else { &["python3", "python"] };
        match env::var_os(PROGRAM_VARIABLE).filter(|named| !named.is_empty()) {
            Some(named) => vec![Self(named)],
            None => usual.iter().map(|name| Self(name.into())).collect(),
        }
    }

    /// The error for this program, which is as `fault` says.
    pub(super) fn unfit(&self, fault: impl fmt::Display) -> Error {
        Error::input(format!(
            "this needs Python 3.9 or later, and `{}` {fault}; install one, or name one in \
             {PROGRAM_VARIABLE}",
            self.0.display()
        ))
    }
}

/// How long a worker may run without a call, and how much memory it may take.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Limits {
    pub(super) seconds: f64,
    mebibytes: u64,
}

impl Limits {
    pub(super) fn from_environment() -> Result<Self> {
        Ok(Self {
            seconds: setting("LUDOMETER_PYTHON_SECONDS", 0.5, DEFAULT_SECONDS)?,
            mebibytes: setting("LUDOMETER_PYTHON_MEMORY", 100.0, DEFAULT_MEBIBYTES)? as u64,
        })
    }
}

pub(super) fn is_compiler_on() -> Result<bool> {
    match env::var_os("LUDOMETER_COMPILE").unwrap_or_default().to_string_lossy().trim() {
        "" | "1" => Ok(true),
        "0" => Ok(false),
        text => Err(Error::input(format!(
            "LUDOMETER_COMPILE is {}; give 0 to turn the compiler off, or 1",
            quoted(text)
        ))),
    }
}

fn setting(variable: &str, least: f64, default: f64) -> Result<f64> {
    const MOST: f64 = 1e6;
    let text = env::var_os(variable).unwrap_or_default();
    match text.to_string_lossy().trim() {
        "" => Ok(default),
        text => text.parse().ok().filter(|it| (least..=MOST).contains(it)).ok_or_else(|| {
            Error::input(format!(
                "{variable} is {}; give a number from {least} to {MOST}, such as {default}",
                quoted(text)
            ))
        }),
    }
}
