//! Why a study gave no results.

use std::fmt;

use ludometer_sim::ErrorKind;

/// Why a study gave no results. Its message names the cause and the remedy.
///
/// ```
/// use ludometer::Registry;
/// use ludometer::study::{ErrorKind, Study};
///
/// let error = Study::of(["chekers"]).run(&Registry::standard()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Input);
/// assert!(error.to_string().contains("did you mean `checkers`"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(pub(super) ludometer_sim::Error);

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind()
    }

    /// The number of the game in which a title's or a bot's code failed, if one did.
    pub fn game(&self) -> Option<u64> {
        self.0.game()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
