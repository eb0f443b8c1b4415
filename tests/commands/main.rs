//! The commands, through the real binary.

#![cfg(test)]

mod amendments;
mod check;
mod compare;
mod docs;
mod edited_manifest;
mod everyday;
mod figures;
mod folder;
#[cfg(unix)]
mod interrupted;
mod ladder;
mod ladder_sides;
mod playing;
mod reference;
#[cfg(unix)]
mod replacing;
mod replay;
mod report;
mod solve;
#[path = "../support/mod.rs"]
mod support;
mod terminal;
mod tune;
mod tune_sides;
mod tune_targets;
