//! One file of a table. Its name carries its checksum, and its footer says what it holds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use bytes::Bytes;
use parquet::file::reader::ChunkReader;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::damage::{Damage, damage_error};
use super::files;
use crate::store::table::{self, RowGroup, Span, StepHashes, Table};
use crate::{Error, Places, Result, add_places};

/// What a part's footer says of it.
#[derive(Serialize, Deserialize)]
struct Note {
    study: u64,
    spans: Vec<Span>,
    /// In a part of `tallies`, each matchup's sums by place.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    places: BTreeMap<usize, Places>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    step_hashes: Vec<StepHashes>,
}

impl Note {
    fn of(file: &impl ChunkReader) -> Option<Self> {
        serde_json::from_str(&table::note(file)?).ok()
    }
}

/// One file of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// What it holds, in the order of its rows.
    pub spans: Vec<Span>,
    /// The fingerprint of its study.
    pub(super) study: u64,
    pub(super) table: Table,
    pub(super) name: String,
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

    /// Its bytes as [`read`](Self::read) gives them, and each matchup's sums by place.
    pub fn read_with_places(&self) -> Result<(Vec<u8>, BTreeMap<usize, Places>)> {
        let bytes = Bytes::from(self.read()?);
        let places = Note::of(&bytes).map(|note| note.places).unwrap_or_default();
        Ok((bytes.into(), places))
    }

    pub(super) fn step_hashes(&self) -> Result<Vec<StepHashes>> {
        Ok(Note::of(&Bytes::from(self.read()?)).map(|note| note.step_hashes).unwrap_or_default())
    }

    pub(super) fn read_if_intact(&self) -> Result<Option<Vec<u8>>> {
        let bytes =
            fs::read(self.path()).map_err(|cause| Error::io("read", &self.path(), &cause))?;
        Ok((checksum_in(&self.name) == Some(xxh3_64(&bytes))).then_some(bytes))
    }

    /// The part called `name` in `folder`, or `None` if its footer cannot be understood.
    pub(super) fn from_footer(folder: &Path, table: Table, name: &str) -> Result<Option<Self>> {
        let path = folder.join(table.name()).join(name);
        let file = File::open(&path).map_err(|cause| Error::io("read", &path, &cause))?;
        Ok(Note::of(&file).map(|Note { study, spans, .. }| Self {
            table,
            spans,
            study,
            name: name.to_owned(),
            folder: folder.to_owned(),
        }))
    }

    /// Writes `groups`, of which there must be some, as a new part of `folder`.
    pub(super) fn write(
        folder: &Path,
        table: Table,
        study: u64,
        groups: Vec<RowGroup>,
    ) -> Result<Self> {
        let spans = groups.iter().flat_map(|group| group.spans.clone()).collect();
        let step_hashes = groups.iter().flat_map(|group| group.step_hashes.clone()).collect();
        let mut note = Note { study, spans, places: BTreeMap::new(), step_hashes };
        for (matchup, places) in groups.iter().flat_map(|group| &group.places) {
            add_places(note.places.entry(*matchup).or_default(), places)?;
        }
        let text = serde_json::to_string(&note).expect("a note holds only what JSON can");
        let bytes = table::assemble(table, groups, text)?;
        let Span { matchup, games, .. } = &note.spans[0];
        let name =
            format!("part-{matchup:05}-{:012}-{:016x}.parquet", games.start, xxh3_64(&bytes));
        Self { spans: note.spans, study, table, name, folder: folder.to_owned() }.stored(&bytes)
    }

    /// Writes a copy into another folder.
    pub(super) fn copy_to(&self, folder: &Path) -> Result<Self> {
        Self { folder: folder.to_owned(), ..self.clone() }.stored(&self.read()?)
    }

    fn stored(self, bytes: &[u8]) -> Result<Self> {
        files::create_folder(&self.folder.join(self.table.name()))?;
        files::write_durably(&self.folder, &Path::new(self.table.name()).join(&self.name), bytes)?;
        Ok(self)
    }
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
