//! Why a variant, a position or a move was refused.

use std::fmt::Display;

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
    /// The file, variant or other place that the message begins with, and the line within it.
    place: Option<Box<(String, Option<usize>)>>,
    /// The option at fault, which finds the line when its value came from a board file.
    pub(crate) option: Option<&'static str>,
    /// The item at fault within that option's list.
    pub(crate) item: Option<usize>,
    kind: ErrorKind,
}

/// Returns an [`Error`] with a formatted message. `at = KEY` before it blames that option.
#[macro_export]
macro_rules! bail {
    (at = $key:expr, $($message:tt)+) => {
        return Err($crate::Error::new(format!($($message)+)).at(&$key))
    };
    ($($message:tt)+) => { return Err($crate::Error::new(format!($($message)+)).into()) };
}

/// Does as [`bail!`] unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($holds:expr, $($error:tt)+) => { if !$holds { $crate::bail!($($error)+) } };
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
        Self {
            message: message.into(),
            place: None,
            option: None,
            item: None,
            kind: ErrorKind::Unreadable,
        }
    }

    /// An error for a fault in a title's own code.
    #[doc(hidden)]
    pub fn title_failed(cause: Self) -> Self {
        Self { kind: ErrorKind::TitleFailed, ..cause }
    }

    /// What is wrong.
    #[doc(hidden)]
    pub fn kind(&self) -> ErrorKind {
        self.kind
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
    pub(crate) fn within(self, place: impl Display) -> Self {
        self.located(place, None)
    }

    /// Puts `place` and its `line` first, unless the message begins with as much already.
    #[doc(hidden)]
    #[must_use]
    pub fn located(self, place: impl Display, line: Option<usize>) -> Self {
        let place = place.to_string();
        let message = match (self.place.as_deref(), line) {
            (Some((own, at)), _) if *own == place && (line.is_none() || line == *at) => {
                return self;
            }
            (_, Some(line)) => format!("{place}, line {line}: {self}"),
            (_, None) => format!("{place}: {self}"),
        };
        Self { message, place: Some(Box::new((place, line))), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_named_once_whatever_the_words_say() {
        let placed = Error::new("no seat").located("pig.py", Some(3)).located("pig.py", None);
        assert_eq!(placed.to_string(), "pig.py, line 3: no seat");
        assert_eq!(placed.clone().located("pig.py", Some(3)), placed);
        assert_eq!(placed.located("game 2", None).to_string(), "game 2: pig.py, line 3: no seat");
        assert_eq!(Error::new("nim: odd").located("nim", None).to_string(), "nim: nim: odd");
    }
}
