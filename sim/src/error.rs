//! What can go wrong, sorted by whose fault it is.

use std::io;
use std::path::Path;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, with a message that names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user asked for something that cannot be done.
    #[error("{0}")]
    Input(String),
    /// A file could not be written, or is damaged.
    #[error("{0}")]
    Storage(String),
}

impl Error {
    /// Bad input, with this message.
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// The system refused to `verb` the file at `path`.
    pub fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::*;
        let remedy = match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                "make room, and run the same command again"
            }
            PermissionDenied | ReadOnlyFilesystem => "fix its permissions, or use another place",
            _ => "check the path, or use another place",
        };
        Self::Storage(format!("cannot {verb} {}: {cause}; {remedy}", path.display()))
    }

    /// Puts where the fault lies before the message.
    #[must_use]
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Storage(message) => Self::Storage(format!("{place}: {message}")),
        }
    }
}

impl From<ludometer_rules::Error> for Error {
    fn from(error: ludometer_rules::Error) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<parquet::errors::ParquetError> for Error {
    fn from(error: parquet::errors::ParquetError) -> Self {
        Self::Storage(format!("cannot encode or decode a part of the table: {error}"))
    }
}
