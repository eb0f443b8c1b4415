//! The study of a `tune`, which grows as its search goes on.
//!
//! Its candidates gain games round by round. At the end the choice is added once more, on a fresh seed.

use super::{Group, Matchup, Question, Study};
use crate::derived_seed;

impl Study {
    /// The matchup that plays a search's choice again, once there is one.
    pub fn confirmation(&self) -> Option<usize> {
        let is_decided = matches!(self.question, Question::Tune { is_decided: true, .. });
        let last = self.matchups.len().checked_sub(1)?;
        (is_decided && self.matchups[last].seed != self.seed).then_some(last)
    }

    /// Every matchup but that one.
    pub fn candidates(&self) -> &[Matchup] {
        &self.matchups[..self.confirmation().unwrap_or(self.matchups.len())]
    }

    /// Whether it is a search that may yet ask for more games.
    pub fn is_searching(&self) -> bool {
        matches!(self.question, Question::Tune { is_decided: false, .. })
    }

    /// Ends the search, and adds the confirmation of the candidate at `choice`.
    ///
    /// That has a group of its own, so that the grid keeps one matchup in each cell.
    pub(crate) fn decide(&mut self, choice: Option<usize>) {
        self.matchups.truncate(self.candidates().len());
        self.groups.truncate(self.matchups.last().map_or(0, |last| last.group + 1));
        if let Question::Tune { is_decided, .. } = &mut self.question {
            *is_decided = true;
        }
        if let Some(chosen) = choice.map(|choice| self.matchups[choice].clone()) {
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
