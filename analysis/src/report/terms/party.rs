//! Whom a sentence is about.

use std::fmt;

use itertools::Itertools;
use ludometer_rules::{Seat, Seats};

use crate::figures::Figures;

/// A side, as the subject of a sentence: `seat 2`, `seats 1 and 3` or `the starter`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    /// These seats.
    Side(Seats),
    /// Whichever side has a game's first turn.
    Starter,
}

impl Party {
    /// The first seat, playing for itself.
    const FIRST: Self = Self::Side(Seats::only(Seat::FIRST));

    /// Whose score the first-move advantage of `all` is about.
    pub(crate) fn moving_first<'f>(all: impl IntoIterator<Item = &'f Figures>) -> Self {
        let contested = all.into_iter().filter(|it| it.has_rivals()).collect_vec();
        // A matchup without a game has no starter, unless it is all that there is to go by.
        let is_played = contested.iter().any(|it| it.totals.games > 0);
        let known = contested.iter().filter(|it| it.totals.games > 0 || !is_played);
        match known.map(|it| Some(it.sides().of(it.totals.starter()?))).dedup().at_most_one() {
            Ok(None) => Self::FIRST,
            Ok(Some(Some(side))) => Self::Side(side),
            _ => Self::Starter,
        }
    }

    /// It, with the verb for `one` or for `several`: `seat 1 wins`, `seats 1 and 3 win`.
    pub(crate) fn does(self, one: &str, several: &str) -> String {
        format!("{self} {}", if self.is_plural() { several } else { one })
    }

    /// `seat 1's score`, or `the score of seats 1 and 3`.
    pub(crate) fn score(self) -> String {
        if self.is_plural() { format!("the score of {self}") } else { format!("{self}'s score") }
    }

    fn is_plural(self) -> bool {
        matches!(self, Self::Side(seats) if seats.len() > 1)
    }
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(seats) => seats.fmt(f),
            Self::Starter => f.write_str("the starter"),
        }
    }
}
