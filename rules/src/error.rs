//! Why a variant, a position or a move was refused.

use crate::options::Key;

/// Why a variant, a position or a move was refused. The message names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    /// The option at fault, which finds the line when its value came from a board file.
    pub(crate) option: Option<&'static str>,
    /// The item at fault within that option's list.
    pub(crate) item: Option<usize>,
    no_game: bool,
}

impl Error {
    /// An error with this message, in lower case and without a full stop.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), option: None, item: None, no_game: false }
    }

    /// Blames an option.
    #[must_use]
    pub fn at<D>(mut self, key: &Key<D>) -> Self {
        self.option = Some(key.name());
        self
    }

    /// Blames one item, counted from 0, of an option that is a list.
    #[must_use]
    pub fn at_item<D>(self, key: &Key<D>, item: usize) -> Self {
        self.at(key).in_item(item)
    }

    /// Whether the words were understood, but the values make no game. A grid skips such cells.
    #[doc(hidden)]
    pub fn makes_no_game(&self) -> bool {
        self.no_game
    }

    pub(crate) fn in_item(mut self, item: usize) -> Self {
        self.item = Some(item);
        self
    }

    pub(crate) fn no_game(mut self) -> Self {
        self.no_game = true;
        self
    }

    /// Puts where the fault lies before the message.
    pub(crate) fn within(mut self, place: impl std::fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}
