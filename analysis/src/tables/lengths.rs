//! The table of counts: how many games of each matchup ended each way at each length.

use itertools::{Itertools, izip};
use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use rustc_hash::FxHashMap;

use super::reader::fold_blocks;
use super::results::Finish;
use crate::stats::LengthCount;

/// Each matchup's counts, in order of length, among its games numbered below its entry in `limits`.
pub(crate) fn length_counts(folder: &Folder, limits: &[u64]) -> Result<Vec<Vec<LengthCount>>> {
    let counters = fold_blocks(
        folder,
        |matchup| limits[matchup] > 0,
        |counter: &mut Counter, _, block, results| {
            for run in &block.runs {
                let wanted = limits[run.matchup].saturating_sub(run.first_game);
                let rows =
                    run.rows.start..run.rows.start + wanted.min(run.rows.len() as u64) as usize;
                let (finishes, turns) = (&results.finishes[rows.clone()], &results.turns[rows]);
                counter.count(run.matchup, run.first_game, finishes, turns);
            }
            Ok(())
        },
    )?;

    let mut counts = vec![Vec::new(); limits.len()];
    for (matchup, cells) in counters.into_iter().flat_map(|counter| counter.matchups) {
        counts[matchup].extend(cells.into_iter().map(|((turns, finish), (games, first_game))| {
            LengthCount { turns, winner: finish.winner(), end: finish.end(), games, first_game }
        }));
    }
    Ok(counts.into_iter().map(joined).collect())
}

/// Sorts the counts of several threads, and adds up those of the same length and result.
fn joined(mut counts: Vec<LengthCount>) -> Vec<LengthCount> {
    let key = |count: &LengthCount| (count.turns, count.end, count.winner);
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
type Cells = FxHashMap<(u32, Finish), (u64, u64)>;

/// One thread's counts.
#[derive(Default)]
struct Counter {
    matchups: FxHashMap<usize, Cells>,
    /// For one run: the rows of each length and result, and the first of them.
    dense: Vec<(u32, u32)>,
}

impl Counter {
    fn count(&mut self, matchup: usize, first_game: u64, finishes: &[Finish], turns: &[u32]) {
        let cells = self.matchups.entry(matchup).or_default();
        let mut add = |turns: u32, finish: Finish, games: u32, row: u32| {
            let (total, first) = cells.entry((turns, finish)).or_insert((0, u64::MAX));
            *total += u64::from(games);
            *first = (*first).min(first_game + u64::from(row));
        };
        let rows = izip!(0..turns.len() as u32, finishes, turns);
        let size =
            (turns.iter().copied().fold(0, u32::max) as usize + 1).saturating_mul(Finish::KINDS);
        // An array beats hashing each row, unless clearing it would take longer.
        if size > 8 * turns.len() {
            rows.for_each(|(row, &finish, &turns)| add(turns, finish, 1, row));
            return;
        }
        self.dense.clear();
        self.dense.resize(size, (0, 0));
        for (row, finish, &turns) in rows.rev() {
            let cell = &mut self.dense[turns as usize * Finish::KINDS + usize::from(finish.0)];
            *cell = (cell.0 + 1, row);
        }
        for (place, &(games, row)) in self.dense.iter().enumerate().filter(|(_, cell)| cell.0 > 0) {
            add((place / Finish::KINDS) as u32, Finish((place % Finish::KINDS) as u8), games, row);
        }
    }
}
