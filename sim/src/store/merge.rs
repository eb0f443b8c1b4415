//! Joining shards into one folder.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use ludometer_rules::text::a_few;

use super::coverage::{Coverage, Gap};
use super::merge_tallies::TallySelection;
use super::part::Vintage;
use super::scan::ScanDepth;
use super::table::TableKind;
use super::verify::{Replayer, differing_span};
use super::{Existing, Folder, FolderWriter, Manifest, Part, Span};
use crate::{Error, Registry, Result, bail};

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
        bail!("{out} is one of the shards; give --out a new folder");
    }
    let scan = |source: &PathBuf| Folder::scan(source, ScanDepth::Checksums);
    let folders: Vec<Folder> = sources.iter().map(scan).try_collect()?;
    let manifest = joint_manifest(registry, &folders)?;
    let parts =
        folders.iter().flat_map(|it| it.parts().iter().map(move |part| (it, part))).collect_vec();

    // The games that `out` already holds need not be in a shard.
    let stored = FolderWriter::preview(replayer, out, manifest.clone(), existing)?;
    let mut held = Coverage::of(stored.spans());
    parts.iter().for_each(|(_, part)| _ = held.claim(&part.spans));
    let gaps = held.gaps(&manifest);
    if !gaps.is_empty() {
        let gaps = a_few(&gaps);
        bail!("no folder holds {gaps}; add the missing shards, or run them to their end");
    }
    compare_overlaps(&parts)?;
    let spans = folders.iter().flat_map(Folder::spans);
    if let Some(games) = differing_span(replayer, &manifest.study, spans)? {
        bail!(
            "a shard holds {games}, which this build plays differently; merge with the build that \
             played them"
        );
    }
    let offered: Vec<&Part> = folders.iter().flat_map(Folder::tally_parts).collect();
    let tallies = TallySelection::new(replayer, &manifest, stored.tally_parts(), &offered)?;

    let mut writer = FolderWriter::new(replayer, out, manifest, existing)?;
    // An interrupted merge has left parts, which come first so that nothing is stored twice.
    let mut held = Coverage::of(writer.folder().spans());
    for (owner, part) in parts {
        let fresh = held.claim(&part.spans);
        if part.vintage != Vintage::Old && part.is_just(&fresh) {
            writer.copy_in(part)?;
        } else if !fresh.is_empty() {
            let groups = owner.rewritten(part, &fresh, &[])?;
            writer.store_as(TableKind::Games, owner.vintage_once_rewritten(part), groups)?;
        }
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
            bail!(
                "{path} holds another study than {other}, {difference}; merge shards of one study"
            );
        }
        if let Some(difference) = folder.manifest.revisions.difference(&manifest.revisions) {
            bail!("{path} was played by another build: {difference}; merge with that build");
        }
        manifest.study.tallies |= folder.study().tallies;
        for (joint, own) in manifest.study.matchups.iter_mut().zip(&folder.study().matchups) {
            joint.games = joint.games.max(own.games);
        }
    }
    Ok(manifest)
}

/// Refuses games that two `parts` hold differently. Each part is decoded once, and one at a time.
fn compare_overlaps(parts: &[(&Folder, &Part)]) -> Result<()> {
    let (mut coverage, mut overlaps) = (Coverage::default(), Vec::new());
    for (place, (_, part)) in parts.iter().enumerate() {
        for &Span { matchup, ref games, .. } in &part.spans {
            for (games, holder) in coverage.pieces(matchup, games.clone()) {
                match holder {
                    Some(first) => overlaps.push(([first, place], Gap { matchup, games })),
                    None => coverage.add(matchup, games, place),
                }
            }
        }
    }
    let sides =
        overlaps.iter().enumerate().flat_map(|(number, it)| it.0.map(|place| (place, number)));
    let mut differences = vec![0; overlaps.len()];
    for (place, numbers) in sides.into_group_map() {
        let decoded = parts[place].0.decode(parts[place].1)?;
        for number in numbers {
            let Gap { matchup, games } = &overlaps[number].1;
            let (rows, openings) = decoded.games(*matchup, games);
            differences[number] ^= openings.digest(games.start, &rows);
        }
    }
    let different = overlaps.iter().zip(differences).find(|&(_, difference)| difference != 0);
    different.map_or(Ok(()), |((places, games), _)| {
        let [first, second] = places.map(|place| parts[place].1.path().display().to_string());
        bail!("{first} and {second} disagree on {games}; play both shards with one build")
    })
}
