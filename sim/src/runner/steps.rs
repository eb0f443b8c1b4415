//! Replaying games into a file of their steps.

use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use super::Progress;
use super::cache::Cache;
use crate::play::counted::Counted;
use crate::store::atomic::{is_foreign, replace_file};
use crate::store::table::StepWriter;
use crate::study::Matchup;
use crate::{Error, ErrorKind, Result, Rows, Simulator, bail};

/// The games between two reports of progress, if the bots are quick.
const SLICE: u64 = 64;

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
    let names = match setup.tally_names() {
        Some(names) => names,
        None => names_used(cache, matchup, &simulator, games.clone())?,
    };
    let failed = |cause| Error::io("write", path, &io::Error::other(cause));
    let mut writer = StepWriter::new(BufWriter::new(file), games.start, setup.start_turns(), names)
        .map_err(failed)?;
    in_slices(cache, matchup, games, |slice| simulator.replay(slice, &mut writer))?;
    writer.finish().map_err(failed)
}

/// A file's columns come before its rows, so a rule file's games are played once for their names.
fn names_used(
    cache: &Cache,
    matchup: &Matchup,
    simulator: &Simulator,
    games: Range<u64>,
) -> Result<Vec<String>> {
    let mut counted = Counted::default();
    in_slices(cache, matchup, games, |slice| {
        counted.add(&simulator.tally(slice, &mut Rows::default())?.counted());
        counted.check_limits()
    })?;
    Ok(counted.places.into_keys().collect())
}

fn in_slices(
    cache: &Cache,
    matchup: &Matchup,
    games: Range<u64>,
    mut play: impl FnMut(Range<u64>) -> Result<()>,
) -> Result<()> {
    let size = if matchup.any_bot(|bot| bot.is_slow()) { 1 } else { SLICE };
    let (began, total) = (Instant::now(), games.end - games.start);
    for first in games.clone().step_by(size as usize) {
        let end = games.end.min(first + size);
        play(first..end)?;
        let played = end - games.start;
        let time_left = Some(began.elapsed().mul_f64((total - played) as f64 / played as f64));
        cache.monitor.playing(Progress { played, total, time_left });
        if cache.monitor.wants_stop() {
            return Err(Error::new(ErrorKind::Interrupted, "interrupted; no steps are kept"));
        }
    }
    Ok(())
}
