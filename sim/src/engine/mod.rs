//! Games with their types hidden: one dynamic call a batch leads to code that is built for each.

pub(crate) mod registry;
pub(crate) mod setup;
pub(crate) mod simulator;
