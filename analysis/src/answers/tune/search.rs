//! The search: who gets more games, and who is chosen.
//!
//! Each round is judged on each candidate's first so many games, whatever else is stored. So a search
//! that is run again over its folder takes the same course.

use itertools::{Itertools, izip};
use ludometer_sim::store::{Folder, FolderWriter};
use ludometer_sim::study::{Question, Requirement, Study};
use ludometer_sim::{Error, Result};

use super::limits::{self, is_met, may_be_met};
use crate::stats::{Confidence, Estimate, Sample, Totals};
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
}

#[derive(Clone, Debug)]
struct Contender {
    /// The games that it is to have by the end of this round.
    games: u64,
    /// What those say of it, once they are judged.
    standing: Option<Standing>,
}

#[derive(Clone, Copy, Debug)]
struct Standing {
    imbalance: Option<Estimate>,
    meets_limits: bool,
    may_meet_limits: bool,
}

/// What follows a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    /// Another, which is to bring the candidates to [`Search::games`].
    Round,
    /// The end, with the fairest candidate if any qualifies.
    Choice(Option<usize>),
}

/// The question that `tune` asks, with its `requirements` in their canonical order.
pub fn question(requirements: &[String]) -> Result<Question> {
    let limits = requirements.iter().flat_map(|list| list.split(','));
    let limits: Vec<Requirement> = limits.map(str::parse).collect::<Result<_>>()?;
    let requirements = limits.into_iter().sorted_by_key(Requirement::to_string).dedup().collect();
    Ok(Question::Tune { requirements, budget: 0, is_decided: false })
}

impl Search {
    /// Readies a search among the matchups of `study`, whose fewest games become the budget of all.
    pub fn new(study: &mut Study) -> Result<Self> {
        check(study)?;
        let Question::Tune { requirements, budget, .. } = &mut study.question else {
            return Err(Error::input("only the study of a `tune` can be searched"));
        };
        *budget = study.matchups.iter().map(|matchup| matchup.games).min().unwrap_or(1);
        study.matchups.iter_mut().for_each(|matchup| matchup.games = *budget);
        let first = (*budget / 16).clamp(100, 1000).min(*budget);
        let rounds = budget.div_ceil(first).next_power_of_two().ilog2() as usize + 1;
        Ok(Self {
            limits: limits::with_default(requirements),
            budget: *budget,
            confidence: Confidence::new(LEVEL).shared_among(rounds * study.matchups.len()),
            contenders: vec![Contender { games: first, standing: None }; study.matchups.len()],
        })
    }

    /// Cuts `study` down to the games of the first round.
    pub fn begin(&self, study: &mut Study) {
        study.matchups.iter_mut().zip(self.games()).for_each(|(it, games)| it.games = games);
    }

    /// Goes round after round until there is a choice, and then confirms it.
    ///
    /// `play` plays the games that the folder lacks.
    pub fn run(
        mut self,
        writer: &mut FolderWriter,
        play: impl Fn(&mut FolderWriter) -> Result<()>,
    ) -> Result<()> {
        loop {
            play(writer)?;
            match self.judge(writer.folder())? {
                Next::Round => writer.extend(self.games())?,
                Next::Choice(choice) => {
                    writer.decide(choice)?;
                    return play(writer);
                }
            }
        }
    }

    /// The games that each candidate is to have by the end of this round.
    fn games(&self) -> impl Iterator<Item = u64> {
        self.contenders.iter().map(|contender| contender.games)
    }

    /// Judges the round whose games `folder` now holds.
    fn judge(&mut self, folder: &Folder) -> Result<Next> {
        let (study, confidence) = (folder.study(), self.confidence);
        let unjudged =
            self.contenders.iter().map(|it| if it.standing.is_none() { it.games } else { 0 });
        let wanted: Vec<u64> = unjudged.pad_using(study.matchups.len(), |_| 0).collect();
        let lengths = tables::length_counts(folder, &wanted)?;
        for (contender, matchup, lengths) in izip!(&mut self.contenders, &study.matchups, &lengths)
        {
            let totals = &Totals::of(matchup.bots.len(), lengths);
            let sample = Sample { totals, lengths, max_turns: matchup.max_turns };
            contender.standing.get_or_insert_with(|| Standing {
                imbalance: sample.imbalance(confidence),
                meets_limits: self.limits.iter().all(|it| is_met(it, &sample, confidence)),
                may_meet_limits: self.limits.iter().all(|it| may_be_met(it, &sample, confidence)),
            });
        }
        Ok(self.advance())
    }

    /// Doubles the games of each candidate that might be the fairest to meet the limits.
    ///
    /// None is out for good: if the leader comes to break a limit, those that it beat are back.
    fn advance(&mut self) -> Next {
        let qualified = |contender: &Contender| {
            contender.standing.filter(|standing| standing.meets_limits)?.imbalance
        };
        let highs = self.contenders.iter().filter_map(qualified).map(|imbalance| imbalance.high);
        let bar = highs.fold(f64::INFINITY, f64::min);
        let is_in = |standing: Standing| {
            standing.may_meet_limits && standing.imbalance.is_none_or(|it| it.low <= bar)
        };
        for contender in &mut self.contenders {
            if contender.games < self.budget && contender.standing.is_some_and(is_in) {
                *contender =
                    Contender { games: self.budget.min(2 * contender.games), standing: None };
            }
        }
        if self.contenders.iter().any(|contender| contender.standing.is_none()) {
            return Next::Round;
        }
        let finalists =
            self.contenders.iter().enumerate().filter(|(_, it)| it.games == self.budget);
        let finalists = finalists.filter_map(|(place, it)| Some((place, qualified(it)?.estimate)));
        Next::Choice(finalists.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place))
    }
}

fn check(study: &Study) -> Result<()> {
    if study.matchups.iter().any(|matchup| matchup.rotation > 0) {
        return Err(Error::input(
            "tune chooses one matchup, so it cannot pool rotations; leave --rotate out, or use `sweep`",
        ));
    }
    if study.matchups.len() < 2 && study.groups.iter().all(|group| group.axes.is_empty()) {
        return Err(Error::input(
            "tune needs candidates to choose from, as `tune snakes-and-ladders --vary head_start=0..12`",
        ));
    }
    match study.matchups.iter().find(|matchup| matchup.bots.len() < 2) {
        Some(alone) => Err(Error::input(format!(
            "{} has one player, so it cannot be unfair; give every candidate two or more",
            alone.label
        ))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(imbalance: f64, meets_limits: bool) -> Option<Standing> {
        let imbalance = Some(Estimate::around(imbalance, 0.01));
        Some(Standing { imbalance, meets_limits, may_meet_limits: meets_limits })
    }

    #[test]
    fn a_beaten_candidate_returns_when_the_leader_breaks_a_limit() {
        let contenders = [0.02, 0.2].map(|it| Contender { games: 100, standing: judged(it, true) });
        let confidence = Confidence::new(LEVEL);
        let mut search =
            Search { limits: vec![], budget: 150, confidence, contenders: contenders.into() };
        assert_eq!((search.advance(), search.games().collect()), (Next::Round, vec![150, 100]));
        search.contenders[0].standing = judged(0.02, false);
        assert_eq!((search.advance(), search.games().collect()), (Next::Round, vec![150, 150]));
        search.contenders[1].standing = judged(0.2, true);
        assert_eq!(search.advance(), Next::Choice(Some(1)));
    }
}
