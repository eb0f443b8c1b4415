//! The search: who gets more games, and who is chosen.
//!
//! Each round is judged on each candidate's first so many games, whatever else is stored. So a search
//! that is run again over its folder takes the same course.

use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::runner::Runner;
use ludometer_sim::store::{Folder, FolderWriter};
use ludometer_sim::study::{Choice, Metric, Requirement, Study};
use rayon::prelude::*;

use super::limits::{self, is_met, may_be_met};
use super::question;
use crate::stats::{Confidence, Estimate, Exact, ROUNDING, Sample, largest};
use crate::tables;

/// How sure a search is of each figure of all its candidates in all its rounds. It is fixed, so that
/// `--confidence` changes no game.
const LEVEL: f64 = 0.99;

/// A search among the matchups of a study.
#[derive(Debug)]
pub struct Search {
    limits: Vec<Requirement>,
    /// The most games of a candidate.
    budget: u64,
    confidence: Confidence,
    contenders: Vec<Contender>,
    /// The exact values of each matchup, if every one has them.
    exact: Option<Vec<Exact>>,
}

#[derive(Clone, Debug)]
struct Contender {
    /// Its matchups.
    cells: Range<usize>,
    /// The games that each is to have by the end of this round.
    games: u64,
    /// What those say of it, once they are judged.
    standing: Option<Standing>,
}

/// How a candidate's worst cell fares.
#[derive(Clone, Copy, Debug)]
struct Standing {
    imbalance: Option<Estimate>,
    meets_limits: bool,
    may_meet_limits: bool,
    /// If the search has exact values, and by them it meets the limits.
    exact_imbalance: Option<f64>,
}

/// What follows a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    /// Another, which is to bring the candidates to [`Search::games`].
    Round,
    /// The end, with the fairest candidate if any qualifies.
    Choice(Option<usize>),
}

impl Search {
    /// Readies a search among the matchups of `study`, whose fewest games become the budget of all.
    pub fn new(study: &mut Study) -> Result<Self> {
        let (requirements, budget) = question::complete(study)?;
        let first = (budget / 16).clamp(100, 1000).min(budget);
        let rounds = budget.div_ceil(first).next_power_of_two().ilog2() as usize + 1;
        let contender = |cells| Contender { cells, games: first, standing: None };
        Ok(Self {
            limits: limits::with_default(&requirements),
            budget,
            confidence: Confidence::new(LEVEL).shared_among(rounds * study.matchups.len()),
            contenders: study.candidate_cells().into_iter().map(contender).collect(),
            exact: None,
        })
    }

    /// Cuts `study` down to the games of the first round.
    pub fn begin(&self, study: &mut Study) {
        study.matchups.iter_mut().zip(self.games()).for_each(|(it, games)| it.games = games);
    }

    /// Goes round after round until there is a choice, and then confirms it.
    ///
    /// `play` plays the games that the folder lacks. A search that has ended keeps its choice.
    pub fn run(
        mut self,
        runner: &Runner,
        writer: &mut FolderWriter,
        play: impl Fn(&mut FolderWriter) -> Result<()>,
    ) -> Result<()> {
        if writer.folder().study().is_searching() {
            self.exact = exact_values(runner, writer.folder().study());
        }
        while writer.folder().study().is_searching() {
            play(writer)?;
            match self.judge(writer.folder())? {
                Next::Round => writer.extend(self.games())?,
                Next::Choice(choice) => writer.decide(Choice {
                    cells: choice.map_or(0..0, |place| self.contenders[place].cells.clone()),
                    is_exact: self.exact.is_some(),
                })?,
            }
        }
        play(writer)
    }

    /// The games that each matchup is to have by the end of this round.
    fn games(&self) -> impl Iterator<Item = u64> {
        self.contenders.iter().flat_map(|it| it.cells.clone().map(|_| it.games))
    }

    /// Judges the round whose games `folder` now holds.
    fn judge(&mut self, folder: &Folder) -> Result<Next> {
        let study = folder.study();
        let unjudged = self.contenders.iter().flat_map(|it| {
            it.cells.clone().map(|_| if it.standing.is_none() { it.games } else { 0 })
        });
        let games = unjudged.collect_vec();
        let counts = tables::game_counts(folder, &games)?;
        let needs_tallies = self.limits.iter().any(|limit| limit.metric.tally().is_some());
        let tallies = needs_tallies.then(|| tables::tally_sums(folder, &games)).transpose()?;
        let sample = |cell: usize| {
            let matchup = &study.matchups[cell];
            let sample = Sample::of(matchup.sides(), &counts[cell], matchup.max_turns);
            let sums = tallies.as_ref().and_then(|all| Some(all.get(&cell)?.sums.clone()));
            let tallies = sums.and_then(|it| it.beside(&counts[cell].details.points).totals());
            (cell, Sample { tallies, ..sample })
        };
        for place in 0..self.contenders.len() {
            if let Contender { cells, standing: None, .. } = &self.contenders[place] {
                let standing = self.standing(
                    &cells.clone().map(sample).collect_vec(),
                    study.has_every_cell(cells),
                );
                self.contenders[place].standing = Some(standing);
            }
        }
        Ok(self.advance())
    }

    /// A candidate that is not `whole` makes no game in some cell, and so meets no limit there.
    fn standing(&self, cells: &[(usize, Sample)], is_whole: bool) -> Standing {
        let confidence = self.confidence;
        let all = |holds: &dyn Fn(&Requirement, usize, &Sample) -> bool| {
            is_whole
                && cells
                    .iter()
                    .all(|(cell, sample)| self.limits.iter().all(|it| holds(it, *cell, sample)))
        };
        let imbalances =
            cells.iter().map(|(_, it)| it.read(&Metric::Imbalance, confidence)?.finished);
        let exact = self.exact.as_ref().filter(|exact| {
            all(&|limit, cell, sample| is_met(limit, sample, Some(&exact[cell]), confidence))
        });
        Standing {
            imbalance: imbalances.collect::<Option<Vec<_>>>().map(largest),
            meets_limits: all(&|limit, _, sample| is_met(limit, sample, None, confidence)),
            may_meet_limits: all(&|limit, _, sample| may_be_met(limit, sample, confidence)),
            exact_imbalance: exact.and_then(|exact| {
                let mut imbalances =
                    cells.iter().map(|(cell, _)| exact[*cell].value(&Metric::Imbalance));
                imbalances.try_fold(0.0, |worst: f64, it| Some(worst.max(it?)))
            }),
        }
    }

    /// Doubles the games of each candidate that might be the fairest to meet the limits.
    ///
    /// None is out for good: if the leader comes to break a limit, those that it beat are back.
    fn advance(&mut self) -> Next {
        let qualified = |contender: &Contender| {
            contender.standing.filter(|standing| standing.meets_limits)?.imbalance
        };
        let highs = self.contenders.iter().filter_map(qualified).map(|imbalance| imbalance.high);
        let (bar, exact_leader) = (highs.fold(f64::INFINITY, f64::min), self.exact_leader());
        let is_in = |standing: Standing| {
            standing.may_meet_limits && standing.imbalance.is_none_or(|it| it.low <= bar)
        };
        for (place, contender) in self.contenders.iter_mut().enumerate() {
            let is_in = contender.standing.is_some_and(is_in) || exact_leader == Some(place);
            if contender.games < self.budget && is_in {
                (contender.games, contender.standing) =
                    (self.budget.min(2 * contender.games), None);
            }
        }
        if self.contenders.iter().any(|contender| contender.standing.is_none()) {
            return Next::Round;
        }
        if self.exact.is_some() {
            return Next::Choice(exact_leader);
        }
        let finalists =
            self.contenders.iter().enumerate().filter(|(_, it)| it.games == self.budget);
        let finalists = finalists.filter_map(|(place, it)| Some((place, qualified(it)?.estimate)));
        Next::Choice(finalists.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place))
    }

    /// The fairest by exact values. Among equals, the games decide.
    fn exact_leader(&self) -> Option<usize> {
        let exact = |it: &Contender| it.standing?.exact_imbalance;
        let least = self.contenders.iter().filter_map(exact).reduce(f64::min)?;
        let sampled =
            |it: &Contender| it.standing.and_then(|it| it.imbalance).map_or(1.0, |it| it.estimate);
        let equals = self.contenders.iter().enumerate();
        let equals = equals.filter(|(_, it)| exact(it).is_some_and(|own| own - least < ROUNDING));
        let leader = equals
            .min_by(|(_, a), (_, b)| b.games.cmp(&a.games).then(sampled(a).total_cmp(&sampled(b))));
        leader.map(|(place, _)| place)
    }
}

/// The exact values of every matchup of `study`, if they are all cheap to find.
fn exact_values(runner: &Runner, study: &Study) -> Option<Vec<Exact>> {
    let plays = runner.random_plays(study);
    let matchups = study.matchups.par_iter().enumerate();
    matchups.map(|(number, it)| Some(Exact::of(&plays.of(number)?, it.max_turns))).collect()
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
        let contenders =
            [0.02, 0.2].map(|it| Contender { cells: 0..1, games: 100, standing: judged(it, true) });
        let confidence = Confidence::new(LEVEL);
        let mut search = Search {
            limits: vec![],
            budget: 150,
            confidence,
            contenders: contenders.into(),
            exact: None,
        };
        assert_eq!((search.advance(), search.games().collect()), (Next::Round, vec![150, 100]));
        search.contenders[0].standing = judged(0.02, false);
        assert_eq!((search.advance(), search.games().collect()), (Next::Round, vec![150, 150]));
        search.contenders[1].standing = judged(0.2, true);
        assert_eq!(search.advance(), Next::Choice(Some(1)));
    }
}
