//! One file of the `games` table. Its name carries its checksum, and its footer says what it holds.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::damage::{Damage, damage_error};
use super::files::{self, GAMES};
use crate::store::table::{self, RowGroup, Span};
use crate::{Error, Result};

/// What a part's footer says of it.
#[derive(Serialize, Deserialize)]
struct Note {
    study: u64,
    spans: Vec<Span>,
}

/// One file of the `games` table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// What it holds, in the order of its rows.
    pub spans: Vec<Span>,
    /// The fingerprint of its study.
    pub(super) study: u64,
    pub(super) name: String,
    folder: PathBuf,
}

impl Part {
    /// Where it is.
    pub fn path(&self) -> PathBuf {
        self.folder.join(GAMES).join(&self.name)
    }

    /// Its bytes, if they are still those that were written.
    pub fn read(&self) -> Result<Vec<u8>> {
        self.read_if_intact()?
            .ok_or_else(|| damage_error(&self.folder, &[Damage::altered(&self.name)]))
    }

    pub(super) fn read_if_intact(&self) -> Result<Option<Vec<u8>>> {
        let bytes =
            fs::read(self.path()).map_err(|cause| Error::io("read", &self.path(), &cause))?;
        Ok((checksum_in(&self.name) == Some(xxh3_64(&bytes))).then_some(bytes))
    }

    /// The part called `name` in `folder`, or `None` if its footer cannot be understood.
    pub(super) fn from_footer(folder: &Path, name: &str) -> Result<Option<Self>> {
        let path = folder.join(GAMES).join(name);
        let file = File::open(&path).map_err(|cause| Error::io("read", &path, &cause))?;
        let note = table::note(&file).and_then(|note| serde_json::from_str(&note).ok());
        Ok(note.map(|Note { study, spans }| Self {
            spans,
            study,
            name: name.to_owned(),
            folder: folder.to_owned(),
        }))
    }

    /// Writes `groups`, of which there must be some, as a new part of `folder`.
    pub(super) fn write(folder: &Path, study: u64, groups: Vec<RowGroup>) -> Result<Self> {
        let spans = groups.iter().flat_map(|group| group.spans.clone()).collect();
        let note = Note { study, spans };
        let text = serde_json::to_string(&note).expect("a note holds only numbers");
        let bytes = table::assemble(groups, text)?;
        let Span { matchup, games, .. } = &note.spans[0];
        let name =
            format!("part-{matchup:05}-{:012}-{:016x}.parquet", games.start, xxh3_64(&bytes));
        Self { spans: note.spans, study, name, folder: folder.to_owned() }.stored(&bytes)
    }

    /// Writes a copy into another folder.
    pub(super) fn copy_to(&self, folder: &Path) -> Result<Self> {
        Self { folder: folder.to_owned(), ..self.clone() }.stored(&self.read()?)
    }

    fn stored(self, bytes: &[u8]) -> Result<Self> {
        files::write_durably(&self.folder, &Path::new(GAMES).join(&self.name), bytes)?;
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
