//! The study of a `tune`, which grows as it goes on.
//!
//! Its candidates gain games round by round, and a search adds more of them. At the end the choice is
//! added once more, on a fresh seed.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;

use itertools::{Itertools, chain};

use super::model::runs;
use super::resolve::list_amendments;
use super::{Axis, Group, Matchup, Metric, Question, Requirement, Skipped, Study, Tune};
use crate::play::streams::derived_seed;

/// The share of its games that a candidate may draw or leave unfinished, by default.
const MAX_UNDECIDED: f64 = 0.5;

impl Study {
    /// Whether it is a `tune` that plays only some cells of its grid.
    pub fn is_search(&self) -> bool {
        self.question.tune().is_some_and(|tune| tune.most_candidates.is_some())
    }

    /// The matchups that play the choice again, once there is one.
    pub fn confirmation(&self) -> Range<usize> {
        let is_decided = self.question.tune().is_some_and(|tune| tune.is_decided);
        let fresh = self.matchups.iter().rev().take_while(|it| is_decided && it.seed != self.seed);
        self.matchups.len() - fresh.count()..self.matchups.len()
    }

    /// Every matchup but those.
    pub fn candidates(&self) -> &[Matchup] {
        &self.matchups[..self.confirmation().start]
    }

    /// How many of those it may come to have.
    pub(crate) fn most_matchups(&self) -> usize {
        let most = self.question.tune().and_then(|tune| tune.most_candidates);
        most.map_or(self.candidates().len(), |most| most.saturating_mul(self.cells_across(0)))
    }

    /// The keys of the grid over which each candidate is held to its worst cell.
    pub fn across(&self) -> &[String] {
        self.question.tune().map_or(&[], |tune| &tune.across)
    }

    /// The matchups of each candidate: one, or those that differ only in the keys `across`.
    pub fn candidate_cells(&self) -> Vec<Range<usize>> {
        let is_same = |a: &Matchup, b: &Matchup| {
            let mut axes = self.groups[a.group].axes.iter().zip(a.cell.iter().zip(&b.cell));
            a.group == b.group
                && axes.all(|(axis, (a, b))| a == b || self.across().contains(&axis.key))
        };
        runs(self.candidates(), is_same)
    }

    /// Whether the candidate that has these `cells` makes a game for every value `across`.
    pub fn has_every_cell(&self, cells: &Range<usize>) -> bool {
        self.cells_across(self.matchups[cells.start].group) == cells.len()
    }

    fn cells_across(&self, group: usize) -> usize {
        let across = self.groups[group].axes.iter().filter(|it| self.across().contains(&it.key));
        Axis::count_cells(across)
    }

    /// The limits that were written for a `tune`, and the default on whatever they leave open.
    pub fn limits(&self) -> Vec<Requirement> {
        let Some(Tune { target, requirements, .. }) = self.question.tune() else {
            return Vec::new();
        };
        let is_lifted = |metric| {
            let mut written = requirements.iter().filter(|it| it.metric == metric);
            target.metric == metric || written.any(|it| it.bound >= MAX_UNDECIDED)
        };
        // A single side gains nothing by a draw, and all its seats share each win.
        let may_draw = is_lifted(Metric::DrawRate) || self.matchups[0].sides().is_single();
        let open = match (may_draw, is_lifted(Metric::UnfinishedRate)) {
            (false, false) => Some(Metric::UndecidedRate),
            (true, false) => Some(Metric::UnfinishedRate),
            (false, true) => Some(Metric::DrawRate),
            (true, true) => None,
        };
        let default = open.map(|metric| Requirement::at_most(metric, MAX_UNDECIDED));
        requirements.iter().cloned().chain(default).collect()
    }

    /// What the candidate of `matchup` changes of the rules as they stand: each axis, with its value.
    pub fn changes(&self, matchup: &Matchup) -> impl Iterator<Item = (&Axis, &String)> {
        let places = self.groups[matchup.group].axes.iter().zip(matchup.cell.clone());
        let own = places.filter(|(axis, _)| !self.across().contains(&axis.key));
        let values = own.map(|(axis, place)| (axis, &axis.values[place]));
        values.filter(|(axis, value)| axis.current.as_ref() != Some(value))
    }

    /// Adds to a search those cells of `more` that it lacks, unless they cannot be judged.
    pub(crate) fn add_candidates(&mut self, mut more: Self) {
        more.matchups.retain(|new| self.matchups.iter().all(|it| it.cell != new.cell));
        let mut added = more.groups.swap_remove(0);
        for matchup in more.matchups {
            match self.missing_metric(&matchup).map(|metric| format!("it has no {metric}")) {
                Some(reason) => {
                    added.skipped.push(Skipped { cell: added.cell_of(&matchup), reason })
                }
                None => self.matchups.push(matchup),
            }
        }
        let group = &mut self.groups[0];
        group.skipped = chain(take(&mut group.skipped), added.skipped).unique().collect();
        group.board_files =
            chain(take(&mut group.board_files), added.board_files).unique().collect();
        list_amendments(self);
    }

    /// A metric of the target or the limits that the sides of `matchup` leave it without.
    fn missing_metric(&self, matchup: &Matchup) -> Option<&Metric> {
        let Tune { target, requirements, .. } = self.question.tune()?;
        let mut metrics = chain([&target.metric], requirements.iter().map(|it| &it.metric));
        metrics.find(|metric| !metric.exists_with(matchup.sides()))
    }

    /// Whether it is a `tune` that may yet ask for more games.
    pub fn is_undecided(&self) -> bool {
        self.question.tune().is_some_and(|tune| !tune.is_decided)
    }

    /// The seed that confirms a choice.
    pub(crate) fn fresh_seed(&self) -> u64 {
        derived_seed(self.seed)
    }

    /// Ends a `tune`, and adds the confirmation of the `cells` that it chose.
    ///
    /// Each of those matchups has a group of its own, so that the grid keeps one in each cell.
    pub(crate) fn decide(
        &mut self,
        cells: Range<usize>,
        is_exact: bool,
        before: Vec<BTreeMap<String, f64>>,
    ) {
        if let Question::Tune(tune) = &mut self.question {
            (tune.is_decided, tune.is_exact, tune.before) = (true, is_exact, before);
        }
        for cell in cells {
            let chosen = self.matchups[cell].clone();
            let label = format!("{}, fresh seed", chosen.label);
            let (seed, group) = (self.fresh_seed(), self.groups.len());
            self.groups.push(Group { label: label.clone(), ..Group::default() });
            self.matchups.push(Matchup { label, seed, group, cell: Vec::new(), ..chosen });
        }
    }

    /// The most games of a candidate, if this is a `tune`.
    pub(crate) fn budget(&self) -> Option<u64> {
        Some(self.question.tune()?.budget)
    }

    /// Takes up the progress of `stored`, which has the same fingerprint, if this is a `tune`.
    ///
    /// A larger budget, or other rules to start from, make the choice void. The candidates keep their games.
    pub(crate) fn catch_up(&mut self, stored: &Self) {
        if !self.is_undecided() {
            return;
        }
        let groups = self.groups.iter().zip(&stored.groups);
        let mut axes = groups.flat_map(|(own, was)| own.axes.iter().zip(&was.axes));
        let has_moved = axes.any(|(own, was)| was.current.is_some() && own.current != was.current);
        if self.budget() == stored.budget() && !has_moved {
            *self = Self { confidence: self.confidence, ..stored.clone() };
        } else if self.is_search() {
            self.matchups = stored.candidates().to_vec();
            self.groups[0].skipped.clone_from(&stored.groups[0].skipped);
        } else {
            for (own, stored) in self.matchups.iter_mut().zip(stored.candidates()) {
                own.games = own.games.max(stored.games);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Registry;
    use crate::study::{Plan, Settings};

    #[test]
    fn a_search_skips_a_cell_that_cannot_have_the_target() {
        let flags = Settings { vary: vec!["players=2,1,3".to_owned()], ..Settings::default() };
        let plan = Plan::of_variants(&["snakes-and-ladders".to_owned()]);
        let question = Question::Tune(Box::default());
        let all = plan.into_study(&Registry::standard(), question, &flags).unwrap();
        let mut study = Study { matchups: all.matchups[..1].to_vec(), ..all.clone() };
        study.add_candidates(all);
        assert_eq!(study.matchups.iter().map(|it| it.bots.len()).collect_vec(), [2, 3]);
        let (cell, reason) = ("players=1".to_owned(), "it has no imbalance".to_owned());
        assert_eq!(study.groups[0].skipped, [Skipped { cell, reason }]);
    }
}
