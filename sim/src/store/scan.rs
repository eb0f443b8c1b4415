//! Taking stock of a folder's `games/`.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use ludometer_rules::text::a_few;
use rayon::prelude::*;

use super::coverage::Coverage;
use super::files::{self, GAMES};
use super::part::checksum_in;
use super::{Manifest, Part};
use crate::{Error, Result};

/// How closely parts are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScanDepth {
    /// Only their footers, for a reader that will check each part as it reads it.
    Footers,
    /// Every byte.
    Checksums,
}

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
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{GAMES}/{} is {}", self.name, self.state)
    }
}

pub(super) fn damage_message(folder: &Path, damaged: &[Damage]) -> String {
    format!(
        "{} is damaged: {}; run its study again into this folder, which replays just those games",
        folder.display(),
        a_few(damaged)
    )
}

/// The sound parts of a folder, and the damaged ones.
pub(super) struct Scan {
    pub(super) parts: Vec<Part>,
    pub(super) damaged: Vec<Damage>,
}

impl Scan {
    /// Refuses a folder with a Parquet file that is not its own, which other readers would count in.
    pub(super) fn of(folder: &Path, manifest: &Manifest, depth: ScanDepth) -> Result<Self> {
        let names = part_names(folder)?;
        let examined: Result<Vec<_>> =
            names.par_iter().map(|name| examine(folder, name, depth)).collect();

        let (study, mut coverage) = (manifest.study.fingerprint(), Coverage::new());
        let mut scan = Self { parts: Vec::new(), damaged: Vec::new() };
        for (name, part) in names.iter().zip(examined?) {
            match part.map(|part| (misfit(&part, study, manifest, &mut coverage), part)) {
                Some((None, part)) => scan.parts.push(part),
                Some((Some(why), part)) if part.read_if_intact()?.is_some() => {
                    return Err(stray(folder, name, why));
                }
                _ => scan.damaged.push(Damage::altered(name)),
            }
        }
        let present: BTreeSet<&String> = names.iter().collect();
        let missing = manifest.parts.iter().filter(|name| !present.contains(name));
        scan.damaged.extend(missing.map(|name| Damage { name: name.clone(), state: "missing" }));
        Ok(scan)
    }
}

/// The names of the parts in `folder`.
pub(super) fn part_names(folder: &Path) -> Result<Vec<String>> {
    let mut names = files::names_in(&folder.join(GAMES))?;
    names.retain(|name| name.to_lowercase().ends_with(".parquet") && !name.starts_with('.'));
    match names.iter().find(|name| checksum_in(name).is_none()) {
        Some(name) => Err(stray(folder, name, "was not written under that name by ludometer")),
        None => Ok(names),
    }
}

fn examine(folder: &Path, name: &str, depth: ScanDepth) -> Result<Option<Part>> {
    match Part::from_footer(folder, name)? {
        Some(part) if depth == ScanDepth::Checksums => Ok(part.read_if_intact()?.map(|_| part)),
        part => Ok(part),
    }
}

/// Why `part` has no place beside those in `coverage`, to which it is otherwise added.
fn misfit(
    part: &Part,
    study: u64,
    manifest: &Manifest,
    coverage: &mut Coverage,
) -> Option<&'static str> {
    if part.study != study {
        return Some("holds games of another study than the manifest's");
    }
    for span in &part.spans {
        let wanted =
            (span.matchup < manifest.study.matchups.len()).then(|| manifest.wanted(span.matchup));
        if span.games.is_empty()
            || wanted.is_none_or(|w| span.games.start < w.start || span.games.end > w.end)
        {
            return Some("holds games that the manifest does not ask for");
        }
        if coverage.pieces(span.matchup, span.games.clone()).iter().any(|(_, held)| held.is_some())
        {
            return Some("holds games that another part holds too");
        }
    }
    part.spans.iter().for_each(|span| coverage.add(span.matchup, span.games.clone(), ()));
    None
}

fn stray(folder: &Path, name: &str, why: &str) -> Error {
    let path = folder.join(GAMES).join(name);
    Error::Storage(format!("{} {why}; move it out of {GAMES}/", path.display()))
}
