//! An edge of a graph, with all that a lane needs to know of the node that it leads to.

use ludometer_rules::{Ending, Turn};

/// From the low end: whether it ends a turn, and the node's stream, its bound and its first edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Link(u32);

const STREAM_SHIFT: u32 = 1;
const BOUND_SHIFT: u32 = 5;
const FIRST_SHIFT: u32 = 12;

impl Link {
    pub(super) const MAX_EDGES: usize = 1 << (u32::BITS - FIRST_SHIFT);
    pub(super) const MAX_BOUND: u32 = (1 << (FIRST_SHIFT - BOUND_SHIFT)) - 1;
    /// The stream of a node at which the game is over. Real ones are below it.
    pub(super) const NO_STREAM: u32 = (1 << (BOUND_SHIFT - STREAM_SHIFT)) - 1;
    /// The bound of a node that takes its one edge without a draw.
    pub(super) const FORCED: u32 = 0;
    /// The bound of a node that takes its first edge with the chance of the bot's noise, and
    /// otherwise its second.
    pub(super) const NOISE: u32 = 1;

    /// To a node that draws a number below `bound` from `stream`, and takes that edge from its `first`.
    pub(super) fn to_draw(stream: u32, bound: u32, first: usize) -> Self {
        Self(stream << STREAM_SHIFT | bound << BOUND_SHIFT | (first as u32) << FIRST_SHIFT)
    }

    pub(super) fn to_end(ending: Ending) -> Self {
        Self::to_draw(Self::NO_STREAM, Self::FORCED, ending.index())
    }

    /// The same link, as a step that does this to its `turn`.
    pub(super) fn by(self, turn: Turn) -> Self {
        Self(self.0 | u32::from(turn == Turn::Ends))
    }

    /// The same link, once its node's edges begin at `first`.
    pub(super) fn moved_to(self, first: usize) -> Self {
        Self(self.0 & ((1 << FIRST_SHIFT) - 1) | (first as u32) << FIRST_SHIFT)
    }

    /// How many edges its node has.
    pub(super) fn edges(self) -> usize {
        match self.bound() {
            Self::FORCED => 1,
            Self::NOISE => 2,
            bound => bound as usize,
        }
    }

    /// 1 if it ends a turn, and otherwise 0.
    #[inline(always)]
    pub(super) fn turns(self) -> u32 {
        self.0 & 1
    }

    #[inline(always)]
    pub(super) fn waits_for(self, stream: u32) -> bool {
        self.0 & Self::NO_STREAM << STREAM_SHIFT == stream << STREAM_SHIFT
    }

    #[inline(always)]
    pub(super) fn is_end(self) -> bool {
        self.waits_for(Self::NO_STREAM)
    }

    #[inline(always)]
    pub(super) fn bound(self) -> u32 {
        self.0 >> BOUND_SHIFT & Self::MAX_BOUND
    }

    #[inline(always)]
    pub(super) fn first(self) -> u32 {
        self.0 >> FIRST_SHIFT
    }

    /// How a game stands that stops with it.
    #[inline(always)]
    pub(super) fn ending(self) -> Ending {
        if self.is_end() { Ending::from_index(self.first() as usize) } else { Ending::UNFINISHED }
    }
}
