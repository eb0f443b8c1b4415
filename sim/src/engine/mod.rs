//! Games with their types hidden: one dynamic call a batch leads to code that is built for each.

mod board_log;
mod game_length;
mod interface;
mod lanes;
mod registry;
mod rule_file;
mod scripts;
mod seated;
mod setup;
mod simulator;
mod swap_probe;
mod typed;

pub(crate) use lanes::MIN_IN_LANES;
pub use registry::Registry;
pub(crate) use rule_file::{REVISION as RULE_FILE_REVISION, spec_of};
pub(crate) use scripts::untrusted;
pub use setup::Setup;
pub use simulator::Simulator;
