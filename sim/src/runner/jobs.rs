//! The games that are left to play, shared out among workers.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::Progress;
use crate::play::guard::lock;
use crate::store::{Gap, Lacking};
use crate::study::{Matchup, Study};
use crate::{Bot, Result, Simulator};

/// One gap in the table, from whose front workers take games.
pub(super) struct Job {
    pub(super) matchup: usize,
    pub(super) lacking: Lacking,
    next: AtomicU64,
    end: u64,
    /// The ends of the slices that were taken and are not played out.
    held: Mutex<Vec<u64>>,
    /// Kept while games are left, so that the workers who share them share their lanes too.
    simulator: Mutex<Option<Simulator>>,
}

impl Job {
    /// Its simulator, which the first to ask must `make` for the number of games that are left.
    pub(super) fn simulator(
        &self,
        make: impl FnOnce(u64) -> Result<Simulator>,
    ) -> Result<Simulator> {
        let mut kept = lock(&self.simulator);
        let left = self.end.saturating_sub(self.next.load(Relaxed));
        let simulator = kept.take().map_or_else(|| make(left), Ok)?;
        Ok(kept.insert(simulator).clone())
    }

    /// Takes up to `count` games, if any are left.
    pub(super) fn take(&self, count: u64) -> Option<Range<u64>> {
        let mut held = lock(&self.held);
        let start = self.next.fetch_add(count, Relaxed);
        if start >= self.end {
            drop(held);
            lock(&self.simulator).take();
            return None;
        }
        Some(start..*held.push_mut(self.end.min(start + count)))
    }

    /// Notes that these `games`, which were taken, are played.
    pub(super) fn release(&self, games: &Range<u64>) {
        lock(&self.held).retain(|&end| end != games.end);
    }

    fn is_open_before(&self, game: u64) -> bool {
        self.next.load(Relaxed) < self.end.min(game)
    }
}

/// For each matchup, the number of its kind: those of one group with the same bots, in any seats.
///
/// Games of one kind cost about the same. Kinds are numbered in the order in which they appear.
pub(super) fn kinds(study: &Study) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    let kinds = study.matchups.iter().map(|matchup| {
        let (mut bots, next) = (matchup.bot_names(), numbers.len());
        bots.sort_unstable();
        *numbers.entry((matchup.group, bots)).or_insert(next)
    });
    kinds.collect()
}

/// The pace of one kind of matchup.
#[derive(Default)]
struct Pace {
    total: u64,
    /// The matchup whose game began first, and when.
    begun: OnceLock<(usize, Instant)>,
    played: AtomicU64,
    nanoseconds: AtomicU64,
}

pub(super) struct Jobs {
    pub(super) study: Study,
    jobs: Vec<Job>,
    /// The first job that no worker has begun.
    unbegun: AtomicUsize,
    kinds: Vec<usize>,
    paces: Vec<Pace>,
    /// Once the run is stopping: a matchup, and the game before which it is still played.
    cutoff: Mutex<Option<(usize, u64)>>,
}

impl Jobs {
    pub(super) fn new(study: &Study, gaps: Vec<(Gap, Lacking)>) -> Self {
        let (kinds, mut paces) = (kinds(study), Vec::new());
        paces.resize_with(kinds.iter().max().map_or(0, |last| last + 1), Pace::default);
        let has_several_kinds = paces.len() > 1;
        let (mut trials, mut jobs) = (Vec::new(), Vec::new());
        for (Gap { matchup, mut games }, lacking) in gaps {
            let job = |Range { start, end }| Job {
                matchup,
                lacking,
                next: AtomicU64::new(start),
                end,
                held: Mutex::default(),
                simulator: Mutex::default(),
            };
            let pace = &mut paces[kinds[matchup]];
            let is_first = pace.total == 0;
            pace.total += games.end - games.start;
            // Titles differ a thousandfold in pace, so a trial of each comes first, to tell the time left.
            let trial = 16 * first_slice(&study.matchups[matchup]);
            if is_first && has_several_kinds && games.end - games.start > 64 * trial {
                trials.push(job(games.start..games.start + trial));
                games.start += trial;
            }
            jobs.push(job(games));
        }
        trials.append(&mut jobs);
        Self {
            study: study.clone(),
            jobs: trials,
            unbegun: AtomicUsize::new(0),
            kinds,
            paces,
            cutoff: Mutex::default(),
        }
    }

    /// A job of its own for a worker, while there are such; then any with games left, to share.
    pub(super) fn next(&self) -> Option<&Job> {
        let own = self.jobs.get(self.unbegun.fetch_add(1, Relaxed));
        own.into_iter()
            .chain(&self.jobs)
            .find(|job| job.is_open_before(job.end) && !self.is_cut_off(job))
    }

    /// Whether the run is stopping, and needs no more of `job`.
    pub(super) fn is_cut_off(&self, job: &Job) -> bool {
        lock(&self.cutoff).is_some_and(|(it, game)| it != job.matchup || !job.is_open_before(game))
    }

    pub(super) fn matchup(&self, job: &Job) -> &Matchup {
        &self.study.matchups[job.matchup]
    }

    /// Notes that a worker is ready to play `job`, and says how many games it should take first.
    pub(super) fn begin(&self, job: &Job) -> u64 {
        let pace = &self.paces[self.kinds[job.matchup]];
        pace.begun.get_or_init(|| (job.matchup, Instant::now()));
        if pace.played.load(Relaxed) == 0 { 1 } else { first_slice(self.matchup(job)) }
    }

    /// A matchup of whose kind no game has ended, though one began over `patience` ago.
    pub(super) fn stalled(&self, patience: Duration) -> Option<&Matchup> {
        let waiting =
            self.paces.iter().filter(|pace| pace.total > 0 && pace.played.load(Relaxed) == 0);
        let mut begun = waiting.filter_map(|pace| pace.begun.get());
        begun.find(|(_, when)| when.elapsed() > patience).map(|&(it, _)| &self.study.matchups[it])
    }

    pub(super) fn note(&self, job: &Job, games: u64, took: Duration) {
        let pace = &self.paces[self.kinds[job.matchup]];
        pace.nanoseconds.fetch_add(took.as_nanos() as u64, Relaxed);
        pace.played.fetch_add(games, Relaxed);
    }

    pub(super) fn progress(&self) -> Progress {
        let (mut played, mut total, mut nanoseconds) = (0, 0, 0);
        // The time left in kinds that have a pace, and the games left in those that have none yet.
        let (mut paced, mut unpaced) = (0.0, 0);
        for pace in &self.paces {
            let (done, took) = (pace.played.load(Relaxed), pace.nanoseconds.load(Relaxed));
            (played, total, nanoseconds) = (played + done, total + pace.total, nanoseconds + took);
            match done {
                0 => unpaced += pace.total,
                _ => paced += (pace.total - done) as f64 * took as f64 / done as f64,
            }
        }
        let left = paced + unpaced as f64 * nanoseconds as f64 / played as f64;
        let seconds = left / 1e9 / rayon::current_num_threads() as f64;
        Progress { played, total, time_left: Duration::try_from_secs_f64(seconds).ok() }
    }

    pub(super) fn stop(&self) {
        *lock(&self.cutoff) = Some((0, 0));
    }

    /// Gives `job` up, and stops all but the games of its matchup before `game`, which may fail too.
    pub(super) fn fail(&self, job: &Job, game: u64) {
        let (mut cutoff, own) = (lock(&self.cutoff), (job.matchup, game));
        *cutoff = Some(cutoff.map_or(own, |other| other.min(own)));
        job.next.fetch_max(job.end, Relaxed);
    }

    /// Whether any game of `matchup` before `game` is in play, or is yet to be taken.
    pub(super) fn has_unplayed_before(&self, matchup: usize, game: u64) -> bool {
        let mut own = self.jobs.iter().filter(|job| job.matchup == matchup);
        own.any(|job| job.is_open_before(game) || lock(&job.held).iter().any(|&end| end <= game))
    }
}

fn first_slice(matchup: &Matchup) -> u64 {
    if matchup.any_bot(Bot::is_slow) || matchup.has_scripts() { 1 } else { 16 }
}
