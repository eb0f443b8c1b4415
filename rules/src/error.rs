//! Why a variant, a position or a move was refused.

/// Why a variant, a position or a move was refused. The message names the cause and the remedy.
///
/// ```
/// # use ludometer_rules as ludometer;
/// use ludometer::Error;
///
/// let error = Error::new("a board of 2 squares has no room for 3 pawns; give it more squares");
/// assert!(error.to_string().ends_with("give it more squares"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    /// The option at fault, which finds the line when its value came from a board file.
    pub(crate) option: Option<&'static str>,
    /// The item at fault within that option's list.
    pub(crate) item: Option<usize>,
    kind: ErrorKind,
}

/// What is wrong with a variant, which decides whether a grid goes on without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A word was not understood.
    Unreadable,
    /// The words were understood, but the values make no game. A grid skips such cells.
    NoGame,
    /// The title's own code failed.
    TitleFailed,
}

impl Error {
    /// An error with this message, in lower case and without a full stop.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), option: None, item: None, kind: ErrorKind::Unreadable }
    }

    /// An error for a fault in a title's own code.
    #[doc(hidden)]
    pub fn title_failed(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::TitleFailed, ..Self::new(message) }
    }

    /// What is wrong.
    #[doc(hidden)]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Whether its kind is [`ErrorKind::NoGame`].
    #[doc(hidden)]
    pub fn makes_no_game(&self) -> bool {
        self.kind == ErrorKind::NoGame
    }

    pub(crate) fn in_item(mut self, item: usize) -> Self {
        self.item = Some(item);
        self
    }

    pub(crate) fn no_game(mut self) -> Self {
        if self.kind == ErrorKind::Unreadable {
            self.kind = ErrorKind::NoGame;
        }
        self
    }

    /// Puts where the fault lies before the message.
    pub(crate) fn within(mut self, place: impl std::fmt::Display) -> Self {
        self.message = placed(&place.to_string(), &self.message);
        self
    }
}

/// `message` after the `place` where its fault lies, unless it already begins with that.
pub fn placed(place: &str, message: &str) -> String {
    let rest = message.strip_prefix(place);
    if rest.is_some_and(|rest| rest.starts_with(": ") || rest.starts_with(", line ")) {
        return message.to_owned();
    }
    format!("{place}: {message}")
}
