//! Parts that cannot be used.

use std::fmt;
use std::path::Path;

use ludometer_rules::text::a_few;

use super::table::TableKind;
use crate::Error;

/// A part that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Damage {
    pub(super) table: TableKind,
    pub(super) name: String,
    state: &'static str,
}

impl Damage {
    pub(super) fn altered(table: TableKind, name: &str) -> Self {
        Self { table, name: name.to_owned(), state: "cut or altered" }
    }

    pub(super) fn missing(table: TableKind, name: &str) -> Self {
        Self { table, name: name.to_owned(), state: "missing" }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} is {}", self.table.name(), self.name, self.state)
    }
}

pub(super) fn damage_error(folder: &Path, damaged: &[Damage]) -> Error {
    Error::damaged(format!(
        "{} is damaged: {}; run its study again into this folder, which replays just those games",
        folder.display(),
        a_few(damaged)
    ))
}
