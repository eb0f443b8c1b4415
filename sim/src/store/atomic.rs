//! Replaces a file in one step, so that a failure leaves the old one.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::iter;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::disk::{Flushed, flush};
use crate::{Error, Result};

/// A user's file grows under this prefix, in plain sight in case the process is killed.
const PARTIAL: &str = "ludometer-partial-";
/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces the file that a user has named by one that holds `bytes`.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<Flushed> {
    replace_file(path, |mut file| {
        file.write_all(bytes).and_then(|()| flush(file)).map_err(failed(path))
    })
}

/// Replaces the file that a user has named by one that `fill` writes, with the same permissions.
///
/// A link stays, and leads to the new file. A stream, such as `/dev/stdout`, is added to.
pub(crate) fn replace_file<T>(path: &Path, fill: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    let Some((partial, target)) = prepare(path).map_err(failed(path))? else {
        return fill(&File::options().append(true).open(path).map_err(failed(path))?);
    };
    let filled = fill(partial.as_file())?;
    partial.persist(target).map_err(|it| failed(path)(it.error))?;
    Ok(filled)
}

/// Refuses a `path` for which `replace_file` would fail.
pub fn check_replaceable(path: &Path) -> Result<()> {
    prepare(path).map(drop).map_err(failed(path))
}

/// Whether `path` is a file that lacks this `signature`. Refusing it keeps a slip from costing one.
pub fn is_foreign(path: &Path, signature: &[u8]) -> Result<bool> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = |file: File| file.take(signature.len() as u64).read_to_end(&mut start);
        File::open(path).and_then(read).map_err(|cause| Error::io("read", path, &cause))?;
    }
    Ok(!start.is_empty() && !start.eq_ignore_ascii_case(signature))
}

/// The one name of `path`, whatever links lead to it, and whether or not it exists yet.
pub fn true_name(path: &Path) -> PathBuf {
    let end = links(path).last().unwrap_or_default();
    let end = std::path::absolute(&end).unwrap_or(end);
    let real = end.ancestors().find_map(|known| {
        let unmade = end.strip_prefix(known).ok()?;
        Some(known.canonicalize().ok()?.iter().chain(unmade).collect())
    });
    real.unwrap_or(end)
}

/// A new file in `folder`, which is removed unless it is persisted.
pub(super) fn partial_in(folder: &Path, prefix: &str) -> io::Result<NamedTempFile> {
    // The library's own way of making one would hide it from other users.
    tempfile::Builder::new().prefix(prefix).make_in(folder, |path| File::create_new(path))
}

/// The file to fill, and the name that it is to take. A stream has neither.
fn prepare(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    // Such a name stands for a file that is open already, which a new one would not be.
    let is_descriptor = |name: PathBuf| name.starts_with("/dev/fd") || name.starts_with("/proc");
    let permissions = match path.metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() || links(path).any(is_descriptor) => return Ok(None),
        // Opening it refuses one that is read-only, as renaming would not.
        Ok(old) => File::options().append(true).open(path).map(|_| Some(old.permissions()))?,
    };
    let target = true_name(path);
    let partial = partial_in(target.parent().ok_or(ErrorKind::NotFound)?, PARTIAL)?;
    if let Some(permissions) = permissions {
        // Some file systems have none to set.
        let _ = partial.as_file().set_permissions(permissions);
    }
    Ok(Some((partial, target)))
}

/// `path`, and each name to which it leads in turn.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    iter::successors(Some(path.to_owned()), next).take(MAX_LINKS)
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::io("write", path, &cause)
}
