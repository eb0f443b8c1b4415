//! The `games` table, summed for each matchup: how its games ended, their lengths and their points.

use itertools::izip;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use rustc_hash::FxHashMap;

use super::plain::{Kind, PlainRows};
use super::reader::{Run, fold_blocks};
use crate::stats::Accumulator;

/// Each matchup's sums but for its tallies, among its games numbered below its entry in `limits`.
pub(crate) fn game_sums(folder: &Folder, limits: &[u64]) -> Result<Vec<Accumulator>> {
    let is_wanted = |matchup: usize| limits[matchup] > 0;
    let counters = fold_blocks(folder, is_wanted, |counter: &mut Counter, reader, block| {
        let runs = block.runs.iter().map(|run| {
            let wanted = limits[run.matchup].saturating_sub(run.first_game);
            let end = run.rows.start + wanted.min(run.rows.len() as u64) as usize;
            Run { rows: run.rows.start..end, ..*run }
        });
        if reader.is_plain {
            reader.read_plain(block, &mut counter.plain)?;
            runs.for_each(|run| counter.count_plain(run));
            return Ok(());
        }
        let (results, points) = (reader.results(block)?, reader.points(block)?);
        for Run { matchup, sides, first_game, rows } in runs {
            let sums = counter.sums.entry(matchup).or_insert_with(|| Accumulator::new(sides));
            for (game, row) in (first_game..).zip(rows.clone()) {
                sums.add(
                    game,
                    results.finishes[row],
                    results.turns[row],
                    results.extra_rounds(row),
                );
            }
            if let Some(points) = &points {
                sums.points.add(sides, rows.filter_map(|row| points.of(row)));
            }
        }
        Ok(())
    })?;

    let matchups = folder.study().matchups.iter();
    let mut all: Vec<_> = matchups.map(|it| Accumulator::new(it.sides())).collect();
    for (matchup, sums) in counters.into_iter().flat_map(|it| it.sums) {
        all[matchup].join(&sums);
    }
    Ok(all)
}

/// One thread's sums, by matchup.
#[derive(Default)]
struct Counter {
    sums: FxHashMap<usize, Accumulator>,
    plain: PlainRows,
    /// For one run: the rows of each length and result, and the first of them.
    dense: Vec<(u32, u32)>,
}

impl Counter {
    fn count_plain(&mut self, Run { matchup, sides, first_game, rows }: Run) {
        let sums = self.sums.entry(matchup).or_insert_with(|| Accumulator::new(sides));
        let finishes = Kind::finishes(sides);
        let mut add = |turns: u32, kind: usize, games: u32, row: u32| {
            sums.add_alike(first_game + u64::from(row), games.into(), finishes[kind], turns);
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
}
