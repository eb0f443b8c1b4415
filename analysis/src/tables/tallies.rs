//! The `tallies` table, joined with each game's result and summed, a row group at a time.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::{Itertools, izip};
use ludometer_rules::{Seat, Seats};
use ludometer_sim::store::{Folder, Part};
use ludometer_sim::{Result, add_places};
use polars::prelude::PolarsResult;

use super::cache::{Cache, Location, locations};
use super::parts::{Parquet, fold_parts};
use super::polars_failed;
use super::results::Results;
use super::tally_rows::{NO_ITEM, Rows};
use crate::stats::{Accumulator, Holding, ItemSums, Outcomes, PointScale, TallySums};

/// Adds to each matchup's `sums` what it counted, among its games numbered below its entry in `limits`.
pub(crate) fn add_tallies(folder: &Folder, limits: &[u64], sums: &mut [Accumulator]) -> Result<()> {
    if folder.tally_parts().is_empty() {
        return Ok(());
    }
    let locations = locations(folder);
    let scales = sums.iter().map(|it| it.points.scale()).collect_vec();
    let new = || Fold {
        folder,
        locations: &locations,
        limits,
        scales: &scales,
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
    scales: &'f [Option<PointScale>],
    cache: Cache<'f>,
    tallies: BTreeMap<usize, TallySums>,
}

/// Consecutive games of a part, with the results of those that count.
struct Run {
    matchup: usize,
    games: Range<u64>,
    results: Results,
}

/// The games whose amounts are laid out at a time, so that they stay in the cache.
const WINDOW_GAMES: usize = 1024;
const _: () = assert!(WINDOW_GAMES <= ItemSums::MAX_GAMES);

impl Fold<'_> {
    fn outcomes<'r>(&self, Run { matchup, results, .. }: &'r Run) -> Outcomes<'r> {
        Outcomes {
            sides: self.folder.study().matchups[*matchup].sides(),
            finishes: &results.finishes,
            points: self.scales[*matchup].map(|scale| (&results.points, scale)),
        }
    }

    fn add(&mut self, part: &Part) -> Result<()> {
        let (bytes, places, has_items) = part.read_tallies()?;
        let mut runs = Vec::new();
        for span in &part.spans {
            let wanted = span.games.start
                ..span.games.end.min(self.limits[span.matchup]).max(span.games.start);
            let mut results = Results::default();
            self.cache.fetch(&self.locations[span.matchup], wanted.clone(), &mut results)?;
            // Tallies count only beside their games, which may be lacking while a run replays them.
            if results.finishes.len() as u64 != wanted.end - wanted.start {
                results.clear();
            }
            let run = Run { matchup: span.matchup, games: span.games.clone(), results };
            let outcomes = self.outcomes(&run);
            self.tallies.entry(span.matchup).or_default().count_games(outcomes);
            runs.push(run);
        }
        for (matchup, places) in places {
            let tallies = self.tallies.entry(matchup).or_default();
            places.keys().for_each(|name| tallies.declare(name));
            add_places(&mut tallies.places, &places);
        }
        self.add_rows(bytes, has_items, &runs).map_err(polars_failed)
    }

    fn add_rows(&mut self, bytes: Vec<u8>, has_items: bool, mut runs: &[Run]) -> PolarsResult<()> {
        let parquet = Parquet::new(bytes)?;
        let has_one_matchup = runs.iter().map(|run| run.matchup).all_equal();
        let columns = ["matchup", "game", "seat", "name", "amount", "item"];
        let columns = &columns[has_one_matchup.into()..columns.len() - usize::from(!has_items)];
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
        let outcomes = self.outcomes(run);
        let seats = outcomes.sides.seats();
        let sums = self.tallies.entry(run.matchup).or_default();
        let mut amounts: Vec<i32> = Vec::new();
        let (mut winners, mut holdings): (Vec<Seats>, _) = Default::default();
        while start < end {
            let first = rows.games[start];
            let finishes = outcomes.finishes.get((first as u64 - run.games.start) as usize..);
            let Some(finishes) = finishes.and_then(|it| it.chunks(WINDOW_GAMES).next()) else {
                return;
            };
            winners.clear();
            winners.extend(finishes.iter().map(|finish| finish.victors()));
            let next = first + winners.len() as i64;
            let window = start..start + rows.games[start..end].partition_point(|&it| it < next);
            start = window.end;
            if !rows.labels.is_empty() {
                refill_holdings(&mut holdings, rows, window.clone(), run.games.start);
                sums.items.add(outcomes, &holdings, &rows.labels);
            }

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
                    sums.add(name, amounts, seats, &winners);
                }
            }
        }
    }
}

/// Makes `holdings` those in a `window` of `rows`, whose games count from number `first`.
fn refill_holdings(holdings: &mut Vec<Holding>, rows: &Rows<'_>, window: Range<usize>, first: u64) {
    let rows = izip!(
        &rows.games[window.clone()],
        &rows.seats[window.clone()],
        &rows.name_indices[window.clone()],
        &rows.label_indices[window.clone()],
        &rows.amounts[window]
    );
    let held = rows.filter(|&(.., &label, &amount)| label != NO_ITEM && amount > 0);
    holdings.clear();
    holdings.extend(held.map(|(&game, &seat, &name, &label, _)| Holding {
        game: (game as u64 - first) as u32,
        label,
        seat: Seat::new(usize::from(seat - 1)),
        name,
    }));
}
