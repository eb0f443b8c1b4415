//! The items of one tally from the strongest down, and which of them stand out.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use crate::figures::Figures;
use crate::stats::{Confidence, Estimate, ItemFigures, ItemTable, Standout, median};
use crate::text::Unit;

/// With fewer games in which it is had, or lacked, an item's interval cannot be trusted that far out.
pub(super) const MIN_GAMES: f64 = 30.0;
/// A lift that is nearer than this to the median item's does not matter, however clear it is.
const LEAST_GAP: f64 = 0.05;
/// The standard deviation of an even score, which turns a gap in score into one in points.
const SCORE_SD: f64 = 0.5;

/// What the items of a matchup are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    Score,
    /// For a single side that never loses.
    Points,
}

impl Basis {
    /// `None` if every seat fares alike.
    pub(super) fn of(figures: &Figures) -> Option<Self> {
        let by_points = figures.points.as_ref().map(|_| Self::Points);
        figures.has_scores().then_some(Self::Score).or(by_points)
    }

    fn lift(self, item: &ItemFigures) -> Option<Estimate> {
        if self == Self::Score { item.lift } else { item.points }
    }

    /// The gap that matters as much as this one `in_score`.
    pub(super) fn gap(self, in_score: f64, figures: &Figures) -> f64 {
        let sd = figures.points.as_ref().and_then(|it| it.sd).unwrap_or(0.0);
        if self == Self::Score { in_score } else { in_score / SCORE_SD * sd }
    }

    /// The unit of a lift, and its name.
    pub(super) fn unit(self) -> (Unit, &'static str) {
        match self {
            Self::Score => (Unit::Points, "percentage points"),
            Self::Points => (Unit::Signed, "points"),
        }
    }

    fn can_judge(self, item: &ItemFigures) -> bool {
        item.games[usize::from(self == Self::Points)] >= MIN_GAMES
    }
}

/// How many items of a matchup get a verdict.
pub(super) fn examined(figures: &Figures) -> usize {
    let items = figures.items.iter().flatten().flat_map(|(_, table)| table.items.values());
    Basis::of(figures).map_or(0, |basis| items.filter(|it| basis.can_judge(it)).count())
}

/// One item of a ranking.
pub(super) struct Ranked<'f> {
    pub text: &'f str,
    pub figures: &'f ItemFigures,
    /// Its lift on the ranking's basis.
    pub lift: Option<Estimate>,
    pub is_judged: bool,
    pub standout: Option<Standout>,
}

/// The items of one tally.
pub(super) struct Ranking<'f> {
    pub name: &'f str,
    pub table: &'f ItemTable,
    pub basis: Option<Basis>,
    /// From the highest lift down. An item that has none counts as 0.
    pub items: Vec<Ranked<'f>>,
}

impl<'f> Ranking<'f> {
    /// One for each tally of a matchup that has items, with verdicts that each have this `confidence`.
    pub(super) fn of_all(figures: &'f Figures, confidence: Confidence) -> Vec<Self> {
        let basis = Basis::of(figures);
        let ranking = |(name, table): (&'f String, &'f ItemTable)| {
            let standouts = basis.map(|it| standouts(figures, name, it, confidence));
            let items = table.items.iter().map(|(text, item)| Ranked {
                text,
                figures: item,
                lift: basis.and_then(|it| it.lift(item)),
                is_judged: basis.is_some_and(|it| it.can_judge(item)),
                standout: standouts.as_ref().and_then(|all| *all.get(&**text)?),
            });
            let size = |it: Option<Estimate>| it.map_or(0.0, |it| it.estimate);
            let items = items.sorted_by(|a, b| {
                let by_rate = size(b.figures.rate).total_cmp(&size(a.figures.rate));
                size(b.lift).total_cmp(&size(a.lift)).then(by_rate)
            });
            Self { name, table, basis, items: items.collect() }
        };
        figures.items.iter().flatten().map(ranking).collect()
    }

    pub(super) fn judged(&self) -> impl Iterator<Item = &Ranked<'f>> + Clone {
        self.items.iter().filter(|it| it.is_judged)
    }

    /// Those that stand out on one `side`, the furthest first.
    pub(super) fn standing(&self, side: Standout) -> Vec<&Ranked<'f>> {
        let items = self.items.iter().filter(|it| it.standout == Some(side));
        if side == Standout::Above { items.collect() } else { items.rev().collect() }
    }

    pub(super) fn has_standouts(&self) -> bool {
        self.items.iter().any(|it| it.standout.is_some())
    }

    /// The median of the judged items' lifts, if there are several.
    pub(super) fn median_lift(&self) -> Option<f64> {
        let lifts = self.judged().filter_map(|it| it.lift).collect_vec();
        (lifts.len() > 2).then(|| median(&lifts).estimate)
    }

    /// All its items if they are no more than `most`. Otherwise those that are judged, if any are,
    /// since chance puts rare ones at both ends.
    pub(super) fn worth_showing(&self, most: usize) -> Vec<&Ranked<'f>> {
        let has_room = self.items.len() <= most || self.judged().next().is_none();
        self.items.iter().filter(|it| has_room || it.is_judged).collect()
    }
}

/// The verdict on each item of `name` that can be judged.
fn standouts<'f>(
    figures: &'f Figures,
    name: &str,
    basis: Basis,
    confidence: Confidence,
) -> BTreeMap<&'f str, Option<Standout>> {
    let points = figures.points.as_ref();
    let least_gap = match basis {
        // Unfinished games might have given any points.
        Basis::Points if figures.is_cut_short() => f64::INFINITY,
        _ => basis.gap(LEAST_GAP, figures),
    };
    let (seats, scale) = (figures.totals.seats(), points.map(|it| it.scale()));
    let items = figures.tally_sums.items.items(name, seats, scale, confidence);
    let judged = items.filter(|(_, it)| basis.can_judge(it));
    // Where winners get more items, a common one has more lift. Its holders' lead over the mean seat has not.
    let read = |(text, item): (_, ItemFigures)| {
        let lift = basis.lift(&item)?;
        Some((text, lift, Estimate::around(lift.estimate * (1.0 - item.rate?.estimate), 0.0)))
    };
    let (texts, lifts, leads): (Vec<_>, Vec<_>, Vec<_>) = judged.filter_map(read).multiunzip();
    let typical = if leads.len() > 1 { median(&leads).estimate } else { 0.0 };
    let verdict = |(text, side, lead): (_, Option<Standout>, Estimate)| {
        let agrees = |side: &Standout| match side {
            Standout::Above => lead.estimate >= typical,
            Standout::Below => lead.estimate <= typical,
        };
        (text, side.filter(agrees))
    };
    izip!(texts, Standout::among(&lifts, least_gap), leads).map(verdict).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Played;

    /// The items that stand out, under each of so many `seeds`.
    fn accused(variant: &str, games: u64, seeds: u64) -> Vec<Vec<(String, Standout)>> {
        let accused = |seed| {
            let played = Played::tallied(variant, games, seed);
            let figures = &Figures::of_all(&played.inspector(), played.folder()).unwrap()[0];
            assert!(examined(figures) > 1, "{variant}");
            let confidence = figures.confidence.shared_among(examined(figures));
            let items = Ranking::of_all(figures, confidence).remove(0).items.into_iter();
            items.filter_map(|it| Some((it.text.to_owned(), it.standout?))).collect()
        };
        // Most of the time goes in waiting for the disk, which threads can do together.
        const THREADS: u64 = 8;
        std::thread::scope(|scope| {
            let share = |first| (first..seeds).step_by(THREADS as usize).map(accused);
            let threads = (0..THREADS).map(share).map(|it| scope.spawn(|| it.collect_vec()));
            threads.collect_vec().into_iter().flat_map(|it| it.join().unwrap()).collect()
        })
    }

    #[test]
    fn equal_cards_are_accused_no_more_often_than_the_confidence_allows() {
        for (variant, games) in [
            ("draft:cards=2,hand=1", 300),
            ("draft:cards=24,hand=4,partners=2", 300),
            // Every card goes with winning here.
            ("draft:cards=24,hand=1,prize=true", 1000),
            ("draft:cards=200,sides=4,hand=5", 400),
            ("draft:cards=12,sides=1", 400),
        ] {
            let alarms = accused(variant, games, 200).iter().filter(|it| !it.is_empty()).count();
            println!("{variant}: {alarms}");
            // At 5%, over 16 of 200 would come once in 40 times.
            assert!(alarms <= 16, "{variant}: {alarms}");
        }
    }

    #[test]
    fn a_planted_card_is_found_by_score_or_by_points_and_no_other_is_accused() {
        for variant in ["draft:cards=24,hand=4,edge=2", "draft:cards=24,hand=4,edge=3,sides=1"] {
            let planted = [("card 1".to_owned(), Standout::Above)];
            let found = accused(variant, 1000, 40).iter().filter(|it| **it == planted).count();
            assert!(found >= 38, "{variant}: {found}");
        }
    }
}
