//! What can go wrong, sorted by what a caller can do about it.

use std::io;
use std::path::Path;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A variant, a setting or a user's file makes no sense. Nothing was played.
    Input,
    /// The folder holds other results than those asked for, and was left as it is.
    FolderConflict,
    /// A title's or a bot's own code failed. The games that were finished are kept.
    GameFailed,
    /// Another run is writing the folder.
    FolderInUse,
    /// The system could not read or write a file.
    Io,
    /// A stored file is not as it was written.
    Damaged,
    /// The run was told to stop. The games that were finished are kept.
    Interrupted,
}

/// A failure, with a message that names the cause and the remedy.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Box<ludometer_rules::Error>,
    game: Option<u64>,
    replay: Vec<String>,
}

impl Error {
    /// An error of this kind. Its message is in lower case, and has no full stop.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, ..ludometer_rules::Error::new(message).into() }
    }

    /// Bad input, with this message.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// A damaged file, with this message.
    pub fn damaged(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Damaged, message)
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
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}; {remedy}", path.display()))
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The number of the game in which it did, if it was in one.
    pub fn game(&self) -> Option<u64> {
        self.game
    }

    /// The arguments with which the program replays that game.
    pub fn replay_arguments(&self) -> Option<&[String]> {
        Some(&*self.replay).filter(|arguments| !arguments.is_empty())
    }

    /// Puts where the fault lies before the message.
    #[must_use]
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self { message: self.message.located(place, None).into(), ..self }
    }

    /// Puts the file and the line at fault before the message.
    pub(crate) fn on_line(self, file: impl std::fmt::Display, line: usize) -> Self {
        Self { message: self.message.located(file, Some(line)).into(), ..self }
    }

    /// Says that it arose in `game`, unless whoever raised it knew the game.
    pub(crate) fn in_game(self, game: u64) -> Self {
        if self.game.is_some() {
            return self;
        }
        Self { game: Some(game), ..self.within(format_args!("game {game}")) }
    }

    pub(crate) fn replayed_by(self, arguments: Vec<String>) -> Self {
        Self { replay: arguments, ..self }
    }
}

impl From<ludometer_rules::Error> for Error {
    fn from(error: ludometer_rules::Error) -> Self {
        let has_failed = error.kind() == ludometer_rules::ErrorKind::TitleFailed;
        let kind = if has_failed { ErrorKind::GameFailed } else { ErrorKind::Input };
        Self { kind, message: error.into(), game: None, replay: Vec::new() }
    }
}

impl From<Error> for ludometer_rules::Error {
    fn from(error: Error) -> Self {
        *error.message
    }
}

impl From<parquet::errors::ParquetError> for Error {
    fn from(error: parquet::errors::ParquetError) -> Self {
        Self::damaged(format!("cannot encode or decode a part of the table: {error}"))
    }
}
