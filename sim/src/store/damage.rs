//! Parts that cannot be used.

use std::fmt;
use std::path::Path;

use ludometer_rules::text::a_few;

use super::files::GAMES;
use crate::Error;

/// A part that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Damage {
    pub(super) name: String,
    state: &'static str,
}

impl Damage {
    pub(super) fn altered(name: &str) -> Self {
        Self { name: name.to_owned(), state: "cut or altered" }
    }

    pub(super) fn missing(name: &str) -> Self {
        Self { name: name.to_owned(), state: "missing" }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{GAMES}/{} is {}", self.name, self.state)
    }
}

pub(super) fn damage_error(folder: &Path, damaged: &[Damage]) -> Error {
    Error::damaged(format!(
        "{} is damaged: {}; run its study again into this folder, which replays just those games",
        folder.display(),
        a_few(damaged)
    ))
}
