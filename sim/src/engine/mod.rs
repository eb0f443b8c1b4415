//! Games with their types hidden: one dynamic call a batch leads to code that is built for each.

mod compiled;
mod interface;
mod registry;
mod seated;
mod setup;
mod simulator;

pub use registry::Registry;
pub use setup::Setup;
pub use simulator::Simulator;
