//! The parts of the `games` table, as blocks of results.

use std::ops::Range;

use itertools::{Itertools, izip};
use ludometer_rules::{End, Ending, Seat, Seats, Sides};
use ludometer_sim::Result;
use ludometer_sim::store::{Folder, Part};
use ludometer_sim::study::{LengthUnit, Study};
use polars::prelude::{ChunkedArray, DataFrame, PolarsNumericType, PolarsResult};

use super::parts::{Parquet, fold_parts};
use super::plain::{Kind, PlainRows};
use super::polars_failed;
use super::results::Results;
use crate::stats::{Finish, PointColumns};

/// Consecutive games of one matchup, and their rows within a block.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) matchup: usize,
    pub(super) sides: Sides,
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
    /// Whether its `winner`, `end` and `turns` tell all.
    pub(super) is_plain: bool,
    pub(super) blocks: Vec<Block>,
}

impl<'f> Reader<'f> {
    pub(super) fn open(folder: &'f Folder, part: &Part) -> Result<Self> {
        let study = folder.study();
        let parquet = Parquet::new(folder.read_games(part)?).map_err(polars_failed)?;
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
                    sides: study.matchups[span.matchup].sides(),
                    first_game: span.games.start,
                    rows: row..end,
                });
                row = end;
            }
            blocks.push(Block { rows, runs });
        }
        Ok(Self { study, parquet, is_plain: folder.is_plain(part), blocks })
    }

    pub(super) fn columns(&self, block: &Block, names: &[&str]) -> PolarsResult<DataFrame> {
        self.parquet.columns(&block.rows, names)
    }

    /// The results of `block`, but for their points.
    pub(super) fn results(&self, block: &Block) -> PolarsResult<Results> {
        if !self.is_plain {
            return self.all_results(block);
        }
        let mut rows = PlainRows::default();
        self.read_plain(block, &mut rows)?;
        let mut finishes = Vec::with_capacity(rows.kinds.len());
        for run in &block.runs {
            let meanings = Kind::finishes(run.sides);
            finishes.extend(rows.kinds[run.rows.clone()].iter().map(|it| meanings[it.index()]));
        }
        Ok(Results { finishes, turns: rows.turns, ..Results::default() })
    }

    fn all_results(&self, block: &Block) -> PolarsResult<Results> {
        let frame = self.columns(block, &["end", "turns", "winners", "starter", "rounds"])?;
        let small = |name| frame.column(name)?.u8().map(|it| it.into_no_null_iter());
        let finishes = izip!(ends(&frame)?, small("winners")?, small("starter")?);
        let finishes = finishes.map(|(word, winners, starter)| {
            let end = End::ALL.into_iter().find(|end| end.word() == word);
            let ending = Ending::new(end.unwrap_or(End::Unfinished), Seats::from_bits(winners));
            Finish::new(ending, Seat::new(usize::from(starter - 1)))
        });
        let mut results = Results { finishes: finishes.collect(), ..Results::default() };
        let Results { turns, extra_rounds, .. } = &mut results;
        refill(turns, frame.column("turns")?.i32()?, |turns| turns as u32);
        extra_rounds.extend(frame.column("rounds")?.i32()?.iter().map(|it| it.unwrap_or(0) as u32));
        for Run { rows, sides, .. } in &block.runs {
            for (rounds, &turns) in izip!(&mut extra_rounds[rows.clone()], &turns[rows.clone()]) {
                *rounds = rounds.saturating_sub(LengthUnit::Rounds.count(turns, sides.seats()));
            }
        }
        Ok(results)
    }

    /// The points of `block`, if any of its games gave some.
    pub(super) fn points(&self, block: &Block) -> PolarsResult<Option<PointColumns>> {
        if self.is_plain {
            return Ok(None);
        }
        let seats = block.runs.iter().map(|run| run.sides.seats()).fold(1, usize::max);
        let names = (1..=seats).map(|seat| format!("points_{seat}")).collect_vec();
        let frame = self.columns(block, &names.iter().map(String::as_str).collect_vec())?;
        if frame.columns().iter().all(|seat| seat.null_count() == seat.len()) {
            return Ok(None);
        }
        let seats = frame.columns().iter();
        let seats = seats.map(|it| Ok(it.f64()?.iter().map(|it| it.unwrap_or(f64::NAN)).collect()));
        Ok(Some(PointColumns(seats.collect::<PolarsResult<_>>()?)))
    }

    /// Reads a `block` of a plain part, into rows whose memory it reuses.
    pub(super) fn read_plain(
        &self,
        block: &Block,
        PlainRows { kinds, turns }: &mut PlainRows,
    ) -> PolarsResult<()> {
        let frame = self.columns(block, &["winner", "turns"])?;
        refill(kinds, frame.column("winner")?.u8()?, Kind::of_winner);
        refill(turns, frame.column("turns")?.i32()?, |turns| turns as u32);

        // Strings are the dearest column to read, and only a game at the cap can be unfinished.
        let reaches_cap = |run: &Run| {
            let longest = turns[run.rows.clone()].iter().copied().fold(0, u32::max);
            longest >= self.study.matchups[run.matchup].max_turns
        };
        if block.runs.iter().any(reaches_cap) {
            let frame = self.columns(block, &["end"])?;
            for (kind, end) in izip!(kinds, ends(&frame)?) {
                if end == End::Unfinished.word() {
                    *kind = Kind::UNFINISHED;
                }
            }
        }
        Ok(())
    }
}

fn ends(frame: &DataFrame) -> PolarsResult<impl Iterator<Item = &str>> {
    Ok(frame.column("end")?.str()?.downcast_iter().flat_map(|chunk| chunk.values_iter()))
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
    fold: impl Fn(&mut T, &Reader<'_>, &Block) -> PolarsResult<()> + Sync,
) -> Result<Vec<T>> {
    fold_parts(folder.parts(), T::default, |folded, part| {
        if !part.spans.iter().any(|span| is_wanted(span.matchup)) {
            return Ok(());
        }
        let reader = Reader::open(folder, part)?;
        let has_wanted = |block: &&Block| block.runs.iter().any(|run| is_wanted(run.matchup));
        let mut blocks = reader.blocks.iter().filter(has_wanted);
        blocks.try_for_each(|block| fold(folded, &reader, block)).map_err(polars_failed)
    })
}
