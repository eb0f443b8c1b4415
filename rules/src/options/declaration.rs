//! An option with its type erased.

use super::{Kind, Value};
use crate::Error;

/// One option as users see it: a [`Key`](super::Key) with its type erased.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// The key that users write.
    pub name: String,
    /// What it means, in a phrase.
    pub help: String,
    /// The values that it takes.
    pub kind: Kind,
    /// Its value when none is given.
    pub default: Value,
    /// Whether the printed rules are silent, so that the default is this project's choice.
    pub assumed: bool,
    /// Whether it is a number of turns after which the game is drawn, with 0 for never.
    pub draw_limit: bool,
    pub(crate) scope: Scope,
}

/// Who carries an option out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The title that declares it.
    Title,
    /// The [`Amendments`](crate::Amendments).
    EveryTitle,
    /// The title, whose `draw_after` means what the amendment does. The title sees no swap, so
    /// under the pie rule the amendment counts the turns.
    TitleAndSwap,
}

impl Declaration {
    /// An option that is known only at run time. `default` must be of this `kind`.
    pub fn new(name: &str, help: &str, kind: Kind, default: Value) -> Self {
        let (name, help) = (name.to_owned(), help.to_owned());
        Self { name, help, kind, default, assumed: false, draw_limit: false, scope: Scope::Title }
    }

    /// Whether it is one of the options that every title has, and not the title's own.
    pub fn is_amendment(&self) -> bool {
        self.scope == Scope::EveryTitle
    }

    /// Whether it names a board, which is told in full by the options that it sets.
    pub fn is_board(&self) -> bool {
        matches!(self.kind, Kind::Board { .. })
    }

    /// Whether `text` is one of its values, as they are written on the command line.
    pub fn accepts(&self, text: &str) -> bool {
        self.kind.parse(text).is_ok()
    }

    /// Reads a value as it is written on the command line.
    pub fn parse(&self, text: &str) -> Result<Value, Error> {
        self.kind.parse(text).map_err(|error| error.within(format!("option `{}`", self.name)))
    }
}
