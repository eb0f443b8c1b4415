//! Parts read with Polars, a row group at a time, so that memory does not depend on their size.

use std::io::Cursor;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::izip;
use ludometer_sim::store::{Folder, Part};
use ludometer_sim::study::Study;
use ludometer_sim::{End, Result};
use polars::io::parquet::metadata::FileMetadataRef;
use polars::prelude::{
    ChunkedArray, DataFrame, ParallelStrategy, ParquetReader, PolarsNumericType, PolarsResult,
    SerReader,
};

use super::polars_failed;

/// How a game ended, in one byte: 0 for a draw, a winner's number, or [`Finish::UNFINISHED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Finish(pub(super) u8);

impl Finish {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const UNFINISHED: Self = Self(ludometer_rules::Seat::LIMIT as u8 + 1);
    /// How many there are.
    pub(super) const KINDS: usize = Self::UNFINISHED.0 as usize + 1;

    /// Up to 16 finishes, which two sides' rotations never pass, as one number.
    pub(crate) fn packed(finishes: impl Iterator<Item = Self>) -> u64 {
        finishes.fold(0, |packed, finish| packed << 4 | u64::from(finish.0))
    }

    pub(crate) fn end(self) -> End {
        match self {
            Self::DRAW => End::Draw,
            Self::UNFINISHED => End::Unfinished,
            _ => End::Win,
        }
    }

    /// The winner's number, or 0.
    pub(crate) fn winner(self) -> u8 {
        if self == Self::UNFINISHED { 0 } else { self.0 }
    }

    /// The score of the seat at `index` among `seats`; `None` for an unfinished game.
    pub(crate) fn score(self, index: usize, seats: usize) -> Option<f64> {
        match self {
            Self::UNFINISHED => None,
            Self::DRAW => Some(1.0 / seats as f64),
            Self(winner) => Some(f64::from(usize::from(winner) == index + 1)),
        }
    }
}

/// The results of consecutive rows or games.
#[derive(Clone, Debug, Default)]
pub(crate) struct Results {
    pub(crate) finishes: Vec<Finish>,
    pub(crate) turns: Vec<u32>,
}

#[cfg(test)]
impl Results {
    /// The results of games that were never stored.
    pub(crate) fn of_rows(rows: &[ludometer_sim::Row]) -> Self {
        let finishes = rows.iter().map(|row| match row.end {
            End::Unfinished => Finish::UNFINISHED,
            End::Win | End::Draw => Finish(row.winner),
        });
        Self { finishes: finishes.collect(), turns: rows.iter().map(|row| row.turns).collect() }
    }
}

/// Consecutive games of one matchup, and their rows within a block.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) matchup: usize,
    pub(super) first_game: u64,
    pub(super) rows: Range<usize>,
}

/// One row group of a part.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) rows: Range<usize>,
    pub(super) runs: Vec<Run>,
}

/// A part whose checksum has been verified.
pub(super) struct Reader<'f> {
    study: &'f Study,
    bytes: Vec<u8>,
    metadata: FileMetadataRef,
    pub(super) blocks: Vec<Block>,
}

impl<'f> Reader<'f> {
    pub(super) fn open(study: &'f Study, part: &Part) -> Result<Self> {
        let bytes = part.read()?;
        let mut reader = ParquetReader::new(Cursor::new(&bytes));
        let metadata = reader.get_metadata().map_err(polars_failed)?.clone();

        // No span straddles two row groups.
        let (mut spans, mut blocks, mut start) = (part.spans.iter(), Vec::new(), 0);
        for size in metadata.row_groups.iter().map(|group| group.num_rows()) {
            let (mut runs, mut row) = (Vec::new(), 0);
            while row < size
                && let Some(span) = spans.next()
            {
                let end = size.min(row + span.size() as usize);
                runs.push(Run {
                    matchup: span.matchup,
                    first_game: span.games.start,
                    rows: row..end,
                });
                row = end;
            }
            blocks.push(Block { rows: start..start + size, runs });
            start += size;
        }
        Ok(Self { study, bytes, metadata, blocks })
    }

    pub(super) fn columns(&self, block: &Block, names: &[&str]) -> PolarsResult<DataFrame> {
        let mut reader = ParquetReader::new(Cursor::new(&self.bytes));
        reader.set_metadata(self.metadata.clone());
        reader
            .read_parallel(ParallelStrategy::None)
            .with_columns(Some(names.iter().map(|&name| name.to_owned()).collect()))
            .with_slice(Some((block.rows.start, block.rows.len())))
            .finish()
    }

    /// Reads the results of `block` into `results`, whose memory it reuses.
    pub(super) fn read(&self, block: &Block, results: &mut Results) -> Result<()> {
        self.try_read(block, results).map_err(polars_failed)
    }

    fn try_read(
        &self,
        block: &Block,
        Results { finishes, turns }: &mut Results,
    ) -> PolarsResult<()> {
        let frame = self.columns(block, &["winner", "turns"])?;
        refill(finishes, frame.column("winner")?.u8()?, |winner| {
            Finish(winner.min(Finish::UNFINISHED.0))
        });
        refill(turns, frame.column("turns")?.i32()?, |turns| turns as u32);

        // Strings are the dearest column to read, and only a game at the cap can be unfinished.
        let reaches_cap = |run: &Run| {
            let longest = turns[run.rows.clone()].iter().copied().fold(0, u32::max);
            longest >= self.study.matchups[run.matchup].max_turns
        };
        if block.runs.iter().any(reaches_cap) {
            let frame = self.columns(block, &["end"])?;
            let ends =
                frame.column("end")?.str()?.downcast_iter().flat_map(|chunk| chunk.values_iter());
            for (finish, end) in izip!(finishes, ends) {
                if end == End::Unfinished.word() {
                    *finish = Finish::UNFINISHED;
                }
            }
        }
        Ok(())
    }
}

fn refill<N: PolarsNumericType, T>(
    values: &mut Vec<T>,
    column: &ChunkedArray<N>,
    convert: impl Fn(N::Native) -> T,
) {
    values.clear();
    column.data_views().for_each(|chunk| values.extend(chunk.iter().map(|&value| convert(value))));
}

/// Folds every block that holds a wanted matchup into one `T` a thread.
pub(super) fn fold_blocks<T: Default + Send>(
    folder: &Folder,
    is_wanted: impl Fn(usize) -> bool + Sync,
    fold: impl Fn(&mut T, &Reader<'_>, &Block, &Results) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    // A broadcast, not a parallel iterator, whose waiting threads would steal and hold more parts.
    let folds = rayon::broadcast(|_| {
        let (mut folded, mut results) = (T::default(), Results::default());
        while let Some(part) = folder.parts().get(next.fetch_add(1, Ordering::Relaxed)) {
            if !part.spans.iter().any(|span| is_wanted(span.matchup)) {
                continue;
            }
            let reader = Reader::open(folder.study(), part)?;
            for block in
                reader.blocks.iter().filter(|b| b.runs.iter().any(|run| is_wanted(run.matchup)))
            {
                reader.read(block, &mut results)?;
                fold(&mut folded, &reader, block, &results)?;
            }
        }
        Ok(folded)
    });
    folds.into_iter().collect()
}
