//! What compiled code runs on: a heap, and Python's objects in safe Rust.

mod cache;
mod collector;
mod compare;
mod control;
mod copy;
pub(crate) mod dict;
pub(crate) mod draws;
mod exceptions;
mod format;
mod hash;
pub(crate) mod heap;
pub(crate) mod helpers;
pub(crate) mod hook;
pub(crate) mod image;
pub(crate) mod machine;
mod number;
mod operators;
mod rank;
mod selections;
mod sequence;
pub(crate) mod set;
mod sort;
mod tallies;
mod text;
