//! The files that ludometer owns in a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use super::atomic::partial_in;
use super::disk::{flush, is_litter, is_unsupported};
use super::table::TableKind;
use crate::{Error, ErrorKind, Result};

/// What only playing can tell of the matchups that run Python, which a report may not, and of moves.
pub(crate) const INSPECTIONS: &str = "inspections.json";
const CHARTS: &str = "charts";
/// The names of the charts that were written, which tells them from a user's files beside them.
const CHART_LIST: &str = ".ludometer-charts";
const LOCK: &str = ".ludometer-lock";
/// Files grow under this prefix, outside `games/` so that no reader of the table meets one.
const PARTIAL: &str = ".ludometer-partial-";

/// The summary for programs.
pub const SUMMARY_JSON: &str = "summary.json";
/// Its matchups, for a spreadsheet.
pub const SUMMARY_CSV: &str = "summary.csv";
/// The same as a table that joins with `games`.
pub const MATCHUPS: &str = "matchups.parquet";
/// The tallies' sums by place.
pub const PLACES: &str = "places.parquet";
/// What `moves` has found of each move.
pub const MOVES: &str = "moves.parquet";
/// The report as a page.
pub const REPORT_HTML: &str = "report.html";
/// The report for a repository.
pub const REPORT_MD: &str = "report.md";
/// Those seven, which are made from the tables and the manifest, and can be made again.
pub const DERIVED: [&str; 7] =
    [SUMMARY_JSON, SUMMARY_CSV, MATCHUPS, PLACES, MOVES, REPORT_HTML, REPORT_MD];

/// The sole right to write a folder. The system releases it however the process ends.
#[derive(Debug)]
pub(super) struct Lock {
    _file: File,
    /// What the file system has turned out to lack.
    pub(super) cautions: Vec<String>,
}

impl Lock {
    /// Takes the lock, and clears away what an earlier holder left half written.
    pub(super) fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(LOCK);
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().create(true).truncate(false).write(true).open(&path);
        let file = file.map_err(|cause| Error::io("write in", folder, &cause))?;
        let mut cautions = Vec::new();
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                return Err(Error::new(
                    ErrorKind::FolderInUse,
                    format!(
                        "{} is in use by another run; wait for it to end, or choose another --out",
                        folder.display()
                    ),
                ));
            }
            // Some cluster file systems have no locks, and refusing them would help nobody.
            Err(TryLockError::Error(cause)) if is_unsupported(&cause) => cautions.push(format!(
                "the file system of {} has no locks; let no other run use that folder meanwhile",
                folder.display()
            )),
            Err(TryLockError::Error(cause)) => return Err(Error::io("lock", &path, &cause)),
        }
        for name in names_in(folder)?.iter().filter(|name| name.starts_with(PARTIAL)) {
            remove(&folder.join(name))?;
        }
        let flushed = flush(&file).map_err(|cause| Error::io("write in", folder, &cause))?;
        cautions.extend(flushed.caution(folder));
        Ok(Self { _file: file, cautions })
    }
}

/// Whether the system refuses this process any new file in `folder`.
pub(super) fn is_read_only(folder: &Path) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
    let probe = partial_in(folder, PARTIAL);
    probe.is_err_and(|cause| matches!(cause.kind(), PermissionDenied | ReadOnlyFilesystem))
}

/// Whether ludometer has written in `folder`.
pub(super) fn has_lock_file(folder: &Path) -> bool {
    folder.join(LOCK).exists()
}

/// Whether `folder` holds nothing but litter, or what a run leaves that dies before its manifest is whole.
pub(super) fn is_vacant(folder: &Path) -> Result<bool> {
    Ok(names_in(folder)?
        .iter()
        .all(|name| name == LOCK || name.starts_with(PARTIAL) || is_litter(name)))
}

/// The names in `folder`, sorted; none if it does not exist.
pub(super) fn names_in(folder: &Path) -> Result<Vec<String>> {
    let list = || -> io::Result<Vec<String>> {
        let entries = fs::read_dir(folder)?;
        entries.map_ok(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    };
    match list() {
        Ok(names) => Ok(names.into_iter().sorted_unstable().collect()),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(cause) => Err(Error::io("list", folder, &cause)),
    }
}

pub(super) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::io("create", path, &cause))
}

/// Writes the file `name` of `folder`, which appears only when whole.
pub fn write(folder: &Path, name: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    put(folder, &folder.join(name), |mut file| file.write_all(bytes))
}

/// As [`write()`], and the file is on the disk before this returns.
pub(crate) fn write_durably(folder: &Path, name: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    let target = folder.join(name);
    put(folder, &target, |mut file| file.write_all(bytes).and_then(|()| flush(file).map(drop)))?;
    // The new name lasts once its directory is synced. Windows and some file systems cannot do that.
    if let Some(Ok(directory)) = target.parent().map(File::open) {
        let _ = directory.sync_all();
    }
    Ok(())
}

fn put(folder: &Path, target: &Path, fill: impl Fn(&File) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        let partial = partial_in(folder, PARTIAL)?;
        fill(partial.as_file())?;
        // A link is not followed, since the folder may have come from anyone.
        partial.persist(target).map(drop).map_err(|it| it.error)
    };
    attempt().map_err(|cause| Error::io("write", target, &cause))
}

/// Removes a file if it is there.
pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::io("remove", path, &cause))
        }
        _ => Ok(()),
    }
}

/// Writes `charts`, each a plain file name and its bytes, in place of those written before.
pub fn replace_charts(folder: &Path, charts: &[(String, Vec<u8>)]) -> Result<()> {
    remove_charts(folder)?;
    // The list comes first, so that no chart is ever there without being on it.
    write(folder, CHART_LIST, charts.iter().map(|(name, _)| name).join("\n").as_bytes())?;
    create_folder(&folder.join(CHARTS))?;
    charts.iter().try_for_each(|(name, bytes)| write(folder, Path::new(CHARTS).join(name), bytes))
}

fn remove_charts(folder: &Path) -> Result<()> {
    let (list, charts) = (folder.join(CHART_LIST), folder.join(CHARTS));
    let listed = fs::read_to_string(&list).unwrap_or_default();
    // Going by what is in `charts/` means that no name on the list can lead out of it.
    for name in names_in(&charts)?.iter().filter(|name| listed.lines().contains(&name.as_str())) {
        remove(&charts.join(name))?;
    }
    // This fails, as it should, if a user's file is left in it.
    let _ = fs::remove_dir(charts);
    remove(&list)
}

/// Removes the report and its charts, as when the summary beside them is about to change.
pub fn remove_report(folder: &Path) -> Result<()> {
    remove(&folder.join(REPORT_HTML))?;
    remove(&folder.join(REPORT_MD))?;
    remove_charts(folder)
}

pub(super) fn remove_derived(folder: &Path, has_moves: bool) -> Result<()> {
    remove_report(folder)?;
    let summaries = [SUMMARY_JSON, SUMMARY_CSV, MATCHUPS];
    // Without tallies or moves, a file of such a name is the user's.
    let places = folder.join(TableKind::Tallies.name()).is_dir().then_some(PLACES);
    summaries
        .into_iter()
        .chain(places)
        .chain(has_moves.then_some(MOVES))
        .try_for_each(|file| remove(&folder.join(file)))
}
