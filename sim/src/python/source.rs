//! A Python file that the user has named or trusted, and the folder that it runs in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::lifeline::Lifeline;
use super::protocol::Code;
use super::script::{Content, Script, shown_path};
use crate::{Error, Result};

/// The most bytes that a file may read from its folder as it loads, since results hold them all.
const MAX_FILES_BYTES: u64 = 64 << 20;

/// Code that may run.
#[derive(Debug)]
pub(crate) struct Source {
    /// The path as messages and commands give it.
    pub(crate) shown: String,
    pub(crate) name: String,
    pub(super) text: String,
    /// The absolute path.
    pub(super) path: String,
    /// For a stored script, the hashes of the outside files that it was stored with.
    stored_outside: Option<Vec<String>>,
    folder: PathBuf,
    /// The folder, if it was made for a stored script.
    _unpacked: Option<(TempDir, Lifeline)>,
}

impl Source {
    /// The file at `path`, which holds `text`.
    pub(crate) fn named(path: &Path, text: String) -> Result<Self> {
        let shown = shown_path(path);
        let parent = path.parent().filter(|parent| *parent != Path::new(""));
        let folder = real_path(parent.unwrap_or(Path::new(".")));
        let folder = folder.map_err(|cause| Error::io("read", path, &cause))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if name.contains([':', ',', '=']) || name.contains(char::is_control) {
            let remedy = "rename it, without `:`, `,` or `=`";
            return Err(Error::input(format!("{shown} cannot name a title or a bot; {remedy}")));
        }
        Self::new(shown, name, text, folder, None)
    }

    /// Lays out a stored script, which was at `shown`, in a temporary folder.
    pub(crate) fn unpack(script: &Script, shown: &str) -> Result<Self> {
        let unpack = || {
            let scratch = TempDir::with_prefix("ludometer-")?;
            let (folder, lifeline) =
                (real_path(scratch.path())?, Lifeline::removing(scratch.path()));
            fs::write(folder.join(&script.name), &script.source)?;
            for (name, Content(bytes)) in &script.files {
                let path = folder.join(name);
                fs::create_dir_all(path.parent().unwrap_or(&folder))?;
                fs::write(path, bytes)?;
            }
            Ok((folder, (scratch, lifeline)))
        };
        let (folder, unpacked) =
            unpack().map_err(|cause| Error::io("write in", &std::env::temp_dir(), &cause))?;
        let (name, text) = (script.name.clone(), script.source.clone());
        let source = Self::new(shown.to_owned(), name, text, folder, Some(unpacked))?;
        Ok(Self { stored_outside: Some(script.outside.clone()), ..source })
    }

    fn new(
        shown: String,
        name: String,
        text: String,
        folder: PathBuf,
        unpacked: Option<(TempDir, Lifeline)>,
    ) -> Result<Self> {
        let path = folder.join(&name).into_os_string().into_string().map_err(|_| {
            Error::input(format!("{shown} is in a folder whose name is not Unicode; move it"))
        })?;
        Ok(Self { shown, name, text, path, stored_outside: None, folder, _unpacked: unpacked })
    }

    /// Whether `other` is this file, under this name and with this text.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.path, &self.shown, &self.text) == (&other.path, &other.shown, &other.text)
    }

    pub(super) fn code(&self) -> Code<'_> {
        Code { path: &self.path, shown: &self.shown, source: &self.text }
    }

    /// The absolute path of a file beside it, and that path as messages give it.
    pub(super) fn sibling(&self, name: &str) -> (String, String) {
        let shown = Path::new(&self.shown).with_file_name("").join(name);
        (self.folder.join(name).display().to_string(), shown.display().to_string())
    }

    /// The hashes to record, if it has `read` these. A stored script keeps its own, and its digest.
    pub(super) fn outside(&self, read: Vec<String>) -> Result<Vec<String>> {
        match &self.stored_outside {
            None => Ok(read),
            Some(stored) if stored.iter().all(|hash| read.contains(hash)) => Ok(stored.clone()),
            Some(_) => Err(Error::input(format!(
                "{} reads a file outside its folder that has changed since it was stored; restore \
                 that file, or start a new run",
                self.shown
            ))),
        }
    }

    /// The files of its folder that have these `names`.
    pub(super) fn read_files(&self, names: &[String]) -> Result<BTreeMap<String, Content>> {
        let size = |name: &String| fs::metadata(self.folder.join(name)).map_or(0, |it| it.len());
        if names.iter().map(size).sum::<u64>() > MAX_FILES_BYTES {
            return Err(Error::input(format!(
                "{} reads more than the limit of {} MiB from its folder, all of which results \
                 would hold; keep large files in another folder, where only their hashes are recorded",
                self.shown,
                MAX_FILES_BYTES >> 20
            )));
        }
        let read = |name: &String| {
            let path = self.folder.join(name);
            let bytes = fs::read(&path).map_err(|cause| Error::io("read", &path, &cause))?;
            Ok((name.clone(), Content(bytes)))
        };
        names.iter().map(read).collect()
    }
}

/// The path that Python finds for a folder once it has changed to it.
fn real_path(folder: &Path) -> std::io::Result<PathBuf> {
    // On Windows, a canonical path has a prefix that many libraries refuse.
    if cfg!(windows) { std::path::absolute(folder) } else { folder.canonicalize() }
}
