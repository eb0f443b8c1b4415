//! The one suite that every title must pass. Call it from a test.

pub use ludometer_sim::conformance::{Fault, FaultKind};

use crate::Registry;

/// Checks the default and every preset of the title called `name`.
///
/// ```
/// # use ludometer_title as ludometer;
/// use ludometer::{Registry, conformance};
///
/// conformance::check_title(&Registry::standard(), "take-away")?;
/// # Ok::<(), conformance::Fault>(())
/// ```
pub fn check_title(registry: &Registry, name: &str) -> Result<(), Fault> {
    ludometer_sim::conformance::check_title(registry.inner(), name)
}

/// Checks one variant, written as on the command line: each state of some random games against
/// the contract of [`Game`](crate::Game), and that the games are the same however they are played.
///
/// ```
/// # use ludometer_title as ludometer;
/// use ludometer::Registry;
/// use ludometer::conformance::{FaultKind, check_variant};
///
/// let registry = Registry::standard();
/// for line in 2..=5 {
///     // No line of 4 or 5 fits the board, which is no fault of the title's.
///     if let Err(fault) = check_variant(&registry, &format!("tic-tac-toe:line={line}")) {
///         assert_eq!(fault.kind(), FaultKind::Refused, "{fault}");
///     }
/// }
/// ```
pub fn check_variant(registry: &Registry, variant: &str) -> Result<(), Fault> {
    ludometer_sim::conformance::check_variant(registry.inner(), variant)
}
