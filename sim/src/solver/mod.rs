//! Exact answers: what perfect players make of a game, and what random ones do.
//!
//! Any game can be explored into a graph and solved there. A game's theory and its
//! [`Facts`](ludometer_rules::Facts) open quicker ways, which are taken wherever they apply.

mod answer;
mod budget;
mod deadlines;
mod explore;
mod flow;
mod grade;
mod graph;
mod leads;
mod outcomes;
mod policy;
mod random;
mod removal;
mod single;
mod solve;
mod subject;
#[cfg(test)]
mod tests;

pub use answer::{Length, Omission, PerfectPlay, RandomPlay, Solution, Value};
pub(crate) use budget::{Budget, Excess};
pub use budget::{Limits, Progress};
pub(crate) use deadlines::Deadlines;
pub(crate) use explore::{explore, fewest_states, mean_points};
pub(crate) use grade::{Games, Played};
pub use grade::{Grade, Graded};
pub(crate) use graph::Graph;
pub(crate) use policy::Policy;
pub(crate) use removal::LostSets;
pub(crate) use solve::{Solver, grade_if_solvable, perfect_policy};
pub(crate) use subject::{HIDDEN, Hints, Outline, Subject, Unlimited};
