//! One thread's share of a run: take games, play them, encode them, hand them in.

use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use super::jobs::{Job, Jobs};
use crate::store::table::{Batch, Openings, RowGroup};
use crate::{Result, Row};

/// The play that a worker takes on at once, and so that one span stands for. It keeps threads even
/// at the end of a run, stopping prompt, and a span quick to replay as a sample.
const SLICE: Duration = Duration::from_millis(25);
/// The most games taken at once, so that their rows stay in the cache until they are encoded.
const MAX_SLICE_GAMES: u64 = 1 << 14;
/// The longest that rows wait to be handed in.
const BATCH_WAIT: Duration = Duration::from_secs(1);

pub(super) fn work(jobs: &Jobs, out: &SyncSender<Result<RowGroup>>) {
    let mut worker =
        Worker { jobs, out, batch: Batch::default(), rows: Vec::new(), handed_in: Instant::now() };
    let mut play_all = || {
        while let Some(job) = jobs.next() {
            worker.play(job)?;
        }
        worker.hand_in()
    };
    if let Err(error) = play_all() {
        // If nobody listens, the run has already ended on another error.
        let _ = out.send(Err(error));
    }
}

struct Worker<'a> {
    jobs: &'a Jobs,
    out: &'a SyncSender<Result<RowGroup>>,
    batch: Batch,
    rows: Vec<Row>,
    handed_in: Instant,
}

impl Worker<'_> {
    fn play(&mut self, job: &Job) -> Result<()> {
        let simulator = self.jobs.simulator(job)?;
        let openings = Openings::new(simulator.setup().openings());
        let mut slice = self.jobs.first_slice(job);
        // The play that the batch's last span stands for, if it may grow.
        let mut span_took = SLICE;
        while let Some(games) = job.take(slice) {
            let began = Instant::now();
            self.rows.clear();
            simulator.play(games.clone(), &mut self.rows);
            self.batch.add(job.matchup, games.start, &self.rows, &openings);
            let took = began.elapsed();

            span_took = if span_took < SLICE && self.batch.join_last_spans() {
                span_took + took
            } else {
                took
            };
            self.jobs.note(job, games.end - games.start, took);
            slice = next_slice(slice, took);
            if self.batch.is_full() || self.handed_in.elapsed() >= BATCH_WAIT {
                self.hand_in()?;
            }
            if self.jobs.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn hand_in(&mut self) -> Result<()> {
        if !self.batch.is_empty() && self.out.send(Ok(self.batch.encode()?)).is_err() {
            self.jobs.stop();
        }
        self.handed_in = Instant::now();
        Ok(())
    }
}

/// The games that should fill a slice, given that `slice` of them `took` so long.
fn next_slice(slice: u64, took: Duration) -> u64 {
    // Growth is capped, since the first few games may have been unusually short.
    let growth = SLICE.div_duration_f64(took).min(16.0);
    ((slice as f64 * growth) as u64).clamp(1, MAX_SLICE_GAMES)
}
