//! What file systems differ in: locks, flushing to the disk, and the files that systems leave about.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::{Error, Result};

/// Whether a written file is known to be on the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flushed {
    /// It is.
    Yes,
    /// Its file system cannot be asked, as SMB and exFAT may not.
    Unsupported,
}

impl Flushed {
    /// What to tell a user who has written in `place`.
    pub fn caution(self, place: &Path) -> Option<String> {
        (self == Self::Unsupported).then(|| {
            format!(
                "the file system of {} cannot flush a file to the disk, so a power cut may lose \
                 what was just written",
                place.display()
            )
        })
    }
}

/// Puts `file` on the disk, if its file system can. Any other failure is an error.
pub fn flush(file: &File) -> io::Result<Flushed> {
    flushed(file.sync_all())
}

fn flushed(outcome: io::Result<()>) -> io::Result<Flushed> {
    match outcome {
        Ok(()) => Ok(Flushed::Yes),
        // POSIX gives `EINVAL` for a file that does not support it.
        Err(cause) if is_unsupported(&cause) || cause.kind() == ErrorKind::InvalidInput => {
            Ok(Flushed::Unsupported)
        }
        Err(cause) => Err(cause),
    }
}

/// Whether `cause` says that the file system lacks a feature, and not that anything has failed.
pub(super) fn is_unsupported(cause: &io::Error) -> bool {
    #[cfg(unix)]
    if cause.raw_os_error().is_some_and(|code| [libc::ENOLCK, libc::ENOTSUP].contains(&code)) {
        return true;
    }
    cause.kind() == ErrorKind::Unsupported
}

/// Whether `name` is one that macOS, Windows or KDE puts in a folder unasked.
pub(super) fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 5] = [".DS_Store", ".localized", ".directory", "Thumbs.db", "desktop.ini"];
    name.starts_with("._") || NAMES.iter().any(|litter| litter.eq_ignore_ascii_case(name))
}

/// Replaces the file at `path` in one step, by one that `fill` writes beside it.
///
/// If the process is killed meanwhile, the next call for that path clears away what it left.
pub fn replace_file<T>(path: &Path, fill: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    with_partial(path, |file, partial| {
        let filled = fill(file)?;
        fs::rename(partial, path).map_err(|cause| Error::io("write", path, &cause))?;
        Ok(filled)
    })
}

/// Refuses a `path` for which [`replace_file`] would fail.
pub fn check_replaceable(path: &Path) -> Result<()> {
    if path.is_dir() {
        return Err(Error::io("write", path, &ErrorKind::IsADirectory.into()));
    }
    with_partial(path, |_, _| Ok(()))
}

/// Lends `work` a new file beside `path`, and leaves nothing there.
fn with_partial<T>(path: &Path, work: impl FnOnce(&File, &Path) -> Result<T>) -> Result<T> {
    remove_abandoned(path);
    let partial = path.with_added_extension(format!("partial-{}", std::process::id()));
    let file = File::create(&partial).map_err(|cause| Error::io("write", path, &cause))?;
    // The lock shows that the file is not abandoned. Where there are none, work goes on without it.
    let _ = file.try_lock();
    let done = work(&file, &partial);
    // It is gone already if it was renamed.
    let _ = fs::remove_file(&partial);
    done
}

/// Removes the partial files of `path` that no process holds. One that stays does no harm.
fn remove_abandoned(path: &Path) {
    let prefix = format!("{}.partial-", path.file_name().unwrap_or_default().display());
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let process = name.to_str().and_then(|name| name.strip_prefix(&prefix));
        let is_held = || {
            let file = File::options().write(true).open(entry.path());
            file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
        };
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if process.is_some_and(|id| id.parse::<u32>().is_ok()) && is_file && !is_held() {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_lacking_feature_is_told_from_a_failure() {
        let outcome = |code| flushed(Err(io::Error::from_raw_os_error(code))).ok();
        for code in [libc::EINVAL, libc::ENOTSUP, libc::ENOSYS, libc::ENOLCK] {
            assert_eq!(outcome(code), Some(Flushed::Unsupported), "{code}");
        }
        assert_eq!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(outcome), [None; 3]);
    }

    #[test]
    fn only_abandoned_partial_files_are_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let names = ["a.partial-1", "a.partial-2", "a.partial-notes", "b.partial-1"];
        let [_, held, ..] = names.map(|name| File::create(path(name)).unwrap());
        held.lock().unwrap();
        replace_file(&path("a"), |_| Ok(())).unwrap();
        assert_eq!(names.map(|name| path(name).exists()), [false, true, true, true]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    }
}
