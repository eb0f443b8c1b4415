//! One thread's share of a run: take games, play them, encode them, hand them in.

use std::ops::Range;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use super::cache::Cache;
use super::jobs::{Job, Jobs};
use crate::play::trace::traces;
use crate::store::table::{Batch, Openings, RowGroup, StepHashes, TableKind, TallyBatch};
use crate::{Error, Result, Rows, Simulator, Tallies, Wanted};

/// The play that a worker takes on at once, and so that one span stands for. It keeps threads even
/// at the end of a run, stopping prompt, and a span quick to replay as a sample.
const SLICE: Duration = Duration::from_millis(25);
/// A slice of a rule file's games costs a call to another process, so it is longer.
const RULE_FILE_SLICE: Duration = Duration::from_millis(150);
/// The most games taken at once, so that their rows stay in the cache until they are encoded.
const MAX_SLICE_GAMES: u64 = 1 << 14;
/// A game has several rows of tallies.
const MAX_TALLIED_GAMES: u64 = 1 << 12;
/// With items it may have thousands. Reading a larger row group takes fresh memory each time.
const MAX_TALLY_ROWS: u64 = 1 << 16;
/// The longest that rows wait to be handed in.
const BATCH_WAIT: Duration = Duration::from_secs(1);

/// What is made of each game.
#[derive(Clone, Copy)]
pub(super) struct Uses {
    /// What the folder lacks of it, encoded for the tables.
    pub(super) table: bool,
    pub(super) trace: bool,
}

/// What a worker hands in.
pub(super) enum Message {
    Encoded(TableKind, Box<RowGroup>),
    Traced(Box<TracedGames>),
    /// In the matchup with this number.
    Failed(usize, Error),
}

/// Consecutive games of one matchup, each with a hash of its every move and roll.
#[derive(Debug)]
pub struct TracedGames {
    /// The matchup's number.
    pub matchup: usize,
    /// The first game's.
    pub first_game: u64,
    /// Each game's row.
    pub rows: Rows,
    /// Each game's hash.
    pub traces: Vec<u64>,
    /// What they count, if the matchup has tallies.
    pub tallies: Option<Tallies>,
}

pub(super) fn work(cache: &Cache, jobs: &Jobs, uses: Uses, out: &SyncSender<Message>) {
    let (batch, tally_batch, rows, tally_rows) = Default::default();
    let mut worker = Worker {
        cache,
        jobs,
        uses,
        out,
        batch,
        tally_batch,
        rows,
        tally_rows,
        handed_in: Instant::now(),
    };
    while let Some(job) = jobs.next() {
        if let Err(error) = worker.play(job) {
            jobs.fail(job, error.game().unwrap_or(0));
            // The games that were finished before a failure are kept.
            worker.flush();
            worker.send(Message::Failed(job.matchup, jobs.matchup(job).blame(error)));
        }
    }
    worker.flush();
}

struct Worker<'a> {
    cache: &'a Cache,
    jobs: &'a Jobs,
    uses: Uses,
    out: &'a SyncSender<Message>,
    batch: Batch,
    tally_batch: TallyBatch,
    rows: Rows,
    /// Those of the last slice.
    tally_rows: u64,
    handed_in: Instant,
}

impl Worker<'_> {
    /// Plays slices of `job` until none is left, and sizes each by the time that the last took.
    fn play(&mut self, job: &Job) -> Result<()> {
        let matchup = self.jobs.matchup(job);
        let (simulator, openings) = (self.simulator(job)?, self.cache.openings(matchup)?);
        let mut slice = self.jobs.begin(job);
        let length = if matchup.rule_file.is_some() { RULE_FILE_SLICE } else { SLICE };
        let most = if job.lacking.tallies { MAX_TALLIED_GAMES } else { MAX_SLICE_GAMES };
        // The play that the batch's last span stands for, if it may grow.
        let mut span_took = SLICE;
        while let Some(games) = job.take(slice) {
            let began = Instant::now();
            let is_stored = self.play_slice(job, games.clone(), &simulator, &openings)?;
            job.release(&games);
            let took = began.elapsed();
            let is_joined = span_took < SLICE && is_stored && self.batch.join_last_spans();
            span_took = if is_joined { span_took + took } else { took };
            self.jobs.note(job, self.rows.len() as u64, took);
            let fitting = MAX_TALLY_ROWS * slice / self.tally_rows.max(1);
            slice = next_slice(slice, took, length).min(most).min(fitting.max(1));
            let is_full = self.batch.is_full() || self.tally_batch.is_full();
            if is_full || self.handed_in.elapsed() >= BATCH_WAIT {
                self.hand_in()?;
            }
            if self.jobs.is_cut_off(job) {
                break;
            }
        }
        Ok(())
    }

    fn simulator(&self, job: &Job) -> Result<Simulator> {
        let wanted = if job.lacking.tallies { Wanted::Tallies } else { Wanted::Rows };
        job.simulator(|games_left| {
            // A trace is of every step, which lanes do not give.
            let games = if self.uses.trace { 0 } else { games_left };
            Ok(self.cache.simulator(self.jobs.matchup(job))?.for_games(games, wanted))
        })
    }

    /// Plays `games`, and makes of them all that is wanted. Says whether the batch gained their rows.
    fn play_slice(
        &mut self,
        job: &Job,
        games: Range<u64>,
        simulator: &Simulator,
        openings: &Openings,
    ) -> Result<bool> {
        let (matchup, first_game) = (job.matchup, games.start);
        let seats = self.jobs.matchup(job).bots.len();
        let stores_rows = self.uses.table && job.lacking.rows;
        let stores_hashes = stores_rows
            && first_game < StepHashes::GAMES
            && self.jobs.study.counts_distinct_games(self.jobs.matchup(job));
        let mut hashes = (stores_hashes || self.uses.trace).then(Vec::new);
        let mut tallies = job.lacking.tallies.then(Tallies::default);
        self.rows.clear();
        let played =
            simulator.play_into(games.clone(), &mut self.rows, hashes.as_mut(), tallies.as_mut());
        let hashes = hashes.unwrap_or_default();
        self.tally_rows = tallies.as_ref().map_or(0, |it| it.rows().len() as u64);

        // The games before a failure are stored too.
        let is_stored = stores_rows && !self.rows.is_empty();
        if is_stored {
            self.batch.add(matchup, first_game, &self.rows, seats, openings);
        }
        if stores_hashes && is_stored {
            self.batch.step_hashes.push(StepHashes { matchup, first_game, hashes: hashes.clone() });
        }
        played?;
        if let Some(tallies) = tallies.as_ref().filter(|_| self.uses.table) {
            self.tally_batch.add(matchup, games, tallies);
        }
        if self.uses.trace {
            let (rows, traces) =
                (self.rows.clone(), traces(first_game, &self.rows, &hashes).collect());
            let games = TracedGames { matchup, first_game, rows, traces, tallies };
            self.send(Message::Traced(Box::new(games)));
        }
        Ok(is_stored)
    }

    fn hand_in(&mut self) -> Result<()> {
        if !self.batch.is_empty() {
            let group = self.batch.encode()?;
            self.send(Message::Encoded(TableKind::Games, Box::new(group)));
        }
        if !self.tally_batch.is_empty() {
            let group = self.tally_batch.encode()?;
            self.send(Message::Encoded(TableKind::Tallies, Box::new(group)));
        }
        self.handed_in = Instant::now();
        Ok(())
    }

    fn flush(&mut self) {
        if let Err(error) = self.hand_in() {
            self.jobs.stop();
            self.send(Message::Failed(0, error));
        }
    }

    fn send(&self, message: Message) {
        // If nobody listens, the run has ended.
        if self.out.send(message).is_err() {
            self.jobs.stop();
        }
    }
}

/// The games that should fill a slice of this `length`, given that `slice` of them `took` so long.
fn next_slice(slice: u64, took: Duration, length: Duration) -> u64 {
    // Growth is capped, since the first few games may have been unusually short.
    let growth = length.div_duration_f64(took).min(16.0);
    ((slice as f64 * growth) as u64).max(1)
}
