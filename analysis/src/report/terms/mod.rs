//! How the report speaks of sides, starters and points.

mod measure;
mod party;

use std::collections::BTreeSet;

use itertools::Itertools;
use ludometer_rules::{Seat, Seats, Sides};
use ludometer_sim::study::{LengthUnit, Quantile};

use crate::figures::Figures;
use crate::stats::Estimate;
use crate::text::count;
pub(crate) use measure::Measure;
pub(crate) use party::Party;

/// Tells whether one of `all` shows a win rate: it has a single side, whose title is not always won.
pub(crate) fn shows_win_rate<'f>(
    all: impl IntoIterator<Item = &'f Figures>,
) -> impl Fn(&Figures) -> bool {
    let titles: BTreeSet<&str> =
        all.into_iter().filter(|it| it.has_win_rate()).map(|it| &*it.title).collect();
    move |figures| !figures.has_rivals() && titles.contains(&*figures.title)
}

impl From<&Figures> for Sides {
    fn from(figures: &Figures) -> Self {
        figures.sides()
    }
}

impl Figures {
    /// Whether several sides play against each other.
    pub(crate) fn has_rivals(&self) -> bool {
        !self.sides().is_single()
    }

    /// Whether its scores are worth showing: those of rival sides, or a win rate.
    pub(crate) fn has_scores(&self) -> bool {
        self.has_rivals() || self.has_win_rate()
    }

    /// Whether the sides' scores say more than the first-move advantage does.
    pub(crate) fn needs_every_score(&self) -> bool {
        self.sides().count() > 2 || (self.has_rivals() && self.totals.starter().is_none())
    }

    /// The length within which 95% of all its games end, which may be over the cap.
    pub(crate) fn p95_or_cap(&self, unit: LengthUnit) -> Option<String> {
        let known = self.sample.known_length(unit, Quantile::Percentile(95));
        let beyond = || format!("over {}", count(self.sample.cap(unit).into()));
        (self.totals.games > 0).then(|| known.map_or_else(beyond, |it| count(it.into())))
    }

    /// The games that several sides won together.
    pub(crate) fn joint_wins(&self) -> u64 {
        self.totals.count(|it| self.sides().count_among(it.victors()) > 1)
    }

    /// The mean points of each team if partners make the same, and otherwise of each seat.
    pub(crate) fn points_by_holder(&self) -> Vec<(Seats, Estimate)> {
        let Some(points) = &self.points else { return Vec::new() };
        let mean = |seat: Seat| points.by_seat[seat.index()];
        let sides = self.sides();
        match sides.iter().all(|side| side.iter().map(mean).all_equal()) {
            true => sides.captains().map(|seat| (sides.of(seat), mean(seat))).collect(),
            false => Seats::all(sides.seats()).iter().map(|it| (it.into(), mean(it))).collect(),
        }
    }
}
