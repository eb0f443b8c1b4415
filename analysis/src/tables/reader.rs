//! The parts of the `games` table, as blocks of results.

use std::ops::Range;

use itertools::izip;
use ludometer_sim::store::{Folder, Part};
use ludometer_sim::study::Study;
use ludometer_sim::{End, Result};
use polars::prelude::{ChunkedArray, DataFrame, PolarsNumericType, PolarsResult};

use super::parts::{Parquet, fold_parts};
use super::polars_failed;
use super::results::{Finish, Results};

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
    parquet: Parquet,
    pub(super) blocks: Vec<Block>,
}

impl<'f> Reader<'f> {
    pub(super) fn open(study: &'f Study, part: &Part) -> Result<Self> {
        let parquet = Parquet::new(part.read()?).map_err(polars_failed)?;
        // No span straddles two row groups.
        let (mut spans, mut blocks) = (part.spans.iter(), Vec::new());
        for rows in parquet.row_groups() {
            let (mut runs, mut row) = (Vec::new(), 0);
            while row < rows.len()
                && let Some(span) = spans.next()
            {
                let end = rows.len().min(row + span.size() as usize);
                runs.push(Run {
                    matchup: span.matchup,
                    first_game: span.games.start,
                    rows: row..end,
                });
                row = end;
            }
            blocks.push(Block { rows, runs });
        }
        Ok(Self { study, parquet, blocks })
    }

    pub(super) fn columns(&self, block: &Block, names: &[&str]) -> PolarsResult<DataFrame> {
        self.parquet.columns(&block.rows, names)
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
    let new = <(T, Results)>::default;
    let folds = fold_parts(folder.parts(), new, |(folded, results), part| {
        if !part.spans.iter().any(|span| is_wanted(span.matchup)) {
            return Ok(());
        }
        let reader = Reader::open(folder.study(), part)?;
        let has_wanted = |block: &&Block| block.runs.iter().any(|run| is_wanted(run.matchup));
        for block in reader.blocks.iter().filter(has_wanted) {
            reader.read(block, results)?;
            fold(folded, &reader, block, results)?;
        }
        Ok(())
    })?;
    Ok(folds.into_iter().map(|(folded, _)| folded).collect())
}
