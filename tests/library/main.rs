//! The crates, as a Rust program uses them.

#![cfg(test)]

mod faulty_titles;
mod flaws;
mod house_rules;
mod lanes;
#[path = "../../sim/tests/shared/mixes.rs"]
mod mixes;
mod own_title;
#[path = "../../sim/tests/shared/pig.rs"]
mod pig;
mod released_crate;
mod study;
#[path = "../support/mod.rs"]
mod support;
