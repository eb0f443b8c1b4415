//! Decides what a study plays next, and has the runner play it.
//!
//! Statistics are no part of this crate, so the caller brings them, as a [`Judge`](tune::Judge) or a [`Recorder`].

mod ladder;
pub mod tune;

use rayon::prelude::*;

pub use ladder::ladder;

use crate::runner::{Runner, TracedGames, offers_choices};
use crate::solver::RandomPlay;
use crate::store::FolderWriter;
use crate::study::Study;
use crate::{Result, bail};

/// Refuses a study of `moves` in which some variant has none to compare.
pub fn require_choices(runner: &Runner, study: &Study) -> Result<()> {
    for matchup in study.matchups.iter().filter(|it| it.rotation == 0) {
        let label = &matchup.label;
        if !offers_choices(&runner.setup(matchup)?).map_err(|error| error.within(label))? {
            bail!("{label} gives its players no choices, so it has no moves to compare; use `run`");
        }
    }
    Ok(())
}

/// Sums up the games of a `check`.
pub trait Recorder: Sync {
    /// Takes some games. They come in any order.
    fn add(&mut self, games: TracedGames);

    /// Whether it needs the exact answer for `matchup`, now that it has all the games.
    fn needs_exact(&self, matchup: usize) -> bool;
}

/// Plays every game of `study` afresh for `recorder`, and gives each exact answer that it needs, if
/// that is cheap to find.
///
/// A `writer`, whose folder must be this study's and hold no game yet, stores the games too.
pub fn record(
    runner: &Runner,
    study: &Study,
    writer: Option<&mut FolderWriter>,
    recorder: &mut impl Recorder,
) -> Result<Vec<Option<RandomPlay>>> {
    runner.trace(study, writer, &mut |games| recorder.add(games))?;
    let (plays, matchups) = (runner.random_plays(study), 0..study.matchups.len());
    Ok(matchups.into_par_iter().map(|it| recorder.needs_exact(it).then(|| plays.of(it))?).collect())
}
