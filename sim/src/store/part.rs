//! One file of a table. Its name carries its checksum, and its footer says what it holds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use bytes::Bytes;
use ludometer_rules::text::a_few;
use parquet::file::reader::ChunkReader;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::coverage::Gap;
use super::files;
use crate::play::counted::{Counted, Items};
use crate::store::table::{self, RowGroup, Span, StepHashes, TableKind};
use crate::{Error, Places, Result};

/// How far a part's rows say all that the newest format does. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Vintage {
    /// It has the columns of formats 1 and 2.
    #[default]
    Old,
    /// It has the newest columns, but some were inferred from those.
    Inferred,
    Current,
}

/// What a part's footer says of it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Note {
    study: u64,
    spans: Vec<Span>,
    #[serde(default)]
    vintage: Vintage,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_detailed: bool,
    /// In a part of `tallies`, each matchup's sums by place, and its items.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    places: BTreeMap<usize, Places>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    items: BTreeMap<usize, Items>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) step_hashes: Vec<StepHashes>,
}

impl Note {
    fn of(file: &impl ChunkReader) -> Option<Self> {
        serde_json::from_str(&table::note(file)?).ok()
    }

    fn text(&self) -> String {
        serde_json::to_string(self).expect("a note holds only what JSON can")
    }
}

/// One file of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What it holds, in the order of its rows.
    pub spans: Vec<Span>,
    /// The fingerprint of its study.
    pub(super) study: u64,
    pub(super) table: TableKind,
    pub(super) name: String,
    pub(super) vintage: Vintage,
    /// Whether it has games of which `winner`, `end` and `turns` leave something out.
    pub(super) is_detailed: bool,
    folder: PathBuf,
}

impl Part {
    /// Where it is.
    pub fn path(&self) -> PathBuf {
        self.folder.join(self.table.name()).join(&self.name)
    }

    /// Its bytes, if they are still those that were written.
    pub fn read(&self) -> Result<Vec<u8>> {
        self.read_if_intact()?
            .ok_or_else(|| damage_error(&self.folder, &[Damage::altered(self.table, &self.name)]))
    }

    /// Its bytes as [`read`](Self::read) gives them, each matchup's sums by place, and whether it has items.
    pub fn read_tallies(&self) -> Result<(Vec<u8>, BTreeMap<usize, Places>, bool)> {
        let bytes = Bytes::from(self.read()?);
        let Note { places, items, .. } = Note::of(&bytes).unwrap_or_default();
        Ok((bytes.into(), places, !items.is_empty()))
    }

    /// Each matchup's names, places and items, in a part of `tallies`.
    pub(super) fn counted(&self) -> Result<BTreeMap<usize, Counted>> {
        let mut note = self.note()?;
        let with_items = |(matchup, places)| {
            (matchup, Counted { places, items: note.items.remove(&matchup).unwrap_or_default() })
        };
        Ok(note.places.into_iter().map(with_items).collect())
    }

    /// Those of all the `parts` together.
    pub(super) fn counted_in(parts: &[Self]) -> Result<BTreeMap<usize, Counted>> {
        let mut all = BTreeMap::new();
        for part in parts {
            add_counted(&mut all, &part.counted()?);
        }
        Ok(all)
    }

    pub(super) fn note(&self) -> Result<Note> {
        Ok(Note::of(&Bytes::from(self.read()?)).unwrap_or_default())
    }

    /// Whether these `games` are all that it holds.
    pub(super) fn is_just(&self, games: &[Gap]) -> bool {
        self.spans.iter().map(Gap::from).eq(games.iter().cloned())
    }

    pub(super) fn read_if_intact(&self) -> Result<Option<Vec<u8>>> {
        let bytes =
            fs::read(self.path()).map_err(|cause| Error::io("read", &self.path(), &cause))?;
        Ok((checksum_in(&self.name) == Some(xxh3_64(&bytes))).then_some(bytes))
    }

    /// The part called `name` in `folder`, or `None` if its footer cannot be understood.
    pub(super) fn from_footer(folder: &Path, table: TableKind, name: &str) -> Result<Option<Self>> {
        let path = folder.join(table.name()).join(name);
        let file = File::open(&path).map_err(|cause| Error::io("read", &path, &cause))?;
        Ok(Note::of(&file).map(|note| Self::new(folder, table, name.to_owned(), note)))
    }

    fn new(folder: &Path, table: TableKind, name: String, note: Note) -> Self {
        let Note { study, spans, vintage, is_detailed, .. } = note;
        Self { spans, study, table, name, vintage, is_detailed, folder: folder.to_owned() }
    }

    /// Writes `groups`, of which there must be some, as a new part of `folder`.
    pub(super) fn write(
        folder: &Path,
        table: TableKind,
        study: u64,
        vintage: Vintage,
        groups: Vec<RowGroup>,
    ) -> Result<Self> {
        let mut note = Note {
            study,
            spans: groups.iter().flat_map(|group| group.spans.clone()).collect(),
            vintage,
            is_detailed: groups.iter().any(|group| group.is_detailed),
            step_hashes: groups.iter().flat_map(|group| group.step_hashes.clone()).collect(),
            ..Note::default()
        };
        let mut all = BTreeMap::new();
        groups.iter().for_each(|group| add_counted(&mut all, &group.counted));
        for (matchup, Counted { places, items }) in all {
            note.places.insert(matchup, places);
            note.items.extend((!items.is_empty()).then_some((matchup, items)));
        }
        let bytes = table::assemble(table, groups, note.text())?;
        Self::store(folder, table, note, &bytes)
    }

    /// Writes a copy into `folder`, in the newest format. An old part of `games` cannot be copied.
    pub(super) fn copy_to(&self, folder: &Path) -> Result<Self> {
        let bytes = Bytes::from(self.read()?);
        match Note::of(&bytes).filter(|note| note.vintage == Vintage::Old) {
            Some(note) => {
                let note = Note { vintage: Vintage::Current, ..note };
                let bytes = table::with_items(&bytes, note.text())?;
                Self::store(folder, self.table, note, &bytes)
            }
            None => Self { folder: folder.to_owned(), ..self.clone() }.stored(&bytes),
        }
    }

    fn store(folder: &Path, table: TableKind, note: Note, bytes: &[u8]) -> Result<Self> {
        let Span { matchup, games, .. } = &note.spans[0];
        let name = format!("part-{matchup:05}-{:012}-{:016x}.parquet", games.start, xxh3_64(bytes));
        Self::new(folder, table, name, note).stored(bytes)
    }

    fn stored(self, bytes: &[u8]) -> Result<Self> {
        files::create_folder(&self.folder.join(self.table.name()))?;
        files::write_durably(&self.folder, Path::new(self.table.name()).join(&self.name), bytes)?;
        Ok(self)
    }
}

/// Adds what each matchup has counted in `more`.
pub(super) fn add_counted(all: &mut BTreeMap<usize, Counted>, more: &BTreeMap<usize, Counted>) {
    more.iter().for_each(|(&matchup, counted)| all.entry(matchup).or_default().add(counted));
}

/// The checksum in a part's name; `None` for a name that ludometer did not give.
pub(super) fn checksum_in(name: &str) -> Option<u64> {
    let fields = name.strip_prefix("part-")?.strip_suffix(".parquet")?;
    match fields.split('-').collect::<Vec<_>>()[..] {
        [matchup, game, checksum] if checksum.len() == 16 => {
            matchup.parse::<u64>().and(game.parse::<u64>()).ok()?;
            u64::from_str_radix(checksum, 16).ok()
        }
        _ => None,
    }
}

/// A part's name without its checksum, which an upgrade changes.
pub(super) fn stem(name: &str) -> &str {
    name.rsplit_once('-').map_or(name, |(stem, _)| stem)
}

/// A part that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}/{name} is {state}", table.name())]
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

pub(super) fn damage_error(folder: &Path, damaged: &[Damage]) -> Error {
    Error::damaged(format!(
        "{} is damaged: {}; run its study again into this folder, which replays just those games",
        folder.display(),
        a_few(damaged)
    ))
}
