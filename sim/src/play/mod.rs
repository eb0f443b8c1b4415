//! Playing one game: random streams, the loop, and what is kept of it. No bot or solver is known here.

pub mod board;
pub(crate) mod contract;
pub(crate) mod counted;
mod counts;
pub(crate) mod follower;
pub(crate) mod guard;
mod items;
pub(crate) mod lanes;
pub(crate) mod numbering;
pub(crate) mod playout;
pub mod replay;
pub(crate) mod row;
pub(crate) mod start;
pub(crate) mod steering;
pub(crate) mod streams;
pub(crate) mod tallies;
pub(crate) mod trace;
pub(crate) mod turn_order;
