//! Small games, played over a graph of their states. No rule is written again for it.

mod build;
mod counters;
mod draft;
mod effects;
mod link;
mod overlap;
mod rotation;
mod walk;

pub(crate) use self::build::{Graph, Policy};
