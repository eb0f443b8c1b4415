//! The study of a `tune`, which grows as its search goes on.
//!
//! Its candidates gain games round by round. At the end the choice is added once more, on a fresh seed.

use std::ops::Range;

use super::model::runs;
use super::{Group, Matchup, Question, Study};
use crate::play::streams::derived_seed;

impl Study {
    /// The matchups that play a search's choice again, once there is one.
    pub fn confirmation(&self) -> Range<usize> {
        let is_decided = matches!(self.question, Question::Tune { is_decided: true, .. });
        let fresh = self.matchups.iter().rev().take_while(|it| is_decided && it.seed != self.seed);
        self.matchups.len() - fresh.count()..self.matchups.len()
    }

    /// Every matchup but those.
    pub fn candidates(&self) -> &[Matchup] {
        &self.matchups[..self.confirmation().start]
    }

    /// The keys of the grid over which a search holds each candidate to its worst cell.
    pub fn across(&self) -> &[String] {
        match &self.question {
            Question::Tune { across, .. } => across,
            _ => &[],
        }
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
        let axes = self.groups[self.matchups[cells.start].group].axes.iter();
        let across = axes.filter(|axis| self.across().contains(&axis.key));
        across.map(|axis| axis.values.len()).fold(1, usize::saturating_mul) == cells.len()
    }

    /// Whether it is a search that may yet ask for more games.
    pub fn is_searching(&self) -> bool {
        matches!(self.question, Question::Tune { is_decided: false, .. })
    }

    /// Ends the search, and adds the confirmation of the `cells` that it chose.
    ///
    /// Each of those matchups has a group of its own, so that the grid keeps one in each cell.
    pub(crate) fn decide(&mut self, cells: Range<usize>, by_exact_values: bool) {
        if let Question::Tune { is_decided, is_exact, .. } = &mut self.question {
            (*is_decided, *is_exact) = (true, by_exact_values);
        }
        for cell in cells {
            let chosen = self.matchups[cell].clone();
            let label = format!("{}, fresh seed", chosen.label);
            let (seed, group) = (derived_seed(self.seed), self.groups.len());
            self.groups.push(Group { label: label.clone(), ..Group::default() });
            self.matchups.push(Matchup { label, seed, group, cell: Vec::new(), ..chosen });
        }
    }

    /// The most games of a candidate, if this is a search.
    pub(crate) fn budget(&self) -> Option<u64> {
        match self.question {
            Question::Tune { budget, .. } => Some(budget),
            _ => None,
        }
    }

    /// Takes up the progress of `stored`, which has the same fingerprint, if this is a search.
    ///
    /// A larger budget opens the search again: the candidates keep their games, but the choice is void.
    pub(crate) fn catch_up(&mut self, stored: &Self) {
        if self.budget() > stored.budget() {
            for (own, stored) in self.matchups.iter_mut().zip(stored.candidates()) {
                own.games = own.games.max(stored.games);
            }
        } else if self.is_searching() {
            *self = Self { confidence: self.confidence, ..stored.clone() };
        }
    }
}
