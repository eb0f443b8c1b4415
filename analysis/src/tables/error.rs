//! Polars' errors, as the product's.

use ludometer_sim::Error;
use polars::error::PolarsError;

/// A failure of Polars on tables that passed their checksums, which is no fault of the user's.
pub(crate) fn polars_failed(error: PolarsError) -> Error {
    Error::damaged(format!("Polars could not work on the tables: {error}"))
}
