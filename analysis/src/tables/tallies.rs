//! The `tallies` table, joined with each game's winner and summed, a row group at a time.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::{Itertools, izip};
use ludometer_sim::store::{Folder, Part};
use ludometer_sim::{Error, Places, Result, add_places};
use polars::prelude::{ParallelStrategy, ParquetReader, PolarsResult, SerReader};

use super::aligned::{self, Cache, Place};
use super::polars_failed;
use super::reader::Results;
use super::tally_rows::Rows;
use crate::stats::TallySums;

/// What one matchup's games counted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counted {
    pub(crate) sums: TallySums,
    /// Of all its stored tallies, whatever the limit.
    pub(crate) places: Places,
}

impl Counted {
    fn join(&mut self, other: &Self) -> Result<()> {
        self.sums.join(&other.sums);
        add_places(&mut self.places, &other.places)
    }
}

/// What each matchup counted, among its games numbered below its entry in `limits`.
pub(crate) fn tally_sums(folder: &Folder, limits: &[u64]) -> Result<BTreeMap<usize, Counted>> {
    let mut all: BTreeMap<usize, Counted> = BTreeMap::new();
    if folder.tally_parts().is_empty() {
        return Ok(all);
    }
    let (places, next) = (aligned::places(folder), AtomicUsize::new(0));
    // A broadcast, not a parallel iterator, whose waiting threads would steal and hold more parts.
    let folds = rayon::broadcast(|_| {
        let mut fold = Fold {
            folder,
            places: &places,
            limits,
            cache: Cache::new(folder),
            counted: BTreeMap::new(),
        };
        while let Some(part) = folder.tally_parts().get(next.fetch_add(1, Ordering::Relaxed)) {
            if part.spans.iter().any(|span| span.games.start < limits[span.matchup]) {
                fold.add(part)?;
            }
        }
        Ok::<_, Error>(fold.counted)
    });
    for fold in folds {
        fold?
            .iter()
            .try_for_each(|(matchup, counted)| all.entry(*matchup).or_default().join(counted))?;
    }
    Ok(all)
}

/// One thread's share of the work.
struct Fold<'f> {
    folder: &'f Folder,
    places: &'f [Vec<Place>],
    limits: &'f [u64],
    cache: Cache<'f>,
    counted: BTreeMap<usize, Counted>,
}

/// Consecutive games of a part, with the winners of those that count.
struct Run {
    matchup: usize,
    games: Range<u64>,
    winners: Vec<u8>,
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
            self.cache.fetch(&self.places[span.matchup], wanted.clone(), &mut results)?;
            // Tallies count only beside their games, which may be lacking while a run replays them.
            let is_whole = results.finishes.len() as u64 == wanted.end - wanted.start;
            let winners: Vec<u8> =
                results.finishes.iter().filter(|_| is_whole).map(|it| it.winner()).collect();
            self.counted.entry(span.matchup).or_default().sums.count_games(winners.iter().copied());
            runs.push(Run { matchup: span.matchup, games: span.games.clone(), winners });
        }
        for (matchup, places) in places {
            let counted = self.counted.entry(matchup).or_default();
            places.keys().for_each(|name| counted.sums.declare(name));
            add_places(&mut counted.places, &places)?;
        }
        self.add_rows(&bytes, &runs).map_err(polars_failed)
    }

    fn add_rows(&mut self, bytes: &[u8], mut runs: &[Run]) -> PolarsResult<()> {
        let metadata = ParquetReader::new(Cursor::new(bytes)).get_metadata()?.clone();
        let has_one_matchup = runs.iter().map(|run| run.matchup).all_equal();
        let columns = &["matchup", "game", "seat", "name", "amount"][has_one_matchup.into()..];
        let mut start = 0;
        for size in metadata.row_groups.iter().map(|group| group.num_rows()) {
            let mut reader = ParquetReader::new(Cursor::new(bytes));
            reader.set_metadata(metadata.clone());
            let mut frame = reader
                .read_parallel(ParallelStrategy::None)
                .with_columns(Some(columns.iter().map(|&name| name.to_owned()).collect()))
                .with_slice(Some((start, size)))
                .finish()?;
            runs = self.add_group(&Rows::of(frame.rechunk_mut())?, runs);
            start += size;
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
        let sums = &mut self.counted.entry(run.matchup).or_default().sums;
        let mut amounts = Vec::new();
        while start < end {
            let first = rows.games[start];
            let winners = run.winners.get((first as u64 - run.games.start) as usize..);
            let Some(winners) = winners.and_then(|it| it.chunks(WINDOW_GAMES).next()) else {
                return;
            };
            let window = start
                ..start
                    + rows.games[start..end]
                        .partition_point(|&game| game < first + winners.len() as i64);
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
                let place = (game - first) as usize * seats + usize::from(seat - 1);
                amounts[name as usize * size + place] = amount as i32;
            }
            for (name, amounts) in rows.names.iter().zip(amounts.chunks(size)) {
                if amounts.iter().any(|&amount| amount != 0) {
                    sums.add(name, amounts, seats, winners);
                }
            }
        }
    }
}
