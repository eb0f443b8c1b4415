//! A title's options, declared once.
//!
//! A title declares each option as a constant [`Key`] and lists it in its [`Spec`](crate::Spec).
//! Parsing, the canonical spelling, grids, `titles` and the manual all come from that declaration.
//!
//! ```
//! use ludometer_rules::options::{Count, Key};
//!
//! const GOAL: Key<Count> = Key::count("goal", 100, 1..=1000, "The score that wins");
//! assert_eq!(GOAL.name(), "goal");
//! ```

mod declaration;
mod key;
mod kind;
mod value;

use std::collections::BTreeMap;

pub use declaration::Declaration;
pub(crate) use declaration::Scope;
pub use key::{Count, Counts, Domain, Flag, Key, Keyword, Pairs, Paths, Point};
pub use kind::Kind;
pub use value::Value;

/// A value for each of a title's options, each of them within its declared range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options(pub(crate) BTreeMap<String, Value>);

impl Options {
    /// Every option with its value, sorted by name.
    #[doc(hidden)]
    pub fn values(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The value of `key`.
    ///
    /// # Panics
    ///
    /// If the title's [`Spec`](crate::Spec) does not list `key`, which no user's input can cause.
    pub fn get<D: Domain>(&self, key: &Key<D>) -> D::Value {
        let value = self.0.get(key.name()).and_then(|value| key.domain.read(value));
        value.unwrap_or_else(|| panic!("the title's `Spec` must list `{}`", key.name()))
    }
}
