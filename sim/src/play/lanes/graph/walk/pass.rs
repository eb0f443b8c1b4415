//! One step of the games in the lanes.
//!
//! A pass draws on one stream, for every lane that waits for that one. So seats may come in any
//! order, and no lane has to look its stream up.

use std::hint::black_box;

use super::{GROUP, Walk};
use crate::play::lanes::graph::link::Link;
use crate::play::streams::Stream;

impl Walk<'_> {
    /// Moves each lane that waits for `stream` along an edge. Says whether every draw is sure.
    #[inline(always)]
    pub(super) fn pass<const HAS_NOISE: bool>(&mut self, stream: usize) -> bool {
        let (noise, groups) = (self.graph.sources[stream].noise, self.busy.div_ceil(GROUP));
        let (links, edges) = (self.links.0.as_chunks_mut().0, self.edges.0.as_chunks_mut().0);
        let [lows, highs] = self.streams[stream].each_mut().map(|it| it.0.as_chunks_mut().0);
        let turns = self.turns.0.as_chunks_mut().0;
        // The compiler would make masked stores of masks that it can see through, and on some
        // processors those take as long as all the rest.
        let draw = Draw { stream: stream as u32, noise, ones: black_box(u32::MAX) };
        let mut is_sure = true;
        // Vector and scalar units work side by side, on groups that do not wait for each other.
        for group in 0..=groups {
            if group < groups {
                let (states, turns) = ([&mut lows[group], &mut highs[group]], &mut turns[group]);
                is_sure &= draw.make::<HAS_NOISE>(&links[group], states, turns, &mut edges[group]);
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

/// A draw on one stream.
#[derive(Clone, Copy)]
struct Draw {
    stream: u32,
    noise: u32,
    /// `u32::MAX`, hidden from the optimiser.
    ones: u32,
}

impl Draw {
    /// Picks the next edge of each lane that waits for its stream. Says whether every draw is sure.
    #[inline(always)]
    fn make<const HAS_NOISE: bool>(
        self,
        links: &[Link; GROUP],
        [lows, highs]: [&mut [u32; GROUP]; 2],
        turns: &mut [u32; GROUP],
        edges: &mut [u32; GROUP],
    ) -> bool {
        let mut unsure = 0;
        for lane in 0..GROUP {
            let (link, (bits, [low, high])) =
                (links[lane], Stream::bits_by_halves([lows[lane], highs[lane]]));
            let (moves, bound) = (link.waits_for(self.stream), link.bound());
            let (mut index, might_redraw) = Stream::first_try(bits, bound);
            if HAS_NOISE {
                index |= u32::from((bound == Link::NOISE) & (bits >= self.noise));
            }
            unsure |= u32::from(moves & might_redraw);
            let draws = moves & (bound != Link::FORCED);
            self.set_if(draws, &mut lows[lane], low);
            self.set_if(draws, &mut highs[lane], high);
            self.set_if(moves, &mut edges[lane], link.first() + index);
            turns[lane] += link.turns() & u32::from(moves);
        }
        unsure == 0
    }

    #[inline(always)]
    fn set_if(self, is_so: bool, word: &mut u32, value: u32) {
        *word ^= (*word ^ value) & u32::from(is_so).wrapping_neg() & self.ones;
    }
}

/// Plain loads, which are as quick as a vector's gather on some processors and far quicker on others.
#[inline(always)]
fn follow(table: &[Link], edges: &[u32; GROUP], links: &mut [Link; GROUP]) {
    for (link, &edge) in links.iter_mut().zip(edges) {
        *link = table[edge as usize];
    }
}
