//! Where the files are that users name.

use std::path::{Path, PathBuf};

use ludometer_rules::board::{BoardReader, Contents};
use ludometer_rules::options::Declaration;

use super::board;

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

    /// A study that was written on Windows finds its files on other systems too.
    pub(crate) fn find(&self, written: &str) -> PathBuf {
        let (literal, portable) = (written, written.replace('\\', "/"));
        let (literal, portable) = (self.folder.join(literal), self.folder.join(portable));
        if !literal.exists() && portable.exists() { portable } else { literal }
    }
}

impl BoardReader for Files {
    fn read(&self, path: &str, parts: &[&Declaration]) -> Result<Contents, ludometer_rules::Error> {
        if path.is_empty() {
            return Err(ludometer_rules::Error::new("`board` has no value; name a file"));
        }
        let contents = board::read(&self.find(path), path, parts);
        contents.map_err(|error| ludometer_rules::Error::new(error.to_string()))
    }
}
