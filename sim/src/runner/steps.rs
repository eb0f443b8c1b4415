//! Replaying games into a file of their steps.

use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;

use super::Progress;
use super::cache::Cache;
use crate::play::counted::Counted;
use crate::store::atomic::{is_foreign, replace_file};
use crate::store::table::{StepColumns, StepEncoder, StepFile, StepGroup};
use crate::study::Matchup;
use crate::{Error, ErrorKind, Result, Rows, Simulator, bail};

/// The threads' slices of games grow until they take about this long.
const ROUND: Duration = Duration::from_millis(200);
/// The most games whose tallies a thread holds at a time.
const MAX_TALLIED_GAMES: u64 = 4096;
/// A game with more turns may have too many steps to wait in memory.
const MAX_HELD_TURNS: u32 = 1_000_000;

/// The file appears only when it is whole, and replaces none but a Parquet file.
pub(super) fn write(
    cache: &Cache,
    matchup: &Matchup,
    games: Range<u64>,
    path: &Path,
) -> Result<u64> {
    if (path.exists() && !path.is_file()) || is_foreign(path, b"PAR1")? {
        bail!("{} is there, and is not a Parquet file; give --steps a new file", path.display());
    }
    let written = replace_file(path, |file| replay_into(cache, matchup, games, file, path));
    cache.monitor.finished();
    written
}

fn replay_into(
    cache: &Cache,
    matchup: &Matchup,
    games: Range<u64>,
    file: &File,
    path: &Path,
) -> Result<u64> {
    let (setup, simulator) = (cache.setup(matchup)?, cache.simulator(matchup)?);
    simulator.expect(games.end - games.start);
    let names = match setup.tally_names() {
        Some(names) => names,
        None => names_used(cache, matchup, &simulator, games.clone())?,
    };
    let failed = |cause| Error::io("write", path, &io::Error::other(cause));
    let columns = StepColumns::new(setup.start_turns(), names).map_err(failed)?;
    let mut file = StepFile::new(BufWriter::new(file), &columns).map_err(failed)?;
    let take = |slice: &Range<u64>, sink: &mut dyn FnMut(StepGroup) -> _| {
        let mut encoder = StepEncoder::new(&columns, slice.start, sink);
        simulator.replay(slice.clone(), &mut encoder)?;
        encoder.finish().map_err(failed)
    };
    let hold = |slice: &Range<u64>| {
        let mut groups = Vec::new();
        let steps = take(slice, &mut |group| {
            groups.push(group);
            Ok(())
        })?;
        Ok((steps, groups))
    };
    let mut total = 0;
    in_rounds(cache, matchup, games, |slices| {
        let before = total;
        if let [only] = slices {
            total += take(only, &mut |group| file.append(group))?;
        } else {
            for held in slices.par_iter().map(hold).collect::<Vec<Result<_>>>() {
                let (steps, groups) = held?;
                groups.into_iter().try_for_each(|group| file.append(group)).map_err(failed)?;
                total += steps;
            }
        }
        Ok((total - before) as usize > slices.len() * StepEncoder::FULL)
    })?;
    file.close().map(|()| total).map_err(failed)
}

/// A file's columns come before its rows, so a rule file's games are played once for their names.
fn names_used(
    cache: &Cache,
    matchup: &Matchup,
    simulator: &Simulator,
    games: Range<u64>,
) -> Result<Vec<String>> {
    let mut counted = Counted::default();
    let count = |it: &Range<u64>| Ok(simulator.tally(it.clone(), &mut Rows::default())?.counted());
    in_rounds(cache, matchup, games, |slices| {
        for more in slices.par_iter().map(count).collect::<Vec<Result<_>>>() {
            counted.add(&more?);
        }
        counted.check_limits().map(|()| slices[0].end - slices[0].start >= MAX_TALLIED_GAMES)
    })?;
    Ok(counted.places.into_keys().collect())
}

/// Gives `play` a slice of the `games` for each thread, in order. It says whether they are large enough.
fn in_rounds(
    cache: &Cache,
    matchup: &Matchup,
    games: Range<u64>,
    mut play: impl FnMut(&[Range<u64>]) -> Result<bool>,
) -> Result<()> {
    let threads = if matchup.max_turns > MAX_HELD_TURNS { 1 } else { rayon::current_num_threads() };
    let (began, total) = (Instant::now(), games.end - games.start);
    let (mut first, mut size) = (games.start, 1);
    while first < games.end {
        let starts = (first..games.end).step_by(size as usize).take(threads);
        let slices = starts.map(|start| start..games.end.min(start + size)).collect_vec();
        let round_began = Instant::now();
        if !play(&slices)? && round_began.elapsed() < ROUND / 2 {
            size *= 2;
        }
        first = slices[slices.len() - 1].end;
        let played = first - games.start;
        let time_left = Some(began.elapsed().mul_f64((total - played) as f64 / played as f64));
        cache.monitor.playing(Progress { played, total, time_left });
        if cache.monitor.wants_stop() {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted; no steps are kept"));
        }
    }
    Ok(())
}
