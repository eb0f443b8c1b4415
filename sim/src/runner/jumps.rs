//! What each jump of a race board does, found by leaving it out.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

use crate::board::{Board, Jump};
use crate::solver::RandomPlay;
use crate::study::Matchup;
use crate::{Result, Rows, Setup};

/// The most jumps that are left out.
const MAX_JUMPS: usize = 40;
/// The solver's budget for each board.
const STATES: u64 = 100_000;
/// A sample of each board has about so many turns, in at most so many games.
const SAMPLE_TURNS: f64 = 2e6;
const MAX_SAMPLE: u64 = 20_000;
/// A board may be unwinnable without a ladder, so its games stop at so many times the mean length.
const PATIENCE: f64 = 30.0;

/// Random play on a whole board, and without each of some jumps.
#[derive(Clone, Debug)]
pub struct JumpTrials {
    /// The jumps that were left out: all of them, or else the longest.
    pub jumps: Vec<Jump>,
    /// The results on the whole board, then without each of those.
    pub results: TrialResults,
}

/// The results on several boards.
#[derive(Clone, Debug)]
pub enum TrialResults {
    /// From the solver.
    Exact(Vec<RandomPlay>),
    /// The same games on each, with the same dice.
    Sampled(Vec<Rows>),
}

impl JumpTrials {
    /// `None` if `board` has no jump that can be left out, or its games are too long to sample.
    pub(super) fn of(
        setup: &Setup,
        board: &Board,
        matchup: &Matchup,
        mean_turns: f64,
    ) -> Result<Option<Self>> {
        let length = |jump: &Jump| Reverse(jump.numbers[0].abs_diff(jump.numbers[1]));
        let longest = board.jumps.iter().copied().sorted_by_key(length).take(MAX_JUMPS);
        let jumps = longest.sorted_by_key(|jump| jump.numbers).collect_vec();
        let without: Option<Vec<Setup>> =
            jumps.iter().map(|&it| setup.without(it)).collect::<Result<_>>()?;
        let Some(mut setups) = without.filter(|it| !it.is_empty()) else { return Ok(None) };
        setups.insert(0, setup.clone());

        let exact = setups.par_iter().map(|it| it.exact_if_cheap(matchup.max_turns, STATES));
        if let Some(exact) = exact.collect() {
            return Ok(Some(Self { jumps, results: TrialResults::Exact(exact) }));
        }
        let games = ((SAMPLE_TURNS / mean_turns) as u64).min(MAX_SAMPLE).min(matchup.games);
        if games < 2 {
            return Ok(None);
        }
        let cap = matchup.max_turns.min((PATIENCE * mean_turns) as u32);
        let sample = |setup: &Setup| {
            let mut rows = Rows::default();
            setup.simulator(&matchup.bots, matchup.seed, cap)?.play(0..games, &mut rows)?;
            Ok(rows)
        };
        let samples = setups.par_iter().map(sample).collect::<Result<_>>()?;
        Ok(Some(Self { jumps, results: TrialResults::Sampled(samples) }))
    }
}
