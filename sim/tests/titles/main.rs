//! Rust titles: the built-in ones, and what the runner makes of any other.

#![cfg(test)]

mod another_build;
mod conformance;
mod endings;
#[path = "../shared/mixes.rs"]
mod mixes;
