//! One step of the games in the lanes.
//!
//! A pass draws on one stream, for every lane that waits for that one. So seats may come in any
//! order, and no lane has to look its stream up.

use std::hint::select_unpredictable as select;

use super::{GROUP, Walk};
use crate::play::lanes::graph::link::Link;
use crate::play::streams::Stream;

impl Walk<'_> {
    /// Moves each lane that waits for `stream` along an edge. Says whether every draw is sure.
    #[inline(always)]
    pub(super) fn pass<const HAS_NOISE: bool>(&mut self, stream: usize) -> bool {
        let (noise, groups) = (self.graph.sources[stream].noise, self.busy.div_ceil(GROUP));
        let (links, edges) = (self.links.0.as_chunks_mut().0, self.edges.0.as_chunks_mut().0);
        let states = self.streams[stream].0.as_chunks_mut().0;
        let turns = self.turns.0.as_chunks_mut().0;
        let mut is_sure = true;
        // Vector and scalar units work side by side, on groups that do not wait for each other.
        for group in 0..=groups {
            if group < groups {
                let (states, turns) = (&mut states[group], &mut turns[group]);
                is_sure &= draw::<HAS_NOISE>(
                    stream as u32,
                    noise,
                    &links[group],
                    states,
                    turns,
                    &mut edges[group],
                );
            }
            if let Some(group) = group.checked_sub(1) {
                if let Some(counters) = &mut self.counters {
                    let games = &self.games.0.as_chunks().0[group];
                    counters.count(stream as u32, &links[group], &edges[group], games);
                }
                follow(&self.graph.edges, &edges[group], &mut links[group]);
            }
        }
        is_sure
    }
}

/// Picks the next edge of each lane that waits for `stream`. Says whether every draw is sure.
#[inline(always)]
fn draw<const HAS_NOISE: bool>(
    stream: u32,
    noise: u32,
    links: &[Link; GROUP],
    states: &mut [u64; GROUP],
    turns: &mut [u32; GROUP],
    edges: &mut [u32; GROUP],
) -> bool {
    let mut is_unsure = false;
    for lane in 0..GROUP {
        let (link, mut state) = (links[lane], Stream::from_state(states[lane]));
        let (moves, bound, bits) = (link.waits_for(stream), link.bound(), state.bits());
        let (mut index, might_redraw) = Stream::first_try(bits, bound);
        if HAS_NOISE {
            index |= u32::from((bound == Link::NOISE) & (bits >= noise));
        }
        is_unsure |= moves & might_redraw;
        states[lane] = select(moves & (bound != Link::FORCED), state.state(), states[lane]);
        turns[lane] += select(moves, link.turns(), 0);
        edges[lane] = select(moves, link.first() + index, edges[lane]);
    }
    !is_unsure
}

/// Plain loads, which are as quick as a vector's gather on some processors and far quicker on others.
#[inline(always)]
fn follow(table: &[Link], edges: &[u32; GROUP], links: &mut [Link; GROUP]) {
    for (link, &edge) in links.iter_mut().zip(edges) {
        *link = table[edge as usize];
    }
}
