//! The tallies of a block of games, as they are played over a graph.

use std::hint::select_unpredictable as select;

use super::effects::{Effects, WIDTH};
use super::link::Link;
use crate::Tallies;

pub(super) struct Counters<'g> {
    effects: &'g Effects,
    /// How often each effect has come.
    times: Vec<u32>,
    /// Each game's rows of counters, one game after another.
    rows: Vec<[i32; WIDTH]>,
}

impl<'g> Counters<'g> {
    pub(super) fn new(effects: &'g Effects) -> Self {
        Self { effects, times: vec![0; effects.len()], rows: Vec::new() }
    }

    /// Readies it for so many `games`.
    pub(super) fn start(&mut self, games: usize) {
        self.times.fill(0);
        self.rows.clear();
        self.rows.resize(games * self.effects.amounts.len(), [0; WIDTH]);
    }

    /// Counts the `edges` that some lanes have picked: those whose `links` waited for `stream`.
    #[inline(always)]
    pub(super) fn count<const LANES: usize>(
        &mut self,
        stream: u32,
        links: &[Link; LANES],
        edges: &[u32; LANES],
        games: &[u16; LANES],
    ) {
        let Effects { of_edge, amounts, .. } = self.effects;
        let mut effects = [0; LANES];
        for lane in 0..LANES {
            effects[lane] = select(links[lane].waits_for(stream), of_edge[edges[lane] as usize], 0);
        }
        // Several are copied at a time, so that their loads all come before their stores.
        let times = &mut self.times[..];
        for &effects in effects.as_chunks::<4>().0 {
            effects.into_iter().for_each(|effect| times[usize::from(effect)] += 1);
        }
        let (rows, stride) = (&mut self.rows[..], amounts.len());
        for (row, amounts) in amounts.iter().map(Vec::as_slice).enumerate() {
            for (&effects, &games) in
                effects.as_chunks::<4>().0.iter().zip(games.as_chunks::<4>().0)
            {
                for (effect, game) in effects.into_iter().zip(games) {
                    let (sums, amounts) =
                        (&mut rows[usize::from(game) * stride + row], amounts[usize::from(effect)]);
                    *sums = std::array::from_fn(|counter| sums[counter] + amounts[counter]);
                }
            }
        }
    }

    /// Adds all that the first `count` games have counted. The first is number `first`.
    pub(super) fn add_to(&self, tallies: &mut Tallies, first: u64, count: usize) {
        self.effects.add_places(&self.times, tallies);
        let stride = self.effects.amounts.len();
        for place in 0..count {
            let counters = self.rows[place * stride..][..stride].as_flattened();
            self.effects.add_game(first + place as u64, counters, tallies);
        }
    }
}
