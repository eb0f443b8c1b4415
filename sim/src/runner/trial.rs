//! How long a study would take to play, from a short trial of each kind of matchup.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::cache::Cache;
use super::jobs::kinds;
use crate::store::Manifest;
use crate::store::table::Batch;
use crate::study::Matchup;
use crate::{Bot, Registry, Result, Rows, Tallies, Wanted};

/// The play that all the trials share.
const PLAY: Duration = Duration::from_millis(300);
/// How long slow games and solver tables are waited for.
const DEADLINE: Duration = Duration::from_secs(2);
/// The most matchups of one title that are tried. The others are taken to be like them.
const MAX_TRIED: usize = 32;
/// The same for a study of rule files, each of whose matchups must first be compiled.
const MAX_TRIED_FILES: usize = 3;
/// A trial stops at this part of the games that it stands for, so that a small study is not played.
const MAX_PART: u64 = 20;

/// The time that playing would take on this machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeEstimate {
    /// With every thread at work.
    pub seconds: f64,
    /// Whether a game or a solver's table outlasted the trial, so that the time may be far longer.
    pub is_lower_bound: bool,
}

/// A matchup to try, and the games that it stands for.
type Trial = (Matchup, u64);

/// What the trial at `place` has found so far.
struct Timing {
    place: usize,
    setting_up: Duration,
    per_game: f64,
}

/// `None` if a title fails in the trial, which the run itself will explain, or if moves are to be
/// tried, which takes far longer than play.
pub(super) fn estimate(registry: &Registry, manifest: &Manifest) -> Option<TimeEstimate> {
    if manifest.study.tries_moves() {
        return None;
    }
    let trials = trials(manifest);
    let (sender, timings) = mpsc::channel();
    let (cache, tried) = (Cache::new(registry.clone(), Arc::new(())), trials.clone());
    let is_tallied = manifest.study.tallies;
    let is_playing = Arc::new(AtomicBool::new(false));
    let playing = Arc::clone(&is_playing);
    // Detached, since nothing can stop a game in its course.
    thread::spawn(move || {
        if let Err(error) = run(&cache, &tried, is_tallied, &playing, &sender) {
            let _ = sender.send(Err(error));
        }
    });

    let (deadline, mut heard) = (Instant::now() + DEADLINE, Instant::now());
    let mut found: Vec<Timing> = Vec::new();
    while let Ok(timing) = timings.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        let timing = timing.ok()?;
        found.truncate(timing.place);
        found.push(timing);
        heard = Instant::now();
    }
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let threads = rayon::current_num_threads().min(cores) as f64;
    let times = found.iter().zip(&trials).map(|(timing, &(_, games))| {
        timing.setting_up.as_secs_f64() + timing.per_game * games as f64 / threads.min(games as f64)
    });
    let unfinished = trials.get(found.len());
    // A matchup is set up once, and a rule file compiled once, whereas a game is one of many.
    let is_once = |it: &Matchup| {
        !is_playing.load(Relaxed) || it.rule_file.is_some() && !it.any_bot(Bot::is_slow)
    };
    let waits = unfinished.map_or(0.0, |(matchup, games)| match is_once(matchup) {
        true => 1.0,
        false => (*games as f64 / threads).ceil(),
    });
    let seconds = times.sum::<f64>() + waits * heard.elapsed().as_secs_f64();
    Some(TimeEstimate { seconds, is_lower_bound: unfinished.is_some() })
}

/// The middle matchup of each kind; or, of more kinds than are tried, of each run of them.
///
/// Titles differ a thousandfold in speed, so none stands for another.
fn trials(manifest: &Manifest) -> Vec<Trial> {
    let kinds = kinds(&manifest.study);
    let count = kinds.iter().max().map_or(0, |last| last + 1);
    let has_files = manifest.study.matchups.iter().any(|it| it.rule_file.is_some());
    let most = if has_files { MAX_TRIED_FILES } else { MAX_TRIED };
    let mut members = BTreeMap::<_, Vec<usize>>::new();
    for (number, kind) in kinds.into_iter().enumerate() {
        let matchup = &manifest.study.matchups[number];
        // The rungs of `expert` differ tenfold. The slowest is tried first, as it counts most.
        let nodes = matchup.bots.iter().filter_map(Bot::expert_nodes).max().filter(|_| has_files);
        let run = if nodes.is_some() { 0 } else { kind * count.min(most) / count };
        members.entry((Reverse(nodes), run, &matchup.title)).or_default().push(number);
    }
    let trials = members.into_values().map(|numbers| {
        let games = numbers.iter().map(|&number| manifest.wanted(number));
        let games = games.map(|games| games.end - games.start).sum();
        (manifest.study.matchups[numbers[numbers.len() / 2]].clone(), games)
    });
    trials.filter(|(_, games)| *games > 0).collect()
}

fn run(
    cache: &Cache,
    trials: &[Trial],
    is_tallied: bool,
    is_playing: &AtomicBool,
    out: &Sender<Result<Timing>>,
) -> Result<()> {
    let (mut batch, mut rows) = (Batch::default(), Rows::default());
    for (place, (matchup, games)) in trials.iter().enumerate() {
        is_playing.store(false, Relaxed);
        let began = Instant::now();
        let (simulator, openings) = (cache.simulator(matchup)?, cache.openings(matchup)?);
        let simulator = simulator
            .for_games(matchup.games, if is_tallied { Wanted::Tallies } else { Wanted::Rows });
        let (setting_up, began, mut played) = (began.elapsed(), Instant::now(), 0);
        is_playing.store(true, Relaxed);
        while played == 0
            || (played < games / MAX_PART && began.elapsed() < PLAY / trials.len() as u32)
        {
            let slice = played..played + played.clamp(1, 1 << 14);
            rows.clear();
            let mut tallies = (is_tallied || matchup.rule_file.is_some()).then(Tallies::default);
            simulator.play_into(slice.clone(), &mut rows, None, tallies.as_mut())?;
            // Encoding is a fair part of the work where games are short.
            batch.add(0, played, &rows, matchup.bots.len(), &openings);
            batch.encode()?;
            played = slice.end;
            let per_game = began.elapsed().as_secs_f64() / played as f64;
            if out.send(Ok(Timing { place, setting_up, per_game })).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::{Plan, Question, Settings};

    #[test]
    fn each_titles_games_are_timed_by_its_own() {
        let (registry, settings) = (Registry::standard(), Settings::default());
        let study = Plan::standard().into_study(&registry, Question::Run, &settings).unwrap();
        let manifest = Manifest::new(&registry, study, None, Vec::new()).unwrap();
        let trials = trials(&manifest);
        for title in registry.titles().map(|spec| &*spec.name) {
            let played = manifest.study.matchups.iter().filter(|it| it.title == title);
            let tried = trials.iter().filter(|(it, _)| it.title == title);
            let timed: u64 = tried.map(|(_, games)| games).sum();
            assert_eq!(timed, played.map(|it| it.games).sum::<u64>(), "{title}");
        }
    }
}
