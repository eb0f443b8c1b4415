//! Many games at once, a game to each lane of a vector. They are the very games of the playing loop.
//!
//! A small game is played over its [`Graph`], which is built from its `Game`. A large one needs a
//! `Kernel` from its title.

mod graph;
mod kernel;

use std::ops::Range;

use ludometer_rules::Cpu;

pub(crate) use self::graph::{Graph, Policy};
pub(crate) use self::kernel::kernel_of;
use crate::{Rows, Tallies};

/// The games that are played over a graph together. Their arrays all stay in the nearest cache.
pub(crate) const BLOCK: usize = 1024;

/// What, beside the rules and the bots, makes each game the one that it is.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) seed: u64,
    pub(crate) max_turns: u32,
}

/// What is to be made of some games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Their rows.
    Rows,
    /// Their rows and their tallies.
    Tallies,
}

/// Keeps each vector of an array within one line of the cache.
#[repr(align(64))]
#[derive(Clone, Copy)]
struct Aligned<T>(T);

/// A way to play many games of one matchup at once.
pub(crate) trait Lanes: Send + Sync {
    /// Whether it is faster than the playing loop with these instructions, if that is known.
    fn pays_on(&self, cpu: Cpu) -> Option<bool>;

    /// Whether it can make what is `wanted` of the games. It must be asked for nothing else.
    fn gives(&self, wanted: Wanted) -> bool;

    /// Plays `games`, and adds their rows and any `tallies`, whose places it leaves unnamed. It stops
    /// early if the next [`BLOCK`] needs the playing loop.
    fn play(
        &self,
        games: Range<u64>,
        terms: Terms,
        rows: &mut Rows,
        tallies: Option<&mut Tallies>,
        cpu: Cpu,
    );
}
