//! What a comparison may ask.

use std::ops::Range;

use itertools::Itertools;
use ludometer_rules::{Seat, Sides};
use ludometer_sim::study::{
    Metric, Question, Study, Tolerances, parse_tolerance, tolerances_by_side,
};
use ludometer_sim::{Error, Result, SCORE_TALLY, bail, ensure};

use crate::answers::phrases::lineup;
use crate::figures::Figures;
use crate::stats::{TallySums, TallyTotals};

/// The question that `compare` asks, with each of `tolerances` written as `METRIC=X`.
pub fn question(tolerances: &[String]) -> Result<Question> {
    let mut parsed = Tolerances::new();
    for text in tolerances.iter().flat_map(|list| list.split(',')) {
        let (name, tolerance) = text.rsplit_once('=').ok_or_else(|| {
            Error::input("write each --tolerance as METRIC=X, as first_move_advantage=0.01")
        })?;
        let (metric, tolerance) = parse_tolerance(name, tolerance)?;
        if parsed.insert(metric.clone(), tolerance).is_some() {
            bail!("{metric} has two tolerances; keep one");
        }
    }
    Ok(Question::Compare { tolerances: parsed })
}

/// Refuses a study that has nothing to compare, or that asks for what cannot be compared.
pub fn check(study: &Study) -> Result<()> {
    let cases = study.cases();
    ensure!(
        cases.len() >= 2,
        "a comparison needs a base and another variant, as `compare mill mill:no-flying`"
    );
    for other in &cases[1..] {
        let pairing = Pairing::new(study, &cases[0], other);
        let mut asked = pairing.written_tolerances().flat_map(Tolerances::keys);
        if let Some((metric, why)) = asked.find_map(|it| Some((it, pairing.obstacle(it)?))) {
            let remedy = match pairing.sides().map(Sides::is_single) {
                [true, true] => "give one to score_1, the win rate",
                _ => "compare variants with the same number of seats, and the same teams",
            };
            bail!("{metric} cannot be compared: {why}; drop its tolerance, or {remedy}");
        }
    }
    Ok(())
}

/// One variant and the base, each with its rotations.
pub(crate) struct Pairing<'s> {
    pub(super) study: &'s Study,
    /// The base's matchups, and the other's.
    pub(super) cases: [Range<usize>; 2],
    /// What the games of each have shown.
    pub(super) seen: [Seen; 2],
}

/// What only a variant's games tell of the figures that it has.
#[derive(Default)]
pub(super) struct Seen {
    /// What they counted, if that is kept.
    pub(super) tallies: Option<TallyTotals>,
    pub(super) has_points: bool,
    has_win_rate: bool,
    /// Whether the first seat's side left the first turn of some game to another.
    has_other_starters: bool,
}

impl Seen {
    fn of(rotations: &[Figures]) -> Self {
        let mut sums = TallySums::default();
        rotations.iter().for_each(|rotation| sums.join(&rotation.tally_sums));
        let is_begun_by_first = |it: &Figures| {
            it.totals
                .finishes()
                .all(|(game, _)| it.sides().are_partners(Seat::FIRST, game.starter()))
        };
        Self {
            tallies: sums.totals(),
            has_points: rotations.iter().any(|it| it.points.is_some()),
            has_win_rate: rotations.iter().any(Figures::has_win_rate),
            has_other_starters: !rotations.iter().all(is_begun_by_first),
        }
    }
}

impl<'s> Pairing<'s> {
    pub(crate) fn new(study: &'s Study, base: &Range<usize>, other: &Range<usize>) -> Self {
        Self { study, cases: [base.clone(), other.clone()], seen: Default::default() }
    }

    /// This pairing, with what the study's `figures` show of it.
    pub(super) fn with_figures(self, figures: &[Figures]) -> Self {
        Self { seen: self.cases.clone().map(|case| Seen::of(&figures[case])), ..self }
    }

    pub(super) fn sides(&self) -> [Sides; 2] {
        self.cases.each_ref().map(|case| self.study.matchups[case.start].sides())
    }

    pub(super) fn labels(&self) -> [&'s str; 2] {
        self.cases.each_ref().map(|case| {
            let matchup = &self.study.matchups[case.start];
            let is_whole_group = self.study.matchups_of(matchup.group) == *case;
            if is_whole_group { &*self.study.groups[matchup.group].label } else { &matchup.label }
        })
    }

    /// The other variant's own, and then those of the flags, which outrank them.
    fn written_tolerances(&self) -> impl Iterator<Item = &'s Tolerances> + use<'s> {
        let own = &self.study.groups[self.study.matchups[self.cases[1].start].group].tolerances;
        let flags = match &self.study.question {
            Question::Compare { tolerances } => Some(tolerances),
            _ => None,
        };
        [own].into_iter().chain(flags)
    }

    /// The scores that are compared unasked: those that the first-move advantage does not stand for.
    fn scores(&self) -> Vec<Metric> {
        let sides = self.sides()[1];
        let has_other_starters = self.seen.iter().any(|it| it.has_other_starters);
        // Of two sides, each one's score gives the other's.
        let places = match sides.count() {
            1 => 0..usize::from(self.seen.iter().any(|it| it.has_win_rate)),
            2 => 0..usize::from(has_other_starters),
            count => usize::from(!has_other_starters)..count,
        };
        sides.captains().get(places).map(|seat| Metric::Score(seat.index())).collect()
    }

    /// The metrics that are compared, in their order, each with its tolerance if it was given one.
    pub(super) fn metrics(&self) -> Vec<(Metric, Option<f64>)> {
        let (sides, mut given) = (self.sides()[1], Tolerances::new());
        let mut metrics = Metric::BASIC.into_iter().chain(self.scores()).collect_vec();
        for written in self.written_tolerances() {
            given.extend(written.get(&Metric::Scores).map(|&it| (Metric::FirstMoveAdvantage, it)));
            given.extend(tolerances_by_side(written, sides));
            metrics.extend(written.keys().filter(|&it| *it != Metric::Scores).cloned());
        }
        metrics.extend(self.seen.iter().all(|it| it.has_points).then_some(Metric::MeanPoints));
        let tallies = self.seen.iter().flat_map(|it| &it.tallies).flat_map(|it| it.names.keys());
        metrics.extend(tallies.filter(|_| self.study.tallies).cloned().map(Metric::Tally));
        metrics.extend(self.item_metrics());
        metrics.sort_unstable();
        metrics.dedup();
        metrics.retain(|metric| self.obstacle(metric).is_none());
        metrics.into_iter().map(|metric| (metric.clone(), given.get(&metric).copied())).collect()
    }

    /// The spread of each name that has several items in both variants, and the items that both have.
    fn item_metrics(&self) -> Vec<Metric> {
        let [Some(own), Some(others)] = self.seen.each_ref().map(|it| it.tallies.as_ref()) else {
            return Vec::new();
        };
        let has_scores =
            |side: usize| self.seen[side].has_win_rate || !self.sides()[side].is_single();
        let mut metrics = Vec::new();
        for (name, items) in own.items.names.iter().filter(|_| has_scores(0) || has_scores(1)) {
            let Some(theirs) = others.items.names.get(name) else { continue };
            metrics
                .extend((items.len().min(theirs.len()) > 1).then(|| Metric::Spread(name.clone())));
            let shared = items.keys().filter(|&item| theirs.contains_key(item)).cloned();
            metrics.extend(shared.map(|item| Metric::Item { name: name.clone(), item }));
        }
        metrics
    }

    /// Whether `metric` was given a tolerance.
    pub(super) fn is_asked(&self, metric: &Metric) -> bool {
        self.written_tolerances().any(|it| it.contains_key(metric))
    }

    /// Whether text leaves out `metric`, which nobody asked for and which only repeats the points.
    pub(super) fn hides(&self, metric: &Metric) -> bool {
        metric.tally() == Some(SCORE_TALLY)
            && self.seen.iter().any(|it| it.has_points)
            && !self.is_asked(metric)
    }

    /// Why the two variants' `metric` cannot be compared, if it cannot.
    pub(super) fn obstacle(&self, metric: &Metric) -> Option<String> {
        let ([own, others], [base, other]) = (self.sides(), self.labels());
        let mut tallies = self.seen.iter().flat_map(|it| &it.tallies);
        if metric.tally().is_some_and(|name| tallies.any(|it| it.moments(name).is_none())) {
            return Some("some points are not whole".to_owned());
        }
        (!metric.is_comparable([own, others])).then(|| match own == others {
            true => format!("{base} and {other} have {}", lineup(own)),
            false => format!("{base} has {} and {other} has {}", lineup(own), lineup(others)),
        })
    }
}
