//! The same game numbers of several matchups, side by side and in bounded memory.

use std::collections::VecDeque;
use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;

use super::reader::{Reader, Results};

/// The most rows that a window holds over all its matchups.
const WINDOW_ROWS: u64 = 1 << 22;
/// The decoded blocks that are kept, of about a megabyte each.
const BLOCKS_KEPT: usize = 48;

/// Consecutive games of one matchup, and the part and row at which they begin.
#[derive(Clone)]
pub(super) struct Place {
    games: Range<u64>,
    part: usize,
    row: usize,
}

/// For each of `sets` of matchups in turn, shows `visit` the games that all of the set have stored.
///
/// Each call gives the set's place, and for each of its matchups the results of the same game
/// numbers. Calls come in order of those numbers, so sums do not depend on how the parts were cut.
pub(crate) fn for_each_window(
    folder: &Folder,
    sets: &[Vec<usize>],
    mut visit: impl FnMut(usize, &[Results]),
) -> Result<()> {
    let places = places(folder);
    let mut cache = Cache::new(folder);
    for (place, set) in sets.iter().enumerate() {
        let stored = set.iter().map(|&matchup| stored(&places[matchup]));
        let size = (WINDOW_ROWS / set.len().max(1) as u64).max(1);
        let mut window = vec![Results::default(); set.len()];
        for shared in stored.reduce(|a, b| intersection(&a, &b)).unwrap_or_default() {
            for start in shared.clone().step_by(size as usize) {
                for (results, &matchup) in window.iter_mut().zip(set) {
                    cache.fetch(&places[matchup], start..shared.end.min(start + size), results)?;
                }
                visit(place, &window);
            }
        }
    }
    Ok(())
}

/// Where each matchup's games are, in their order.
pub(super) fn places(folder: &Folder) -> Vec<Vec<Place>> {
    let mut places = vec![Vec::new(); folder.study().matchups.len()];
    for (part, spans) in folder.parts().iter().map(|part| &part.spans).enumerate() {
        let mut row = 0;
        for span in spans {
            places[span.matchup].push(Place { games: span.games.clone(), part, row });
            row += span.size() as usize;
        }
    }
    places.iter_mut().for_each(|places| places.sort_unstable_by_key(|place| place.games.start));
    places
}

fn stored(places: &[Place]) -> Vec<Range<u64>> {
    let ranges = places.iter().map(|place| place.games.clone());
    ranges
        .coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) })
        .collect()
}

fn intersection(a: &[Range<u64>], b: &[Range<u64>]) -> Vec<Range<u64>> {
    let overlaps =
        a.iter().cartesian_product(b).map(|(a, b)| a.start.max(b.start)..a.end.min(b.end));
    overlaps.filter(|overlap| !overlap.is_empty()).collect()
}

/// A decoded block: its part, its rows there, and their results.
type Decoded = (usize, Range<usize>, Results);

pub(super) struct Cache<'f> {
    folder: &'f Folder,
    reader: Option<(usize, Reader<'f>)>,
    /// The most recently used come first.
    blocks: VecDeque<Decoded>,
}

impl<'f> Cache<'f> {
    pub(super) fn new(folder: &'f Folder) -> Self {
        Self { folder, reader: None, blocks: VecDeque::new() }
    }

    /// Gives those of `games` that are stored at a matchup's `places`.
    pub(super) fn fetch(
        &mut self,
        places: &[Place],
        games: Range<u64>,
        into: &mut Results,
    ) -> Result<()> {
        into.finishes.clear();
        into.turns.clear();
        let first = places.partition_point(|place| place.games.end <= games.start);
        for place in places[first..].iter().take_while(|place| place.games.start < games.end) {
            let (_, rows, results) = self.block(place.part, place.row)?;
            let row_of = |game: u64| place.row - rows.start + (game - place.games.start) as usize;
            let wanted =
                row_of(games.start.max(place.games.start))..row_of(games.end.min(place.games.end));
            into.finishes.extend_from_slice(&results.finishes[wanted.clone()]);
            into.turns.extend_from_slice(&results.turns[wanted]);
        }
        Ok(())
    }

    /// The block of `part` that holds `row`.
    fn block(&mut self, part: usize, row: usize) -> Result<&Decoded> {
        let kept = self.blocks.iter().position(|(p, rows, _)| *p == part && rows.contains(&row));
        let block = match kept.and_then(|kept| self.blocks.remove(kept)) {
            Some(block) => block,
            None => self.decode(part, row)?,
        };
        self.blocks.truncate(BLOCKS_KEPT - 1);
        Ok(self.blocks.push_front_mut(block))
    }

    fn decode(&mut self, part: usize, row: usize) -> Result<Decoded> {
        let reader = match self.reader.take() {
            Some((open, reader)) if open == part => reader,
            _ => Reader::open(self.folder.study(), &self.folder.parts()[part])?,
        };
        let block = &reader.blocks[reader.blocks.partition_point(|block| block.rows.end <= row)];
        let (rows, mut results) = (block.rows.clone(), Results::default());
        reader.read(block, &mut results)?;
        self.reader = Some((part, reader));
        Ok((part, rows, results))
    }
}
