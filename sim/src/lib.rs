//! Plays games: random streams, bots, the solver, studies, the batch runner and the result folder.
//!
//! A [`Registry`] turns a variant into a [`Setup`], which hides the game's type. Seating bots there
//! gives a [`Simulator`], in which each game is a function of its number alone.
//!
//! Programs should use the `ludometer` crate, which re-exports the part of this one that is stable.

mod bots;
pub mod conformance;
pub mod driver;
mod engine;
mod error;
mod play;
mod python;
pub mod runner;
pub mod solver;
pub mod store;
pub mod study;

pub use bots::Bot;
pub use engine::{Registry, Setup, Simulator};
pub use error::{Error, ErrorKind, Result};
pub use ludometer_rules::{End, bail, ensure};
pub use play::counted::{Places, add_places};
pub use play::follower::Follower;
pub use play::lanes::Wanted;
pub use play::row::{Row, Rows};
pub use play::start::Start;
pub use play::tallies::{Item, MAX_AMOUNT, SCORE_TALLY, Tallies, TallyRow};
pub use play::{board, replay};
pub use python::{Script, ScriptId, split_script_path};
