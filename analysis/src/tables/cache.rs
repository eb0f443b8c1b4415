//! Games' results by their numbers, from the blocks that were decoded last.

use std::collections::VecDeque;
use std::ops::Range;

use ludometer_sim::Result;
use ludometer_sim::store::Folder;

use super::polars_failed;
use super::reader::Reader;
use super::results::Results;

/// The decoded blocks that are kept, of about a megabyte each.
const BLOCKS_KEPT: usize = 48;

/// Consecutive games of one matchup, and the part and row at which they begin.
#[derive(Clone)]
pub(super) struct Location {
    pub(super) games: Range<u64>,
    part: usize,
    row: usize,
}

/// Where each matchup's games are, in their order.
pub(super) fn locations(folder: &Folder) -> Vec<Vec<Location>> {
    let mut locations = vec![Vec::new(); folder.study().matchups.len()];
    for (part, spans) in folder.parts().iter().map(|part| &part.spans).enumerate() {
        let mut row = 0;
        for span in spans {
            locations[span.matchup].push(Location { games: span.games.clone(), part, row });
            row += span.size() as usize;
        }
    }
    locations.iter_mut().for_each(|own| own.sort_unstable_by_key(|it| it.games.start));
    locations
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

    /// Gives those of `games` that are stored at a matchup's `locations`.
    pub(super) fn fetch(
        &mut self,
        locations: &[Location],
        games: Range<u64>,
        into: &mut Results,
    ) -> Result<()> {
        into.clear();
        let first = locations.partition_point(|it| it.games.end <= games.start);
        let overlapping = locations[first..].iter().take_while(|it| it.games.start < games.end);
        for Location { games: stored, part, row } in overlapping {
            let (_, rows, results) = self.block(*part, *row)?;
            let row_of = |game: u64| row - rows.start + (game - stored.start) as usize;
            let wanted = row_of(games.start.max(stored.start))..row_of(games.end.min(stored.end));
            into.extend(results, wanted);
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
            _ => Reader::open(self.folder, &self.folder.parts()[part])?,
        };
        let block = &reader.blocks[reader.blocks.partition_point(|block| block.rows.end <= row)];
        let (rows, mut results) =
            (block.rows.clone(), reader.results(block).map_err(polars_failed)?);
        results.points = reader.points(block).map_err(polars_failed)?.unwrap_or_default();
        self.reader = Some((part, reader));
        Ok((part, rows, results))
    }
}
