//! Where the files are that users name.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use ludometer_rules::board::{BoardReader, Contents};
use ludometer_rules::options::Declaration;

use super::{board, read_text};

/// What parts a path from its neighbours in a variant, a grid or a line of TOML.
const SEPARATORS: [char; 5] = [',', ':', '=', '"', '\''];
/// The most pieces into which those may cut a path that is looked for.
const MAX_PATH_PIECES: usize = 6;

/// Reads the files that variants and bots name: boards, rule files and users' bots.
#[derive(Clone, Debug, Default)]
pub struct Files {
    folder: PathBuf,
}

impl Files {
    /// For paths on the command line, which start from the working folder.
    pub fn here() -> Self {
        Self::default()
    }

    /// For paths that start from `folder`, as those inside a file start from that file's.
    pub fn relative_to(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    /// For the paths inside `file`.
    pub(crate) fn beside(file: &Path) -> Self {
        file.parent().map_or_else(Self::here, Self::relative_to)
    }

    /// The files that some stretch of `text` names, whether or not the rest makes sense.
    pub(crate) fn named_in(&self, text: &str) -> Vec<PathBuf> {
        // A path may hold the very signs that part it from its neighbours.
        let pieces = text.split_inclusive(SEPARATORS).collect_vec();
        let runs = (1..=MAX_PATH_PIECES).flat_map(|length| pieces.windows(length));
        let paths = runs.map(|run| self.find(run.concat().trim_end_matches(SEPARATORS).trim()));
        paths.filter(|path| path.is_file()).collect()
    }

    /// A study that was written on Windows finds its files on other systems too.
    pub(crate) fn find(&self, written: &str) -> PathBuf {
        let (literal, portable) = (written, written.replace('\\', "/"));
        let (literal, portable) = (self.folder.join(literal), self.folder.join(portable));
        if !literal.exists() && portable.exists() { portable } else { literal }
    }
}

/// The files that the study file at `path` may name, for when it is too faulty to give a plan.
pub fn files_named_in(path: &Path) -> Vec<PathBuf> {
    let (files, text) = (Files::beside(path), read_text(path).unwrap_or_default());
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(|line| files.named_in(line)).collect()
}

impl BoardReader for Files {
    fn read(
        &self,
        path: &str,
        declared: &[&Declaration],
    ) -> Result<Contents, ludometer_rules::Error> {
        if path.is_empty() {
            return Err(ludometer_rules::Error::new("`board` has no value; name a file"));
        }
        Ok(board::read(&self.find(path), path, declared)?)
    }
}
