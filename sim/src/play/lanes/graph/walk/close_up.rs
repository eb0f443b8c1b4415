//! Keeping the games that go on in the first lanes, so that no pass is spent on the others.

use std::hint::select_unpredictable as select;
use std::mem::take;
use std::ops::Range;

use ludometer_rules::ones;

use super::{Column, GROUP, Walk};
use crate::play::lanes::graph::build::Graph;
use crate::play::lanes::{Aligned, BLOCK};

impl Walk<'_> {
    /// Notes the games that have stopped, and fills their lanes with the last of the others.
    #[inline(always)]
    pub(super) fn close_up(&mut self) {
        let (mut stopped, mut longest) = ([0_u32; BLOCK / GROUP], 0);
        let (links, turns) =
            (self.links.0.as_chunks::<GROUP>().0, self.turns.0.as_chunks::<GROUP>().0);
        let groups = self.busy.div_ceil(GROUP);
        for ((stopped, links), turns) in stopped[..groups].iter_mut().zip(links).zip(turns) {
            for place in 0..GROUP {
                let turns = turns[place] + links[place].turns();
                let has_stopped = links[place].is_end() | (turns >= self.cap);
                *stopped |= u32::from(has_stopped) << place;
                longest = longest.max(select(has_stopped, 0, turns));
            }
        }
        if take(&mut self.is_in_order) {
            self.last_links.0.copy_from_slice(&self.links.0);
            self.last_turns.0.copy_from_slice(&self.turns.0);
        } else {
            lanes_among(&stopped, 0..self.busy, |lane| {
                let game = usize::from(self.games.0[lane]) % BLOCK;
                (self.last_links.0[game], self.last_turns.0[game]) =
                    (self.links.0[lane], self.turns.0[lane]);
            });
        }
        let busy = stopped[..groups].iter().map(|it| it.count_zeros() as usize).sum();
        let (mut refills, mut gaps, mut count) = ([[0_u16; 2]; BLOCK / 2], 0, 0);
        lanes_among(&stopped, 0..busy, |lane| {
            refills[gaps % refills.len()][0] = lane as u16;
            gaps += 1;
        });
        lanes_among(&stopped.map(|it| !it), busy..self.busy, |lane| {
            refills[count % refills.len()][1] = lane as u16;
            count += 1;
        });
        let refills = &refills[..count];
        refill(&mut self.games, refills);
        refill(&mut self.edges, refills);
        refill(&mut self.links, refills);
        refill(&mut self.turns, refills);
        self.streams.iter_mut().flatten().for_each(|halves| refill(halves, refills));
        self.headroom = self.cap - longest;
        self.use_lanes(busy);
    }

    /// Leaves only the first `count` lanes busy. The rest of their group is given a game that is over.
    #[inline(always)]
    pub(super) fn use_lanes(&mut self, count: usize) {
        let idle = count..count.next_multiple_of(GROUP);
        self.edges.0[idle.clone()].fill(Graph::TO_AN_END);
        self.links.0[idle].fill(self.graph.edges[Graph::TO_AN_END as usize]);
        self.busy = count;
    }
}

/// Visits each of `lanes` that is in `set`, which has a word for each group.
#[inline(always)]
fn lanes_among(set: &[u32; BLOCK / GROUP], lanes: Range<usize>, mut visit: impl FnMut(usize)) {
    let groups = lanes.start / GROUP..lanes.end.div_ceil(GROUP);
    for (group, &word) in groups.clone().zip(&set[groups]) {
        let first = group * GROUP;
        let below = |lane: usize| (1_u64 << lane.saturating_sub(first).min(GROUP)) - 1;
        for place in ones(u64::from(word) & below(lanes.end) & !below(lanes.start)) {
            visit((first + place as usize) % BLOCK);
        }
    }
}

/// Gives the first lane of each pair the value of the second, in order.
#[inline(always)]
fn refill<T: Copy>(Aligned(column): &mut Column<T>, refills: &[[u16; 2]]) {
    for &[to, from] in refills {
        column[usize::from(to) % BLOCK] = column[usize::from(from) % BLOCK];
    }
}
