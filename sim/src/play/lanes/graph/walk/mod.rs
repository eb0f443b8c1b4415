//! Playing a block of games over a graph.
//!
//! A `pass` moves games on by a step. Now and then `close_up` clears away those that have stopped.

mod close_up;
mod pass;

use std::ops::Range;

use ludometer_rules::Cpu;

use super::build::Graph;
use super::counters::Counters;
use super::draft::Source;
use super::link::Link;
use crate::play::lanes::{Aligned, BLOCK, Lanes, Terms, Wanted};
use crate::play::playout::MAX_TURN_STEPS;
use crate::play::streams::Streams;
use crate::{Row, Rows, Tallies};

/// Lanes are played in groups of this many. The first two are the sample that guides the passes.
const GROUP: usize = 32;
/// Short games are left in their lanes for this many passes, since they may all be over by then.
const PATIENCE: u32 = 12;

impl Lanes for Graph {
    /// With narrower vectors, it depends on how quick the title's own steps are.
    fn pays_on(&self, cpu: Cpu) -> Option<bool> {
        cpu.has_avx512().then_some(true)
    }

    fn gives(&self, wanted: Wanted) -> bool {
        wanted == Wanted::Rows || self.effects.is_some()
    }

    fn play(
        &self,
        games: Range<u64>,
        terms: Terms,
        rows: &mut Rows,
        mut tallies: Option<&mut Tallies>,
        cpu: Cpu,
    ) {
        let counters = self.effects.as_ref().filter(|_| tallies.is_some()).map(Counters::new);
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
    /// that came before it, and the halves of each stream's state.
    games: Column<u16>,
    edges: Column<u32>,
    links: Column<Link>,
    turns: Column<u32>,
    streams: Vec<[Column<u32>; 2]>,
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
            streams: vec![[Aligned([0; _]); 2]; graph.sources.len()],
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
        for ([lows, highs], &Source { seat, is_dice, .. }) in
            self.streams.iter_mut().zip(&self.graph.sources)
        {
            let seeds = if is_dice { &self.seeds.dice } else { &self.seeds.bots };
            for (lane, (low, high)) in lows.0[..count].iter_mut().zip(&mut highs.0).enumerate() {
                let state = seeds.at_start(seat, first.wrapping_add(lane as u64)).state();
                (*low, *high) = (state as u32, (state >> 32) as u32);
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

    #[inline(always)]
    fn add_rows(&self, count: usize, rows: &mut Rows) {
        let Graph { start_turns, has_rounds, .. } = *self.graph;
        let games = self.last_links.0[..count].iter().zip(&self.last_turns.0).zip(&self.openings.0);
        rows.extend(games.map(|((&link, &turns), &opening)| Row {
            has_rounds,
            ..Row::new(link.ending(), start_turns + turns + link.turns(), opening)
        }));
    }
}
