//! The table of counts: how many games of each matchup ended each way at each length.

use itertools::{Itertools, izip};
use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use rustc_hash::FxHashMap;

use super::plain::{Kind, PlainRows};
use super::polars_failed;
use super::reader::{Block, Reader, Run, fold_blocks};
use crate::stats::{Details, Finish, GameCounts, LengthCount};

/// Each matchup's counts, among its games numbered below its entry in `limits`.
pub(crate) fn game_counts(folder: &Folder, limits: &[u64]) -> Result<Vec<GameCounts>> {
    let counters = fold_blocks(
        folder,
        |matchup| limits[matchup] > 0,
        |counter: &mut Counter, reader, block| {
            let runs = block.runs.iter().map(|run| {
                let wanted = limits[run.matchup].saturating_sub(run.first_game);
                let end = run.rows.start + wanted.min(run.rows.len() as u64) as usize;
                Run { rows: run.rows.start..end, ..*run }
            });
            match reader.is_plain {
                true => counter.count_plain(reader, block, runs),
                false => counter.count_detailed(reader, block, runs),
            }
        },
    )?;

    let mut counts = vec![GameCounts::default(); limits.len()];
    for counter in counters {
        for (matchup, Cells(cells)) in counter.cells {
            counts[matchup].lengths.extend(cells.into_iter().map(
                |((turns, finish), (games, first_game))| LengthCount {
                    turns,
                    finish,
                    games,
                    first_game,
                },
            ));
        }
        counter.details.iter().for_each(|(&matchup, it)| counts[matchup].details.join(it));
    }
    Ok(counts.into_iter().map(|it| GameCounts { lengths: joined(it.lengths), ..it }).collect())
}

/// Sorts the counts of several threads, and adds up those of the same length and result.
fn joined(mut counts: Vec<LengthCount>) -> Vec<LengthCount> {
    let key = |count: &LengthCount| (count.turns, count.finish);
    counts.sort_unstable_by_key(|count| (key(count), count.first_game));
    let join = |a: LengthCount, b: LengthCount| {
        if key(&a) == key(&b) {
            Ok(LengthCount { games: a.games + b.games, ..a })
        } else {
            Err((a, b))
        }
    };
    counts.into_iter().coalesce(join).collect()
}

/// From a length and a result to the games and the first of them.
#[derive(Default)]
struct Cells(FxHashMap<(u32, Finish), (u64, u64)>);

impl Cells {
    fn add(&mut self, turns: u32, finish: Finish, games: u32, first_game: u64) {
        let (total, first) = self.0.entry((turns, finish)).or_insert((0, u64::MAX));
        *total += u64::from(games);
        *first = (*first).min(first_game);
    }
}

/// One thread's counts, by matchup.
#[derive(Default)]
struct Counter {
    cells: FxHashMap<usize, Cells>,
    details: FxHashMap<usize, Details>,
    plain: PlainRows,
    /// For one run: the rows of each length and result, and the first of them.
    dense: Vec<(u32, u32)>,
}

impl Counter {
    fn count_plain(
        &mut self,
        reader: &Reader<'_>,
        block: &Block,
        runs: impl Iterator<Item = Run>,
    ) -> Result<()> {
        reader.read_plain(block, &mut self.plain).map_err(polars_failed)?;
        runs.for_each(|run| self.count_plain_run(run));
        Ok(())
    }

    fn count_plain_run(&mut self, Run { matchup, sides, first_game, rows }: Run) {
        let (cells, finishes) = (self.cells.entry(matchup).or_default(), Kind::finishes(sides));
        let mut add = |turns: u32, kind: usize, games: u32, row: u32| {
            cells.add(turns, finishes[kind], games, first_game + u64::from(row));
        };
        let (kinds, turns) = (&self.plain.kinds[rows.clone()], &self.plain.turns[rows]);
        let rows = izip!(0..turns.len() as u32, kinds, turns);
        let size =
            (turns.iter().copied().fold(0, u32::max) as usize + 1).saturating_mul(Kind::COUNT);
        // An array beats hashing each row, unless clearing it would take longer.
        if size > 8 * turns.len() {
            rows.for_each(|(row, kind, &turns)| add(turns, kind.index(), 1, row));
            return;
        }
        self.dense.clear();
        self.dense.resize(size, (0, 0));
        for (row, kind, &turns) in rows.rev() {
            let cell = &mut self.dense[turns as usize * Kind::COUNT + kind.index()];
            *cell = (cell.0 + 1, row);
        }
        for (place, &(games, row)) in self.dense.iter().enumerate().filter(|(_, cell)| cell.0 > 0) {
            add((place / Kind::COUNT) as u32, place % Kind::COUNT, games, row);
        }
    }

    fn count_detailed(
        &mut self,
        reader: &Reader<'_>,
        block: &Block,
        runs: impl Iterator<Item = Run>,
    ) -> Result<()> {
        let (results, points) = (reader.results(block)?, reader.points(block)?);
        for Run { matchup, sides, first_game, rows } in runs {
            let cells = self.cells.entry(matchup).or_default();
            let details = self.details.entry(matchup).or_default();
            for (game, row) in (first_game..).zip(rows.clone()) {
                let (finish, turns) = (results.finishes[row], results.turns[row]);
                cells.add(turns, finish, 1, game);
                if finish.is_finished() {
                    details.add_extra_rounds(turns, sides.seats(), results.extra_rounds(row));
                }
            }
            if let Some(points) = &points {
                details.points.add(sides, rows.filter_map(|row| points.of(row)));
            }
        }
        Ok(())
    }
}
