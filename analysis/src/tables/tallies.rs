//! The `tallies` table, joined with each game's winner and summed, a row group at a time.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::izip;
use ludometer_rules::Seat;
use ludometer_sim::store::{Folder, Part};
use ludometer_sim::{Error, Places, Result, add_places};
use polars::prelude::{DataFrame, ParallelStrategy, ParquetReader, PolarsResult, SerReader};

use super::aligned::{self, Cache, Place};
use super::polars_failed;
use super::reader::Results;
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

/// A game, and what each seat counted in it under one name.
type Amounts = (u64, [i32; Seat::LIMIT]);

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
            places.keys().for_each(|name| counted.sums.add(name, [].into_iter(), 0));
            add_places(&mut counted.places, &places)?;
        }
        self.add_rows(&bytes, &runs).map_err(polars_failed)
    }

    fn add_rows(&mut self, bytes: &[u8], mut runs: &[Run]) -> PolarsResult<()> {
        let metadata = ParquetReader::new(Cursor::new(bytes)).get_metadata()?.clone();
        let mut start = 0;
        for size in metadata.row_groups.iter().map(|group| group.num_rows()) {
            let mut reader = ParquetReader::new(Cursor::new(bytes));
            reader.set_metadata(metadata.clone());
            let frame = reader
                .read_parallel(ParallelStrategy::None)
                .with_slice(Some((start, size)))
                .finish()?;
            runs = self.add_group(&frame, runs)?;
            start += size;
        }
        Ok(())
    }

    /// Rows come in the order of the `runs`, of which it gives back those that may have more.
    fn add_group<'r>(&mut self, frame: &DataFrame, mut runs: &'r [Run]) -> PolarsResult<&'r [Run]> {
        let rows = izip!(
            frame.column("matchup")?.i32()?.data_views().flatten(),
            frame.column("game")?.i64()?.data_views().flatten(),
            frame.column("seat")?.u8()?.data_views().flatten(),
            frame.column("name")?.str()?.downcast_iter().flat_map(|chunk| chunk.values_iter()),
            frame.column("amount")?.i64()?.data_views().flatten(),
        );
        let mut by_name: Vec<(&str, Vec<Amounts>)> = Vec::new();
        for (&matchup, &game, &seat, name, &amount) in rows {
            let game = game as u64;
            while let [run, later @ ..] = runs
                && !(run.matchup == matchup as usize && run.games.contains(&game))
            {
                self.add_run(run, &mut by_name);
                runs = later;
            }
            let place = by_name.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                by_name.push((name, Vec::new()));
                by_name.len() - 1
            });
            let games = &mut by_name[place].1;
            if games.last().is_none_or(|last| last.0 != game) {
                games.push((game, [0; Seat::LIMIT]));
            }
            let last = games.len() - 1;
            games[last].1[usize::from(seat).wrapping_sub(1) % Seat::LIMIT] = amount as i32;
        }
        runs.first().into_iter().for_each(|run| self.add_run(run, &mut by_name));
        Ok(runs)
    }

    fn add_run(&mut self, run: &Run, by_name: &mut Vec<(&str, Vec<Amounts>)>) {
        let seats = self.folder.study().matchups[run.matchup].bots.len();
        let sums = &mut self.counted.entry(run.matchup).or_default().sums;
        for (name, games) in by_name.drain(..) {
            let winner = |game: u64| run.winners.get((game - run.games.start) as usize).copied();
            sums.add(
                name,
                games.into_iter().filter_map(|(game, amounts)| Some((winner(game)?, amounts))),
                seats,
            );
        }
    }
}
