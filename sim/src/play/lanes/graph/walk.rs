//! Playing a block of games over a graph.
//!
//! A pass draws on one stream, for every lane that waits for that one. So seats may come in any
//! order, and no lane has to look its stream up.

use std::hint::select_unpredictable as select;
use std::mem::take;
use std::ops::Range;

use ludometer_rules::{Cpu, ones};

use super::build::Graph;
use super::counters::Counters;
use super::draft::Source;
use super::link::Link;
use crate::play::lanes::{Aligned, BLOCK, Lanes, Terms};
use crate::play::playout::MAX_TURN_STEPS;
use crate::play::streams::{Stream, Streams};
use crate::{Row, Tallies};

/// Lanes are played in groups of this many. The first two are the sample that guides the passes.
const GROUP: usize = 32;
/// Short games are left in their lanes for this many passes, since they may all be over by then.
const PATIENCE: u32 = 12;

impl Lanes for Graph {
    /// With narrower vectors, it depends on how quick the title's own steps are.
    fn pays_on(&self, cpu: Cpu) -> Option<bool> {
        cpu.has_avx512().then_some(true)
    }

    fn play(
        &self,
        games: Range<u64>,
        terms: Terms,
        rows: &mut Vec<Row>,
        mut tallies: Option<&mut Tallies>,
        cpu: Cpu,
    ) {
        let counters = match (&tallies, &self.effects) {
            (None, _) => None,
            (Some(_), Some(effects)) => Some(Counters::new(effects)),
            (Some(_), None) => return,
        };
        let mut walk = Walk::new(self, terms, counters);
        cpu.run_wide(
            #[inline(always)]
            |_| {
                for first in games.clone().step_by(BLOCK) {
                    let count = (games.end - first).min(BLOCK as u64) as usize;
                    if !walk.play_block(first, count) {
                        break;
                    }
                    walk.add_rows(count, rows);
                    if let (Some(counters), Some(tallies)) = (&walk.counters, &mut tallies) {
                        counters.add_to(tallies, first, count);
                    }
                }
            },
        );
    }
}

type Column<T> = Aligned<[T; BLOCK]>;

struct Walk<'g> {
    graph: &'g Graph,
    seeds: Streams,
    /// The turns that a game may have after the start.
    cap: u32,
    /// The lanes that are in use. Some of their games may be over.
    busy: usize,
    /// Whether each game of the block is still in the lane of its own number.
    is_in_order: bool,
    /// The passes that can be made before any lane could go beyond the cap.
    headroom: u32,
    /// For each lane: its game's place in the block, its latest edge, that edge's link, the turns
    /// that came before it, and the state of each stream.
    games: Column<u16>,
    edges: Column<u32>,
    links: Column<Link>,
    turns: Column<u32>,
    streams: Vec<Column<u64>>,
    /// For each game: its opening, the link with which it stopped, and the turns before that.
    openings: Column<u32>,
    last_links: Column<Link>,
    last_turns: Column<u32>,
    counters: Option<Counters<'g>>,
}

impl<'g> Walk<'g> {
    fn new(graph: &'g Graph, terms: Terms, counters: Option<Counters<'g>>) -> Self {
        Self {
            graph,
            seeds: Streams::new(terms.seed),
            cap: terms.max_turns - graph.start_turns,
            counters,
            busy: 0,
            is_in_order: true,
            headroom: 0,
            games: Aligned([0; _]),
            edges: Aligned([0; _]),
            links: Aligned([Link::default(); _]),
            turns: Aligned([0; _]),
            streams: vec![Aligned([0; _]); graph.sources.len()],
            openings: Aligned([0; _]),
            last_links: Aligned([Link::default(); _]),
            last_turns: Aligned([0; _]),
        }
    }

    /// Plays `count` games from number `first` on. Gives up at a draw that might have to be made
    /// again, and where a turn might be endless.
    #[inline(always)]
    fn play_block(&mut self, first: u64, count: usize) -> bool {
        self.start(first, count);
        let opening_pass =
            u32::from(self.graph.edges[Graph::TO_THE_START as usize].bound() == Link::NOISE);
        let (mut stream, mut wasted) = (0, 0);
        for pass in 0..MAX_TURN_STEPS {
            let is_sure = match self.graph.sources[stream].noise {
                0 => self.pass::<false>(stream),
                _ => self.pass::<true>(stream),
            };
            if !is_sure {
                break;
            }
            self.headroom -= 1;
            if pass == opening_pass && !self.graph.openings.is_empty() {
                for (opening, &edge) in self.openings.0.iter_mut().zip(&self.edges.0[..count]) {
                    *opening = self.graph.openings[edge as usize];
                }
            }
            let (ended, sample) = (self.sample(Link::is_end) as usize, self.sample_size());
            wasted += ended;
            let is_worth_it = pass >= PATIENCE && self.busy > GROUP && wasted >= sample / 2;
            if ended == sample || self.headroom == 0 || is_worth_it {
                wasted = 0;
                self.close_up();
                if self.busy == 0 {
                    return true;
                }
            }
            stream = self.most_wanted_stream();
        }
        false
    }

    #[inline(always)]
    fn start(&mut self, first: u64, count: usize) {
        for (column, &Source { seat, is_dice, .. }) in
            self.streams.iter_mut().zip(&self.graph.sources)
        {
            let seeds = if is_dice { &self.seeds.dice } else { &self.seeds.bots };
            for (lane, state) in column.0[..count].iter_mut().enumerate() {
                *state = seeds.at_start(seat, first.wrapping_add(lane as u64)).state();
            }
        }
        for (place, game) in (0..).zip(&mut self.games.0) {
            *game = place;
        }
        self.edges.0.fill(Graph::TO_THE_START);
        self.links.0.fill(self.graph.edges[Graph::TO_THE_START as usize]);
        self.turns.0.fill(0);
        (self.headroom, self.is_in_order) = (self.cap, true);
        self.counters.iter_mut().for_each(|it| it.start(count.next_multiple_of(GROUP)));
        self.use_lanes(count);
    }

    /// Leaves only the first `count` lanes busy. The rest of their group is given a game that is over.
    #[inline(always)]
    fn use_lanes(&mut self, count: usize) {
        let idle = count..count.next_multiple_of(GROUP);
        self.edges.0[idle.clone()].fill(Graph::TO_A_DRAW);
        self.links.0[idle].fill(self.graph.edges[Graph::TO_A_DRAW as usize]);
        self.busy = count;
    }

    /// Moves each lane that waits for `stream` along an edge. Says whether every draw is sure.
    #[inline(always)]
    fn pass<const HAS_NOISE: bool>(&mut self, stream: usize) -> bool {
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

    #[inline(always)]
    fn sample_size(&self) -> usize {
        self.busy.next_multiple_of(GROUP).min(2 * GROUP)
    }

    /// How many lanes of the sample have a link that `counts`.
    #[inline(always)]
    fn sample(&self, counts: impl Fn(Link) -> bool) -> u32 {
        let mut count = 0;
        for &link in &self.links.0[..self.sample_size()] {
            count += u32::from(counts(link));
        }
        count
    }

    #[inline(always)]
    fn most_wanted_stream(&self) -> usize {
        let mut most = 0;
        for stream in 0..self.streams.len() as u32 {
            most = most.max(self.sample(|link| link.waits_for(stream)) << 8 | stream);
        }
        usize::from(most as u8)
    }

    /// Notes the games that have stopped, and fills their lanes with the last of the others.
    #[inline(always)]
    fn close_up(&mut self) {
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
        self.streams.iter_mut().for_each(|states| refill(states, refills));
        self.headroom = self.cap - longest;
        self.use_lanes(busy);
    }

    #[inline(always)]
    fn add_rows(&self, count: usize, rows: &mut Vec<Row>) {
        let start_turns = self.graph.start_turns;
        let games = self.last_links.0[..count].iter().zip(&self.last_turns.0).zip(&self.openings.0);
        rows.extend(games.map(|((&link, &turns), &opening)| {
            Row::new(link.outcome(), start_turns + turns + link.turns(), opening)
        }));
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
