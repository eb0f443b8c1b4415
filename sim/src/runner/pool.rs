//! Plays games on rayon's threads, and gathers them as they come.
//!
//! Workers play and encode. The calling thread only writes, so a slow game never holds up a part.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::cache::Cache;
use super::jobs::Jobs;
use super::worker::{self, Message, Uses};
use super::{Monitor, TracedGames};
use crate::store::FolderWriter;
use crate::store::table::{RowGroup, TableKind};
use crate::{Error, ErrorKind, Result};

/// The rows of a full part, which then takes some megabytes.
const PART_ROWS: u64 = 1 << 22;
/// The longest that encoded rows wait to be stored, which bounds what a crash loses.
const PART_WAIT: Duration = Duration::from_secs(2);
/// How often the monitor is consulted.
const TICK: Duration = Duration::from_millis(50);
/// How long workers get to hand in their rows once told to stop.
const GRACE: Duration = Duration::from_millis(500);
/// How long a first game may take before the monitor hears of it, and how long a failure waits for
/// earlier games, which may fail too.
const PATIENCE: Duration = Duration::from_secs(5);

/// Where the games go.
pub(super) struct Outputs<'a> {
    pub(super) writer: Option<&'a mut FolderWriter>,
    pub(super) traces: Option<&'a mut dyn FnMut(TracedGames)>,
}

pub(super) fn play(cache: &Arc<Cache>, jobs: Jobs, mut outputs: Outputs<'_>) -> Result<()> {
    let (jobs, workers) = (Arc::new(jobs), rayon::current_num_threads());
    let uses = Uses { table: outputs.writer.is_some(), trace: outputs.traces.is_some() };
    // Bounded, so that a slow disk holds the workers back and memory stays flat.
    let (sender, receiver) = mpsc::sync_channel(2 * workers);
    for _ in 0..workers {
        let (cache, jobs, sender) = (Arc::clone(cache), Arc::clone(&jobs), sender.clone());
        // Detached, so that stopping need not wait for a long game to end.
        rayon::spawn(move || worker::work(&cache, &jobs, uses, &sender));
    }
    drop(sender);

    let gathered = gather(&receiver, &jobs, &*cache.monitor, &mut outputs);
    jobs.stop();
    cache.monitor.finished();
    let recorded = outputs.writer.map_or(Ok(()), FolderWriter::record);
    // A failure to store comes first, since the other errors promise that the games are kept.
    let cause_of_stop = gathered?;
    recorded?;
    cause_of_stop.map_or(Ok(()), Err)
}

/// Gathers games until the workers are done, or have had their time to stop, and says why they did.
fn gather(
    messages: &Receiver<Message>,
    jobs: &Jobs,
    monitor: &dyn Monitor,
    Outputs { writer, traces }: &mut Outputs<'_>,
) -> Result<Option<Error>> {
    // The games come first, so that no tallies are ever stored without them.
    let mut store = |pending: [Vec<RowGroup>; 2]| {
        let mut tables = TableKind::ALL.into_iter().zip(pending);
        writer.as_mut().map_or(Ok(()), |writer| {
            tables.try_for_each(|(table, groups)| writer.store(table, groups))
        })
    };
    let (mut pending, mut rows, mut last_stored) = ([Vec::new(), Vec::new()], 0, Instant::now());
    let (mut causes, mut stopped, mut grace) = (Vec::new(), None::<Instant>, GRACE);
    let mut has_stalled = false;
    while stopped.is_none_or(|when| when.elapsed() < grace) {
        match messages.recv_timeout(TICK) {
            Ok(Message::Encoded(table, group)) => {
                rows += group.size();
                pending[table as usize].push(*group);
            }
            Ok(Message::Traced(games)) => traces.as_mut().map_or((), |take| take(*games)),
            Ok(Message::Failed(matchup, error)) => causes.push((matchup, error)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if rows >= PART_ROWS || (rows > 0 && last_stored.elapsed() >= PART_WAIT) {
            store(std::mem::take(&mut pending))?;
            (rows, last_stored) = (0, Instant::now());
        }
        monitor.playing(jobs.progress());
        if causes.is_empty()
            && !has_stalled
            && let Some(matchup) = jobs.stalled(PATIENCE)
        {
            monitor.first_game_is_slow(matchup, PATIENCE);
            has_stalled = true;
        }
        let is_interrupted = monitor.wants_stop();
        if is_interrupted {
            let error =
                Error::new(ErrorKind::Interrupted, "interrupted; the stored games are kept");
            causes.extend(causes.is_empty().then_some((0, error)));
            jobs.stop();
        }
        if let Some((matchup, game)) = causes.iter().map(place).min() {
            let waited = stopped.get_or_insert_with(Instant::now).elapsed();
            if !is_interrupted && jobs.has_unplayed_before(matchup, game) {
                grace = PATIENCE.min(waited + GRACE);
            }
        }
    }
    store(pending)?;
    // This is its matchup's first failure, unless the earlier games outlasted our patience.
    Ok(causes.into_iter().min_by_key(place).map(|(_, error)| error))
}

/// A failure's matchup and game. One that is in no game comes before them all.
fn place((matchup, error): &(usize, Error)) -> (usize, u64) {
    (*matchup, error.game().unwrap_or(0))
}
