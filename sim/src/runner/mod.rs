//! Plays a study's missing games on rayon's threads, and stores them as it goes.
//!
//! Workers play and encode. The calling thread only writes, so a slow game never holds up a part.

mod jobs;

mod worker;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::store::FolderWriter;
use crate::store::table::RowGroup;
use crate::study::{Matchup, Study};
use crate::{Bot, Registry, Result, Simulator};
use jobs::Jobs;

/// The rows of a full part, which then takes some megabytes.
const PART_ROWS: u64 = 1 << 22;
/// The longest that encoded rows wait to be stored, which bounds what a crash loses.
const PART_WAIT: Duration = Duration::from_secs(2);
/// How often the monitor is consulted.
const TICK: Duration = Duration::from_millis(50);
/// How long workers get to hand in their rows once told to stop.
const GRACE: Duration = Duration::from_millis(500);

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The games played so far.
    pub played: u64,
    /// The games that were left to play when the run began.
    pub total: u64,
    /// The time left, from the pace of each group of matchups.
    pub time_left: Option<Duration>,
}

/// Follows a run, and may stop it.
pub trait Monitor {
    /// Is told of progress, some twenty times a second.
    fn advance(&mut self, _progress: Progress) {}

    /// Whether to stop, keeping what has been played.
    fn wants_stop(&self) -> bool {
        false
    }
}

impl Monitor for () {}

/// A study's matchups, each known to be playable.
#[derive(Clone)]
pub struct Runner {
    registry: Registry,
    /// For each matchup, its simulator if that took real work to build.
    kept: Vec<Option<Simulator>>,
}

impl Runner {
    /// Builds the tables that the bots of `study` need, so that no refusal comes after play begins.
    pub fn new(registry: &Registry, study: &Study) -> Result<Self> {
        // One at a time, since a solver's table may take much memory and all the threads.
        let kept = study.matchups.iter().map(|matchup| {
            if !matchup.any_bot(Bot::solves) {
                return Ok(None);
            }
            let simulator =
                registry.simulator(matchup).map_err(|error| error.within(&matchup.label))?;
            Ok(Some(simulator).filter(Simulator::was_costly))
        });
        Ok(Self { registry: registry.clone(), kept: kept.collect::<Result<_>>()? })
    }

    /// The simulator of the study's `matchup`, whose place there is `number`.
    pub fn simulator(&self, number: usize, matchup: &Matchup) -> Result<Simulator> {
        match self.kept.get(number) {
            Some(Some(simulator)) => Ok(simulator.clone()),
            _ => self.registry.simulator(matchup),
        }
    }

    /// Plays the games that the folder lacks, until `monitor` wants it to stop.
    ///
    /// Call it from outside rayon's threads.
    pub fn play(&self, writer: &mut FolderWriter, monitor: &mut dyn Monitor) -> Result<()> {
        let folder = writer.folder();
        let jobs = Arc::new(Jobs::new(self, folder.study(), folder.gaps()));
        let workers = rayon::current_num_threads();
        // Bounded, so that a slow disk holds the workers back and memory stays flat.
        let (sender, receiver) = mpsc::sync_channel(2 * workers);
        for _ in 0..workers {
            let (jobs, sender) = (Arc::clone(&jobs), sender.clone());
            // Detached, so that stopping need not wait for a long game to end.
            rayon::spawn(move || worker::work(&jobs, &sender));
        }
        drop(sender);

        let stored = store_all(writer, &receiver, &jobs, monitor);
        jobs.stop();
        let recorded = writer.record();
        stored.and(recorded)
    }
}

/// Gathers row groups into parts until the workers are done, or have had their time to stop.
fn store_all(
    writer: &mut FolderWriter,
    groups: &Receiver<Result<RowGroup>>,
    jobs: &Jobs,
    monitor: &mut dyn Monitor,
) -> Result<()> {
    let (mut pending, mut rows) = (Vec::new(), 0);
    let (mut last_stored, mut stopped) = (Instant::now(), None::<Instant>);
    while stopped.is_none_or(|when| when.elapsed() < GRACE) {
        match groups.recv_timeout(TICK) {
            Ok(group) => {
                let group = group?;
                rows += group.spans.iter().map(|span| span.len()).sum::<u64>();
                pending.push(group);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if rows >= PART_ROWS || (rows > 0 && last_stored.elapsed() >= PART_WAIT) {
            writer.store(std::mem::take(&mut pending))?;
            (rows, last_stored) = (0, Instant::now());
        }
        monitor.advance(jobs.progress());
        if stopped.is_none() && monitor.wants_stop() {
            jobs.stop();
            stopped = Some(Instant::now());
        }
    }
    writer.store(pending)
}
