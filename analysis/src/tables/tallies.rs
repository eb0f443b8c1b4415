//! The `tallies` table, joined with each game's winners and summed, a row group at a time.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::{Itertools, izip};
use ludometer_rules::Seats;
use ludometer_sim::store::{Folder, Part};
use ludometer_sim::{Result, add_places};
use polars::prelude::PolarsResult;

use super::cache::{Cache, Location, locations};
use super::parts::{Parquet, fold_parts};
use super::polars_failed;
use super::results::Results;
use super::tally_rows::Rows;
use crate::stats::{Accumulator, TallySums};

/// Adds to each matchup's `sums` what it counted, among its games numbered below its entry in `limits`.
pub(crate) fn add_tallies(folder: &Folder, limits: &[u64], sums: &mut [Accumulator]) -> Result<()> {
    if folder.tally_parts().is_empty() {
        return Ok(());
    }
    let locations = locations(folder);
    let new = || Fold {
        folder,
        locations: &locations,
        limits,
        cache: Cache::new(folder),
        tallies: BTreeMap::new(),
    };
    let folds = fold_parts(folder.tally_parts(), new, |fold, part| {
        let is_wanted = part.spans.iter().any(|span| span.games.start < limits[span.matchup]);
        if is_wanted { fold.add(part) } else { Ok(()) }
    })?;
    for (matchup, tallies) in folds.into_iter().flat_map(|fold| fold.tallies) {
        sums[matchup].tallies.join(&tallies);
    }
    Ok(())
}

/// One thread's share of the work.
struct Fold<'f> {
    folder: &'f Folder,
    locations: &'f [Vec<Location>],
    limits: &'f [u64],
    cache: Cache<'f>,
    tallies: BTreeMap<usize, TallySums>,
}

/// Consecutive games of a part, with the winners of those that count.
struct Run {
    matchup: usize,
    games: Range<u64>,
    winners: Vec<Seats>,
}

/// The games whose amounts are laid out at a time, so that they stay in the cache.
const WINDOW_GAMES: usize = 1024;

impl Fold<'_> {
    fn add(&mut self, part: &Part) -> Result<()> {
        let (bytes, places) = part.read_with_places()?;
        let (mut runs, mut results) = (Vec::new(), Results::default());
        for span in &part.spans {
            let wanted = span.games.start
                ..span.games.end.min(self.limits[span.matchup]).max(span.games.start);
            self.cache.fetch(&self.locations[span.matchup], wanted.clone(), &mut results)?;
            // Tallies count only beside their games, which may be lacking while a run replays them.
            let is_whole = results.finishes.len() as u64 == wanted.end - wanted.start;
            let winners: Vec<Seats> =
                results.finishes.iter().filter(|_| is_whole).map(|it| it.victors()).collect();
            self.tallies.entry(span.matchup).or_default().count_games(&winners);
            runs.push(Run { matchup: span.matchup, games: span.games.clone(), winners });
        }
        for (matchup, places) in places {
            let tallies = self.tallies.entry(matchup).or_default();
            places.keys().for_each(|name| tallies.declare(name));
            add_places(&mut tallies.places, &places);
        }
        self.add_rows(bytes, &runs).map_err(polars_failed)
    }

    fn add_rows(&mut self, bytes: Vec<u8>, mut runs: &[Run]) -> PolarsResult<()> {
        let parquet = Parquet::new(bytes)?;
        let has_one_matchup = runs.iter().map(|run| run.matchup).all_equal();
        let columns = &["matchup", "game", "seat", "name", "amount"][has_one_matchup.into()..];
        for rows in parquet.row_groups() {
            let mut frame = parquet.columns(&rows, columns)?;
            runs = self.add_group(&Rows::of(frame.rechunk_mut())?, runs);
        }
        Ok(())
    }

    /// Rows come in the order of the `runs`, of which it gives back those that may have more.
    fn add_group<'r>(&mut self, rows: &Rows<'_>, mut runs: &'r [Run]) -> &'r [Run] {
        let mut start = 0;
        while let [run, later @ ..] = runs {
            let end = rows.end_of(run.matchup, &run.games, start);
            self.add_run(run, rows, start..end);
            if end == rows.games.len() {
                break;
            }
            (runs, start) = (later, end);
        }
        runs
    }

    fn add_run(&mut self, run: &Run, rows: &Rows<'_>, Range { mut start, end }: Range<usize>) {
        let seats = self.folder.study().matchups[run.matchup].bots.len();
        let sums = self.tallies.entry(run.matchup).or_default();
        let mut amounts: Vec<i32> = Vec::new();
        while start < end {
            let first = rows.games[start];
            let winners = run.winners.get((first as u64 - run.games.start) as usize..);
            let Some(winners) = winners.and_then(|it| it.chunks(WINDOW_GAMES).next()) else {
                return;
            };
            let next = first + winners.len() as i64;
            let window = start..start + rows.games[start..end].partition_point(|&it| it < next);
            start = window.end;

            let size = winners.len() * seats;
            amounts.clear();
            amounts.resize(rows.names.len() * size, 0);
            for (&game, &seat, &name, &amount) in izip!(
                &rows.games[window.clone()],
                &rows.seats[window.clone()],
                &rows.name_indices[window.clone()],
                &rows.amounts[window]
            ) {
                let index = (game - first) as usize * seats + usize::from(seat - 1);
                let sum = &mut amounts[name as usize * size + index];
                // The sum over a seat's items fits, though part of it may not.
                *sum = sum.wrapping_add(amount as i32);
            }
            for (name, amounts) in rows.names.iter().zip(amounts.chunks(size)) {
                if amounts.iter().any(|&amount| amount != 0) {
                    sums.add(name, amounts, seats, winners);
                }
            }
        }
    }
}
