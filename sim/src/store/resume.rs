//! Whether a study may go into a folder, and what of the folder it keeps. Nothing here writes.

use std::path::Path;

use ludometer_rules::text::grouped;

use super::files;
use super::scan::{Scan, ScanDepth};
use super::table::TableKind;
use super::verify::{Replayer, differing_span};
use super::{Gap, Manifest, Part, Shard, Span};
use crate::{Error, ErrorKind, Result, bail};

/// The two ways out of any refusal to resume.
const REMEDY: &str = "choose another --out, or add --overwrite to play afresh";

/// What to do with results that are already in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Carry on from them if they are this study's, and refuse the folder if not.
    Resume,
    /// Remove them, but no file that ludometer did not write.
    Overwrite,
}

/// The refusal of the folder at `path`, which is as `why` says.
fn conflict(path: &Path, why: &str) -> Error {
    Error::new(ErrorKind::FolderConflict, format!("{} {why}; {REMEDY}", path.display()))
}

pub(super) fn played_differently(path: &Path, games: &Gap) -> Error {
    conflict(path, &format!("holds {games}, which this build plays differently"))
}

/// The manifest to resume from; `None` if the folder is vacant or is to be overwritten.
pub(super) fn stored_manifest(path: &Path, existing: Existing) -> Result<Option<Manifest>> {
    let shown = path.display();
    if path.exists() && !path.is_dir() {
        bail!("{shown} is a file; give --out a folder");
    }
    if !path.exists() || files::is_vacant(path)? {
        return Ok(None);
    }
    let overwrites = existing == Existing::Overwrite;
    if !path.join(Manifest::FILE).exists() {
        return match files::has_lock_file(path) {
            true if overwrites => Ok(None),
            true => Err(Error::damaged(format!("{shown} has lost its manifest.json; {REMEDY}"))),
            false => Err(Error::new(
                ErrorKind::FolderConflict,
                format!(
                    "{shown} holds other files and is not a result folder; give --out a new or empty folder"
                ),
            )),
        };
    }
    match Manifest::read(path) {
        Ok(stored) => Ok((!overwrites).then_some(stored)),
        Err(error) if overwrites && error.kind() != ErrorKind::Input => Ok(None),
        Err(error) => Err(error),
    }
}

/// What a folder holds that a study can use, and the parts that it makes void.
pub(super) fn resume(
    replayer: &dyn Replayer,
    path: &Path,
    stored: &Manifest,
    asked: &mut Manifest,
) -> Result<(Scan, Vec<Part>)> {
    // First, so that a manifest that was edited is not taken for another study's.
    let mut scan = Scan::of(path, stored, ScanDepth::Checksums)?;
    if let Some(difference) = stored.study.difference(&asked.study) {
        return Err(conflict(path, &format!("holds another study, {difference}")));
    }
    if let Some(difference) = stored.revisions.difference(&asked.revisions) {
        return Err(conflict(path, &format!("was played by another build: {difference}")));
    }
    if let Some(budget) = stored.study.budget().filter(|&it| Some(it) > asked.study.budget()) {
        return Err(conflict(path, &format!("holds a search with more games, --games {budget}")));
    }
    // Once a folder has tallies, it keeps them whole.
    let tallies = asked.study.tallies || stored.study.tallies;
    asked.study.catch_up(&stored.study);
    asked.study.tallies = tallies;
    // With other options, a rule file may have read other files.
    asked.scripts.extend(&stored.scripts);
    // The games that confirmed the choice of a `tune` that is open again. They have parts of their own.
    let is_void =
        |part: &mut Part| part.spans.iter().any(|span| span.matchup >= asked.study.matchups.len());
    let void = scan.parts.extract_if(.., is_void).collect();

    let spans =
        || scan.parts.iter().filter(|it| it.table == TableKind::Games).flat_map(|it| &it.spans);
    let is_unwanted = |span: &&Span| {
        let wanted = asked.wanted(span.matchup);
        span.games.start < wanted.start || span.games.end > wanted.end
    };
    if let Some(&Span { matchup, .. }) = spans().find(is_unwanted) {
        let own = spans().filter(|span| span.matchup == matchup);
        return Err(conflict(path, &surplus(own, stored, asked, matchup)));
    }
    match differing_span(replayer, &asked.study, spans())? {
        Some(games) => Err(played_differently(path, &games)),
        None => Ok((scan, void)),
    }
}

/// Says what a folder holds of `matchup`, whose `spans` reach beyond what is `asked`.
fn surplus<'s>(
    spans: impl Iterator<Item = &'s Span>,
    stored: &Manifest,
    asked: &Manifest,
    matchup: usize,
) -> String {
    let (games, end) =
        spans.fold((0, 0), |(games, end), span| (games + span.size(), span.games.end.max(end)));
    let share =
        |shard: Option<Shard>| shard.map(|it| format!("shard {it} of ")).unwrap_or_default();
    let size =
        |it: &Manifest| format!("{}{}", share(it.shard), grouped(it.study.matchups[matchup].games));
    let keep = stored
        .shard
        .or(asked.shard)
        .is_none()
        .then(|| format!("; --games {end} or more keeps them"));
    format!(
        "holds games outside those asked for: it has stored {} games of matchup {matchup}, from a \
         run of {}, and this run is of {}{}",
        grouped(games),
        size(stored),
        size(asked),
        keep.unwrap_or_default()
    )
}
