//! A result folder that is open for reading.

use std::path::{Path, PathBuf};

use super::coverage::{Coverage, Gap, Lacking};
use super::files::{self, Lock};
use super::part::damage_error;
use super::scan::{Scan, ScanDepth};
use super::table::TableKind;
use super::{Manifest, Part, Span};
use crate::Result;
use crate::study::Study;

/// Consecutive games: their matchup, the number of the first, and the one after the last.
pub type Stretch = (usize, u64, u64);

/// A result folder in which no part is missing, and which no other process is writing.
#[derive(Debug)]
pub struct Folder {
    pub(super) path: PathBuf,
    pub(super) manifest: Manifest,
    pub(super) parts: Vec<Part>,
    pub(super) tally_parts: Vec<Part>,
    pub(super) lock: Option<Lock>,
}

impl Folder {
    /// Opens a folder in order to write its summary and report. It need not be complete.
    ///
    /// A part that is missing or cut is refused here, and one that is altered when it is read.
    pub fn open(path: &Path) -> Result<Self> {
        Manifest::read(path)?;
        let lock = Lock::take(path)?;
        Ok(Self { lock: Some(lock), ..Self::scan(path, ScanDepth::Footers)? })
    }

    /// As [`open`](Self::open); but a folder that may not be written is opened for reading alone.
    pub fn open_as_allowed(path: &Path) -> Result<Self> {
        Manifest::read(path)?;
        if files::is_read_only(path) {
            Self::scan(path, ScanDepth::Footers)
        } else {
            Self::open(path)
        }
    }

    /// Whether this process may write in it.
    pub fn is_writable(&self) -> bool {
        self.lock.is_some()
    }

    /// What its file system lacks, for the user to be warned of.
    pub fn cautions(&self) -> &[String] {
        self.lock.as_ref().map_or(&[], |lock| &lock.cautions)
    }

    /// Opens a folder without writing to it or locking it.
    pub(super) fn scan(path: &Path, depth: ScanDepth) -> Result<Self> {
        let manifest = Manifest::read(path)?;
        let Scan { parts, damaged, .. } = Scan::of(path, &manifest, depth)?;
        if !damaged.is_empty() {
            return Err(damage_error(path, &damaged));
        }
        Ok(Self::new(path, manifest, parts, None))
    }

    /// `parts` are of both tables.
    pub(super) fn new(
        path: &Path,
        manifest: Manifest,
        parts: Vec<Part>,
        lock: Option<Lock>,
    ) -> Self {
        let (parts, tally_parts) =
            parts.into_iter().partition(|part| part.table == TableKind::Games);
        Self { path: path.to_owned(), manifest, parts, tally_parts, lock }
    }

    pub(super) fn add(&mut self, part: Part) {
        match part.table {
            TableKind::Games => self.parts.push(part),
            TableKind::Tallies => self.tally_parts.push(part),
        }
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

    /// The parts of its `tallies` table. No game is in two, and a stored game may be in none.
    pub fn tally_parts(&self) -> &[Part] {
        &self.tally_parts
    }

    /// The number of games that it holds.
    pub fn stored_games(&self) -> u64 {
        self.spans().map(Span::size).sum()
    }

    /// Whether it holds every game of its study. One shard of several does not, nor an undecided `tune`.
    pub fn is_complete(&self) -> bool {
        self.stored_games() == self.study().games() && !self.study().is_undecided()
    }

    /// Each matchup's digest: the wrapping sum of its stored rows' hashes.
    pub fn digests(&self) -> Vec<u64> {
        let mut digests = vec![0u64; self.study().matchups.len()];
        for span in self.spans() {
            digests[span.matchup] = digests[span.matchup].wrapping_add(span.digest);
        }
        digests
    }

    /// The games that a run would play: for each stretch, its matchup, its first game and its end.
    pub fn lacking(&self) -> Vec<Stretch> {
        self.gaps()
            .into_iter()
            .map(|(gap, _)| (gap.matchup, gap.games.start, gap.games.end))
            .collect()
    }

    /// The games of which this folder lacks the rows, the tallies or both.
    pub(crate) fn gaps(&self) -> Vec<(Gap, Lacking)> {
        let games = Coverage::of(self.spans());
        let tallies = Coverage::of(self.tally_parts.iter().flat_map(|part| &part.spans));
        let mut gaps: Vec<(Gap, Lacking)> = Vec::new();
        for (matchup, own) in self.study().matchups.iter().enumerate() {
            for (range, rows) in games.pieces(matchup, self.manifest.wanted(matchup)) {
                for (games, counts) in tallies.pieces(matchup, range) {
                    let lacking = Lacking {
                        rows: rows.is_none(),
                        tallies: counts.is_none() && self.study().is_tallied(own),
                    };
                    match gaps.last_mut() {
                        _ if !lacking.rows && !lacking.tallies => {}
                        Some((last, same))
                            if (last.matchup, last.games.end, *same)
                                == (matchup, games.start, lacking) =>
                        {
                            last.games.end = games.end;
                        }
                        _ => gaps.push((Gap { matchup, games }, lacking)),
                    }
                }
            }
        }
        gaps
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = &Span> {
        self.parts.iter().flat_map(|part| &part.spans)
    }
}
