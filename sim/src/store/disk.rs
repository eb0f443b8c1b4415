//! What file systems differ in: locks, flushing to the disk, and the files that systems leave about.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_lacking_feature_is_told_from_a_failure() {
        let outcome = |code| flushed(Err(io::Error::from_raw_os_error(code))).ok();
        for code in [libc::EINVAL, libc::ENOTSUP, libc::ENOSYS, libc::ENOLCK] {
            assert_eq!(outcome(code), Some(Flushed::Unsupported), "{code}");
        }
        assert_eq!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(outcome), [None; 3]);
    }
}
