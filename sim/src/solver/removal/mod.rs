//! Short cuts for a [`Removal`](ludometer_rules::Removal) game, whose positions are the subsets
//! of the items at its start.

mod groups;
mod lost;
mod sets;

pub(super) use groups::random_play;
pub(crate) use lost::LostSets;
