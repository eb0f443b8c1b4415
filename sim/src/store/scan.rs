//! Taking stock of a folder's parts.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;

use super::coverage::Coverage;
use super::files;
use super::part::{Damage, checksum_in, stem};
use super::table::TableKind;
use super::{Manifest, Part, Span};
use crate::{Error, Result};

/// How closely parts are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScanDepth {
    /// Only their footers, for a reader that will check each part as it reads it.
    Footers,
    /// Every byte.
    Checksums,
}

/// The sound parts of a folder, and the damaged ones.
#[derive(Default)]
pub(super) struct Scan {
    /// Of both tables.
    pub(super) parts: Vec<Part>,
    pub(super) damaged: Vec<Damage>,
    /// Those that an interrupted upgrade has replaced, but not removed.
    pub(super) replaced: Vec<Part>,
}

impl Scan {
    /// Refuses a folder with a Parquet file that is not its own, which other readers would count in.
    pub(super) fn of(folder: &Path, manifest: &Manifest, depth: ScanDepth) -> Result<Self> {
        let (study, mut scan) = (manifest.study.fingerprint(), Self::default());
        // Until a study has tallies, a folder of that name is the user's.
        let is_tallied = manifest.study.matchups.iter().any(|it| manifest.study.is_tallied(it));
        for table in TableKind::ALL.into_iter().filter(|&it| it == TableKind::Games || is_tallied) {
            let (names, mut coverage) = (part_names(folder, table)?, Coverage::default());
            let examined = names.par_iter().map(|name| examine(folder, table, name, depth));
            let examined: Vec<_> = examined.collect::<Result<_>>()?;
            let newest = examined.iter().flatten().into_grouping_map_by(|it| stem(&it.name));
            let newest = newest.max_by_key(|_, part| part.vintage);
            for (name, part) in names.iter().zip(examined.iter().cloned()) {
                if let Some(old) = part.as_ref().filter(|it| is_replaced(it, newest[stem(name)])) {
                    scan.replaced.push(old.clone());
                    continue;
                }
                match part {
                    Some(part) if fits(&part, folder, study, manifest, &mut coverage)? => {
                        scan.parts.push(part)
                    }
                    _ => scan.damaged.push(Damage::altered(table, name)),
                }
            }
            let present: BTreeSet<&str> = names.iter().map(|name| stem(name)).collect();
            let missing = manifest.parts_of(table).iter().filter(|it| !present.contains(stem(it)));
            scan.damaged.extend(missing.map(|name| Damage::missing(table, name)));
        }
        Ok(scan)
    }
}

fn is_replaced(part: &Part, other: &Part) -> bool {
    part.vintage < other.vintage && (part.study, &part.spans) == (other.study, &other.spans)
}

/// The names of the parts in `folder`.
pub(super) fn part_names(folder: &Path, table: TableKind) -> Result<Vec<String>> {
    let mut names = files::names_in(&folder.join(table.name()))?;
    names.retain(|name| name.to_lowercase().ends_with(".parquet") && !name.starts_with('.'));
    match names.iter().find(|name| checksum_in(name).is_none()) {
        Some(name) => {
            Err(stray(folder, table, name, "was not written under that name by ludometer"))
        }
        None => Ok(names),
    }
}

fn examine(folder: &Path, table: TableKind, name: &str, depth: ScanDepth) -> Result<Option<Part>> {
    match Part::from_footer(folder, table, name)? {
        Some(part) if depth == ScanDepth::Checksums => Ok(part.read_if_intact()?.map(|_| part)),
        part => Ok(part),
    }
}

/// Whether `part` has a place beside those in `coverage`, to which it is then added.
///
/// One that has none is taken for damaged, or is refused if it is intact.
fn fits(
    part: &Part,
    folder: &Path,
    study: u64,
    manifest: &Manifest,
    coverage: &mut Coverage,
) -> Result<bool> {
    let is_wanted = |Span { matchup, games, .. }: &Span| {
        let wanted = (*matchup < manifest.study.matchups.len()).then(|| manifest.wanted(*matchup));
        !games.is_empty() && wanted.is_some_and(|it| it.start <= games.start && games.end <= it.end)
    };
    let why = if part.study != study {
        "holds games of another study than the manifest's"
    } else if !part.spans.iter().all(is_wanted) {
        "holds games that the manifest does not ask for"
    } else if !part.is_just(&coverage.lacking(&part.spans)) {
        "holds games that another part holds too"
    } else {
        coverage.claim(&part.spans);
        return Ok(true);
    };
    let Part { table, name, .. } = part;
    if part.read_if_intact()?.is_none() {
        Ok(false)
    } else if manifest.parts_of(*table).contains(name) {
        // A part that the manifest lists is its own, so the manifest is what has changed.
        let why = format_args!("{}/{name} {why}", table.name());
        Err(Manifest::damaged(&folder.join(Manifest::FILE), why))
    } else {
        Err(stray(folder, *table, name, why))
    }
}

fn stray(folder: &Path, table: TableKind, name: &str, why: &str) -> Error {
    let path = folder.join(table.name()).join(name);
    Error::damaged(format!("{} {why}; move it out of {}/", path.display(), table.name()))
}

/// The sound parts of `games`, for a reader that needs no more than some of their digests.
pub(crate) fn readable_parts(folder: &Path, manifest: &Manifest) -> Result<Vec<Part>> {
    let parts = Scan::of(folder, manifest, ScanDepth::Footers)?.parts.into_iter();
    Ok(parts.filter(|part| part.table == TableKind::Games).collect())
}
