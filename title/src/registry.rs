//! The titles that a program knows.

use crate::Title;

/// The titles that a program knows.
///
/// ```
/// # use ludometer_title as ludometer;
/// use ludometer::Registry;
/// use ludometer::conformance::check_variant;
///
/// assert!(check_variant(&Registry::standard(), "nim:normal").is_ok());
/// assert!(check_variant(&Registry::default(), "nim:normal").is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Registry(ludometer_sim::Registry);

impl Registry {
    /// The titles that come with ludometer. [`Registry::default`] has none.
    pub fn standard() -> Self {
        Self(ludometer_sim::Registry::standard())
    }

    /// Adds title `T`, in place of any title of the same name.
    #[must_use]
    pub fn with<T: Title>(self) -> Self {
        Self(self.0.with::<T>())
    }

    #[doc(hidden)]
    pub fn inner(&self) -> &ludometer_sim::Registry {
        &self.0
    }
}
