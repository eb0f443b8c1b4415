//! Joining shards into one folder.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ludometer_rules::text::a_few;

use super::coverage::{Coverage, Gap};
use super::merge_tallies::TallySelection;
use super::part::Vintage;
use super::scan::ScanDepth;
use super::verify::{Replayer, differing_span};
use super::{Existing, Folder, FolderWriter, Manifest, Part};
use crate::store::table::{Batch, Decoded, Openings, TableKind};
use crate::{Error, Registry, Result, Rows};

/// Joins the folders at `sources`, which hold shares of one study, into a folder at `out`.
pub(crate) fn merge(
    registry: &Registry,
    replayer: &dyn Replayer,
    sources: &[PathBuf],
    out: &Path,
    existing: Existing,
) -> Result<FolderWriter> {
    let is_out = |source: &PathBuf| {
        out.canonicalize().is_ok_and(|out| source.canonicalize().is_ok_and(|s| s == out))
    };
    if sources.iter().any(is_out) {
        let out = out.display();
        return Err(Error::input(format!("{out} is one of the shards; give --out a new folder")));
    }
    let folders: Result<Vec<Folder>> =
        sources.iter().map(|source| Folder::scan(source, ScanDepth::Checksums)).collect();
    let folders = folders?;
    let manifest = joint_manifest(registry, &folders)?;
    let parts: Vec<&Part> = folders.iter().flat_map(Folder::parts).collect();
    let owners: Vec<&Folder> =
        folders.iter().flat_map(|it| it.parts().iter().map(move |_| it)).collect();

    let selection = Selection::new(&parts);
    // The games that `out` already holds need not be in a shard.
    let stored = FolderWriter::preview(replayer, out, manifest.clone(), existing)?;
    let all: Vec<&Part> = stored.parts().iter().chain(parts.iter().copied()).collect();
    let gaps = Selection::new(&all).coverage.gaps(&manifest);
    if !gaps.is_empty() {
        let gaps = a_few(&gaps);
        return Err(Error::input(format!(
            "no folder holds {gaps}; add the missing shards, or run them to their end"
        )));
    }
    selection.compare_overlaps(&owners)?;
    let spans = parts.iter().flat_map(|part| &part.spans);
    if let Some(games) = differing_span(replayer, &manifest.study, spans)? {
        return Err(Error::input(format!(
            "a shard holds {games}, which this build plays differently; merge with the build that \
             played them"
        )));
    }
    let offered: Vec<&Part> = folders.iter().flat_map(Folder::tally_parts).collect();
    let tallies = TallySelection::new(replayer, &manifest, stored.tally_parts(), &offered)?;

    let mut writer = FolderWriter::new(replayer, out, manifest, existing)?;
    // An interrupted merge has left parts, which come first so that nothing is stored twice.
    let kept = writer.folder().parts().to_vec();
    let parts: Vec<&Part> = kept.iter().chain(parts).collect();
    let selection = Selection::new(&parts);
    for ((part, fresh), owner) in parts.iter().zip(&selection.fresh).skip(kept.len()).zip(owners) {
        store(&mut writer, owner, part, fresh)?;
    }
    tallies.store(&mut writer)?;
    writer.record()?;
    Ok(writer)
}

/// The manifest of the whole study, with the most games that any folder asks for.
fn joint_manifest(registry: &Registry, folders: &[Folder]) -> Result<Manifest> {
    let first = folders.first().ok_or_else(|| Error::input("name the folders to merge"))?;
    let largest = folders.iter().rev().max_by_key(|folder| folder.study().games()).unwrap_or(first);
    let mut manifest = Manifest::with_scripts(
        registry,
        largest.study().clone(),
        largest.manifest.scripts.clone(),
        None,
        // Without the flags that set a shard apart, its command plays the whole study.
        largest.manifest.command_without(&["--shard", "--out"]),
    )?;
    for folder in folders {
        let (path, other) = (folder.path.display(), largest.path.display());
        if let Some(difference) = folder.study().difference(&manifest.study) {
            return Err(Error::input(format!(
                "{path} holds another study than {other}, {difference}; merge shards of one study"
            )));
        }
        if let Some(difference) = folder.manifest.revisions.difference(&manifest.revisions) {
            return Err(Error::input(format!(
                "{path} was played by another build: {difference}; merge with that build"
            )));
        }
        manifest.study.tallies |= folder.study().tallies;
        for (joint, own) in manifest.study.matchups.iter_mut().zip(&folder.study().matchups) {
            joint.games = joint.games.max(own.games);
        }
    }
    Ok(manifest)
}

/// Consecutive games of one matchup, and the row of their part at which they begin.
struct Piece {
    matchup: usize,
    games: Range<u64>,
    row: usize,
}

/// Where each game is taken from: the first part that holds it.
struct Selection<'p> {
    parts: &'p [&'p Part],
    /// For each range that is kept, its part and that part's row less the game's number.
    coverage: Coverage<(usize, i64)>,
    /// For each part, the pieces that no earlier one holds.
    fresh: Vec<Vec<Piece>>,
    /// Games that are held twice: the part and the piece that is kept, then those dropped.
    overlaps: Vec<[(usize, Piece); 2]>,
}

impl<'p> Selection<'p> {
    fn new(parts: &'p [&'p Part]) -> Self {
        let (mut coverage, mut fresh, mut overlaps) = (Coverage::new(), Vec::new(), Vec::new());
        for (place, part) in parts.iter().enumerate() {
            let (mut pieces, mut row) = (Vec::new(), 0);
            for span in &part.spans {
                let (matchup, shift) = (span.matchup, row - span.games.start as i64);
                for (games, holder) in coverage.pieces(matchup, span.games.clone()) {
                    let piece = |shift: i64| Piece {
                        matchup,
                        games: games.clone(),
                        row: (games.start as i64 + shift) as usize,
                    };
                    match holder {
                        Some((kept, its_shift)) => {
                            overlaps.push([(kept, piece(its_shift)), (place, piece(shift))])
                        }
                        None => {
                            pieces.push(piece(shift));
                            coverage.add(matchup, games, (place, shift));
                        }
                    }
                }
                row += span.size() as i64;
            }
            fresh.push(pieces);
        }
        Self { parts, coverage, fresh, overlaps }
    }

    /// Refuses overlaps that are not identical. Each part is decoded once, and one at a time.
    fn compare_overlaps(&self, owners: &[&Folder]) -> Result<()> {
        let mut wanted: BTreeMap<usize, Vec<(usize, &Piece)>> = BTreeMap::new();
        for (overlap, sides) in self.overlaps.iter().enumerate() {
            sides
                .iter()
                .for_each(|(part, piece)| wanted.entry(*part).or_default().push((overlap, piece)));
        }
        let mut differences = vec![0; self.overlaps.len()];
        for (part, pieces) in wanted {
            let decoded = owners[part].decode(self.parts[part])?;
            for (overlap, piece) in pieces {
                let (rows, openings) = piece.of(&decoded);
                differences[overlap] ^= openings.digest(piece.games.start, &rows);
            }
        }
        let different =
            self.overlaps.iter().zip(differences).find(|&(_, difference)| difference != 0);
        different.map_or(Ok(()), |([(kept, piece), (dropped, _)], _)| {
            Err(Error::input(format!(
                "{} and {} disagree on {}; play both shards with one build",
                self.parts[*kept].path().display(),
                self.parts[*dropped].path().display(),
                Gap { matchup: piece.matchup, games: piece.games.clone() },
            )))
        })
    }
}

impl Piece {
    fn size(&self) -> u64 {
        self.games.end - self.games.start
    }

    fn of<'d>(&self, decoded: &'d Decoded) -> (Rows, &'d Openings) {
        (
            decoded.rows.slice(self.row..self.row + self.size() as usize),
            decoded.openings_at(self.row),
        )
    }
}

/// Stores the `fresh` pieces of `part`, by copying the file if that is all of it.
fn store(writer: &mut FolderWriter, owner: &Folder, part: &Part, fresh: &[Piece]) -> Result<()> {
    let kept: u64 = fresh.iter().map(Piece::size).sum();
    if kept == 0 {
        return Ok(());
    }
    let vintage = owner.vintage_once_rewritten(part);
    if kept == part.spans.iter().map(|span| span.size()).sum::<u64>() {
        return match part.vintage {
            Vintage::Old => writer.store_as(TableKind::Games, vintage, owner.upgraded(part, &[])?),
            Vintage::Inferred | Vintage::Current => writer.copy_in(part),
        };
    }
    let decoded = owner.decode(part)?;
    let (mut batch, mut groups) = (Batch::default(), Vec::new());
    for (place, piece) in fresh.iter().enumerate() {
        let (rows, openings) = piece.of(&decoded);
        let seats = owner.study().matchups[piece.matchup].bots.len();
        batch.add(piece.matchup, piece.games.start, &rows, seats, openings);
        if batch.is_full() || place + 1 == fresh.len() {
            groups.push(batch.encode()?);
        }
    }
    writer.store_as(TableKind::Games, vintage, groups)
}
