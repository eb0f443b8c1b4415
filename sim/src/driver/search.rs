//! The search of a `tune`: who gets more games, and who is chosen.
//!
//! Each round is judged on each candidate's first so many games, whatever else is stored. So a search
//! that is run again over its folder takes the same course.

use std::iter::zip;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use crate::Result;
use crate::runner::Runner;
use crate::solver::RandomPlay;
use crate::store::{Folder, FolderWriter};
use crate::study::{Estimate, ROUNDING, Study};

/// Gives the standing of each candidate of a round, whose games the folder holds.
pub type Judge = fn(&Folder, &Round<'_>) -> Result<Vec<Standing>>;

/// What is to be judged at the end of a round.
#[derive(Debug)]
pub struct Round<'a> {
    /// Each candidate's matchups, and how many of their first games count.
    pub candidates: Vec<(Range<usize>, u64)>,
    /// The most rounds that a candidate can be judged in.
    pub most_rounds: usize,
    /// The exact answer for each matchup of the study, if every one has it.
    pub exact: Option<&'a [RandomPlay]>,
}

/// How a candidate's worst cell fares.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// In its finished games, if it has any.
    pub imbalance: Option<Estimate>,
    /// Whether its games meet the limits.
    pub meets_limits: bool,
    /// Whether more games might.
    pub may_meet_limits: bool,
    /// If the search has exact values, and by them it meets the limits.
    pub exact_imbalance: Option<f64>,
}

/// Cuts the study of a search down to the games that it begins with.
pub fn cut_to_first_round(study: &mut Study) {
    study.matchups.iter_mut().for_each(|it| it.games = first_round(it.games));
}

fn first_round(budget: u64) -> u64 {
    (budget / 16).clamp(100, 1000).min(budget)
}

pub(super) struct Search {
    /// The most games of a candidate.
    budget: u64,
    candidates: Vec<Candidate>,
    exact: Option<Vec<RandomPlay>>,
}

struct Candidate {
    /// Its matchups.
    cells: Range<usize>,
    /// The games that each is to have by the end of this round.
    games: u64,
    /// What those say of it, once they are judged.
    standing: Option<Standing>,
}

impl Search {
    /// `None` unless `study` is a search that has not ended.
    pub(super) fn of(runner: &Runner, study: &Study) -> Option<Self> {
        let budget = study.budget().filter(|_| study.is_searching())?;
        let candidate = |cells| Candidate { cells, games: first_round(budget), standing: None };
        let plays = runner.random_plays(study);
        Some(Self {
            budget,
            candidates: study.candidate_cells().into_iter().map(candidate).collect(),
            exact: (0..study.matchups.len()).into_par_iter().map(|it| plays.of(it)).collect(),
        })
    }

    /// Judges the round that the folder now holds, and asks it for the next, or for the confirmation.
    pub(super) fn end_round(&mut self, writer: &mut FolderWriter, judge: Judge) -> Result<()> {
        let doublings = self.budget.div_ceil(first_round(self.budget)).next_power_of_two().ilog2();
        let unjudged = self.candidates.iter_mut().filter(|it| it.standing.is_none()).collect_vec();
        let round = Round {
            candidates: unjudged.iter().map(|it| (it.cells.clone(), it.games)).collect(),
            most_rounds: doublings as usize + 1,
            exact: self.exact.as_deref(),
        };
        for (candidate, standing) in unjudged.into_iter().zip_eq(judge(writer.folder(), &round)?) {
            candidate.standing = Some(standing);
        }
        let mut study = writer.folder().study().clone();
        match self.advance() {
            Some(choice) => study.decide(choice, self.exact.is_some()),
            // A folder that is resumed may be some rounds ahead.
            None => zip(&mut study.matchups, self.games())
                .for_each(|(it, games)| it.games = it.games.max(games)),
        }
        writer.revise(study)
    }

    /// The games that each matchup is to have by the end of this round.
    fn games(&self) -> impl Iterator<Item = u64> {
        self.candidates.iter().flat_map(|it| it.cells.clone().map(|_| it.games))
    }

    /// Doubles the games of each candidate that might be the fairest to meet the limits.
    /// If there is none, it gives the cells of the choice, which are empty if no candidate qualifies.
    ///
    /// None is out for good: if the leader comes to break a limit, those that it beat are back.
    fn advance(&mut self) -> Option<Range<usize>> {
        let qualified = |candidate: &Candidate| {
            candidate.standing.filter(|standing| standing.meets_limits)?.imbalance
        };
        let highs = self.candidates.iter().filter_map(qualified).map(|imbalance| imbalance.high);
        let (bar, exact_leader) = (highs.fold(f64::INFINITY, f64::min), self.exact_leader());
        let is_in = |standing: Standing| {
            standing.may_meet_limits && standing.imbalance.is_none_or(|it| it.low <= bar)
        };
        for (place, candidate) in self.candidates.iter_mut().enumerate() {
            let is_in = candidate.standing.is_some_and(is_in) || exact_leader == Some(place);
            if candidate.games < self.budget && is_in {
                (candidate.games, candidate.standing) =
                    (self.budget.min(2 * candidate.games), None);
            }
        }
        if self.candidates.iter().any(|candidate| candidate.standing.is_none()) {
            return None;
        }
        let finalists = self.candidates.iter().filter(|it| it.games == self.budget);
        let finalists = finalists.filter_map(|it| Some((it, qualified(it)?.estimate)));
        let chosen = match self.exact {
            Some(_) => exact_leader.map(|place| &self.candidates[place]),
            None => finalists.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| it),
        };
        Some(chosen.map_or(0..0, |it| it.cells.clone()))
    }

    /// The fairest by exact values. Among equals, the games decide.
    fn exact_leader(&self) -> Option<usize> {
        let exact = |it: &Candidate| it.standing?.exact_imbalance;
        let least = self.candidates.iter().filter_map(exact).reduce(f64::min)?;
        let sampled =
            |it: &Candidate| it.standing.and_then(|it| it.imbalance).map_or(1.0, |it| it.estimate);
        let equals = self.candidates.iter().enumerate();
        let equals = equals.filter(|(_, it)| exact(it).is_some_and(|own| own - least < ROUNDING));
        let leader = equals
            .min_by(|(_, a), (_, b)| b.games.cmp(&a.games).then(sampled(a).total_cmp(&sampled(b))));
        leader.map(|(place, _)| place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(imbalance: f64, meets_limits: bool) -> Option<Standing> {
        let imbalance = Some(Estimate::around(imbalance, 0.01));
        Some(Standing {
            imbalance,
            meets_limits,
            may_meet_limits: meets_limits,
            exact_imbalance: None,
        })
    }

    #[test]
    fn a_beaten_candidate_returns_when_the_leader_breaks_a_limit() {
        let candidates = [(0..1, 0.02), (1..2, 0.2)].map(|(cells, it)| Candidate {
            cells,
            games: 100,
            standing: judged(it, true),
        });
        let mut search = Search { budget: 150, candidates: candidates.into(), exact: None };
        assert_eq!((search.advance(), search.games().collect()), (None, vec![150, 100]));
        search.candidates[0].standing = judged(0.02, false);
        assert_eq!((search.advance(), search.games().collect()), (None, vec![150, 150]));
        search.candidates[1].standing = judged(0.2, true);
        assert_eq!(search.advance(), Some(1..2));
    }
}
