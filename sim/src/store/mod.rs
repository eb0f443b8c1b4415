//! A result folder: its manifest, the parts of its `games` table, and the files made from them.
//!
//! Every file appears under its name only when whole, so the process may die at any moment.

mod coverage;
mod files;
mod manifest;
mod merge;
mod part;
mod revisions;
mod sample;
mod scan;
mod shard;
pub(crate) mod table;
mod writer;

use std::path::{Path, PathBuf};

pub use crate::store::table::Span;
pub use files::Derived;
pub use manifest::Manifest;
pub use merge::merge;
pub use part::Part;
pub use revisions::Revisions;
pub use shard::Shard;
pub use writer::{Existing, FolderWriter};

pub(crate) use coverage::Gap;

use crate::study::Study;

use crate::{Error, Result};
use coverage::Coverage;
use files::Lock;
use scan::{Scan, ScanDepth};

/// A result folder in which no part is missing, and which no other process is writing.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    manifest: Manifest,
    parts: Vec<Part>,
    _lock: Option<Lock>,
}

impl Folder {
    /// Opens a folder in order to write its summary and report. It need not be complete.
    ///
    /// A part that is missing or cut is refused here, and one that is altered when it is read.
    pub fn open(path: &Path) -> Result<Self> {
        Manifest::read(path)?;
        let lock = Lock::take(path)?;
        Ok(Self { _lock: Some(lock), ..Self::scan(path, ScanDepth::Footers)? })
    }

    /// Opens a folder without writing to it or locking it.
    fn scan(path: &Path, depth: ScanDepth) -> Result<Self> {
        let manifest = Manifest::read(path)?;
        let Scan { parts, damaged } = Scan::of(path, &manifest, depth)?;
        if !damaged.is_empty() {
            return Err(Error::Storage(scan::damage_message(path, &damaged)));
        }
        Ok(Self { path: path.to_owned(), manifest, parts, _lock: None })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Its study.
    pub fn study(&self) -> &Study {
        &self.manifest.study
    }

    /// Has its figures worked out at another level of confidence. The stored manifest keeps its own.
    pub fn set_confidence(&mut self, confidence: f64) {
        self.manifest.study.confidence = confidence;
    }

    /// The parts of its `games` table. No game is in two.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The number of games that it holds.
    pub fn stored_games(&self) -> u64 {
        self.spans().map(Span::len).sum()
    }

    /// Whether it holds every game of its study. One shard of several does not, nor an open race.
    pub fn is_complete(&self) -> bool {
        self.stored_games() == self.study().games() && !self.study().is_racing()
    }

    /// Each matchup's digest: the wrapping sum of its stored rows' hashes.
    pub fn digests(&self) -> Vec<u64> {
        let mut digests = vec![0u64; self.study().matchups.len()];
        for span in self.spans() {
            digests[span.matchup] = digests[span.matchup].wrapping_add(span.digest);
        }
        digests
    }

    /// Writes one of the files that are made from the tables.
    pub fn write(&self, file: Derived, bytes: &[u8]) -> Result<()> {
        files::write(&self.path, Path::new(file.name()), bytes)
    }

    /// Writes `charts`, each a plain file name and its bytes, in place of those written before.
    pub fn write_charts(&self, charts: &[(String, Vec<u8>)]) -> Result<()> {
        files::replace_charts(&self.path, charts)
    }

    /// Removes the report and its charts, as when they describe fewer games than are now stored.
    pub fn remove_report(&self) -> Result<()> {
        files::remove_report(&self.path)
    }

    /// The games that this folder should hold and does not.
    pub(crate) fn gaps(&self) -> Vec<Gap> {
        Coverage::of(self.spans()).gaps(&self.manifest)
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = &Span> {
        self.parts.iter().flat_map(|part| &part.spans)
    }
}
