//! The race: who gets more games, and who is chosen.
//!
//! Each round is judged on each candidate's first so many games, whatever else is stored. So a race
//! that is run again over its folder takes the same course.

use itertools::Itertools;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Question, Study};
use ludometer_sim::{Error, Result};

use super::limits::Limit;
use super::sample::Sample;
use crate::stats::{Confidence, Estimate};
use crate::tables;

/// How sure a race is of each figure of all its candidates in all its rounds. It is fixed, so that
/// `--confidence` changes no game.
const LEVEL: f64 = 0.99;

/// A race among the matchups of a study.
#[derive(Debug)]
pub struct Race {
    limits: Vec<Limit>,
    /// The most games of a candidate.
    budget: u64,
    confidence: Confidence,
    runners: Vec<Runner>,
}

#[derive(Clone, Debug)]
struct Runner {
    /// The games that it is to have by the end of this round.
    games: u64,
    /// What those say of it, once they are judged.
    form: Option<Form>,
}

#[derive(Clone, Copy, Debug)]
struct Form {
    imbalance: Option<Estimate>,
    meets_limits: bool,
    may_meet_limits: bool,
}

/// What follows a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Another, which is to bring the candidates to [`Race::games`].
    Round,
    /// The end, with the fairest candidate if any qualifies.
    Choice(Option<usize>),
}

/// The question that `tune` asks, with its `requirements` in their canonical spelling and order.
pub fn question(requirements: &[String]) -> Result<Question> {
    let limits = requirements.iter().flat_map(|list| list.split(','));
    let limits: Vec<String> =
        limits.map(|it| Ok(it.parse::<Limit>()?.to_string())).collect::<Result<_>>()?;
    let requirements = limits.into_iter().sorted().dedup().collect();
    Ok(Question::Tune { requirements, budget: 0, is_decided: false })
}

impl Race {
    /// Readies a race among the matchups of `study`, whose fewest games become the budget of all.
    pub fn new(study: &mut Study) -> Result<Self> {
        check(study)?;
        let Question::Tune { requirements, budget, .. } = &mut study.question else {
            return Err(Error::input("only the study of a `tune` can be raced"));
        };
        *budget = study.matchups.iter().map(|matchup| matchup.games).min().unwrap_or(1);
        study.matchups.iter_mut().for_each(|matchup| matchup.games = *budget);
        let first = (*budget / 16).clamp(100, 1000).min(*budget);
        let rounds = budget.div_ceil(first).next_power_of_two().ilog2() as usize + 1;
        Ok(Self {
            limits: Limit::all(requirements)?,
            budget: *budget,
            confidence: Confidence::new(LEVEL).shared_among(rounds * study.matchups.len()),
            runners: vec![Runner { games: first, form: None }; study.matchups.len()],
        })
    }

    /// The games that each candidate is to have by the end of this round.
    pub fn games(&self) -> impl Iterator<Item = u64> {
        self.runners.iter().map(|runner| runner.games)
    }

    /// Judges the round whose games `folder` now holds.
    pub fn judge(&mut self, folder: &Folder) -> Result<Next> {
        let study = folder.study();
        let unjudged = self.runners.iter().map(|it| if it.form.is_none() { it.games } else { 0 });
        let wanted: Vec<u64> = unjudged.pad_using(study.matchups.len(), |_| 0).collect();
        let lengths = tables::length_counts(folder, &wanted)?;
        let figures = tables::figures_of(study, &lengths)?;
        for (place, Runner { form, .. }) in self.runners.iter_mut().enumerate() {
            let (totals, max_turns) = (&figures[place].0, study.matchups[place].max_turns);
            let sample = Sample { totals, lengths: &lengths[place], max_turns };
            form.get_or_insert_with(|| Form {
                imbalance: sample.imbalance(self.confidence),
                meets_limits: self.limits.iter().all(|it| it.is_met(&sample, self.confidence)),
                may_meet_limits: self
                    .limits
                    .iter()
                    .all(|it| it.may_be_met(&sample, self.confidence)),
            });
        }
        Ok(self.advance())
    }

    /// Doubles the games of each candidate that might be the fairest to meet the limits.
    ///
    /// None is out for good: if the leader comes to break a limit, those that it beat are back.
    fn advance(&mut self) -> Next {
        let qualified = |runner: &Runner| runner.form.filter(|form| form.meets_limits)?.imbalance;
        let highs = self.runners.iter().filter_map(qualified).map(|imbalance| imbalance.high);
        let bar = highs.fold(f64::INFINITY, f64::min);
        let is_in =
            |form: Form| form.may_meet_limits && form.imbalance.is_none_or(|it| it.low <= bar);
        for runner in &mut self.runners {
            if runner.games < self.budget && runner.form.is_some_and(is_in) {
                *runner = Runner { games: self.budget.min(2 * runner.games), form: None };
            }
        }
        if self.runners.iter().any(|runner| runner.form.is_none()) {
            return Next::Round;
        }
        let finalists = self.runners.iter().enumerate().filter(|(_, it)| it.games == self.budget);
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

    fn judged(imbalance: f64, meets_limits: bool) -> Option<Form> {
        let imbalance = Some(Estimate::around(imbalance, 0.01));
        Some(Form { imbalance, meets_limits, may_meet_limits: meets_limits })
    }

    #[test]
    fn a_beaten_candidate_returns_when_the_leader_breaks_a_limit() {
        let runners = [0.02, 0.2].map(|it| Runner { games: 100, form: judged(it, true) });
        let confidence = Confidence::new(LEVEL);
        let mut race = Race { limits: vec![], budget: 150, confidence, runners: runners.into() };
        assert_eq!((race.advance(), race.games().collect()), (Next::Round, vec![150, 100]));
        race.runners[0].form = judged(0.02, false);
        assert_eq!((race.advance(), race.games().collect()), (Next::Round, vec![150, 150]));
        race.runners[1].form = judged(0.2, true);
        assert_eq!(race.advance(), Next::Choice(Some(1)));
    }
}
