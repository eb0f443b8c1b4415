//! What a comparison may ask.

use std::ops::Range;

use ludometer_sim::study::{
    Metric, Question, Study, Tolerances, parse_tolerance, tolerances_by_seat,
};
use ludometer_sim::{Error, Result};

use crate::figures::Figures;
use crate::stats::{TallySums, TallyTotals};
use crate::text::counted;

/// The question that `compare` asks, with each of `tolerances` written as `METRIC=X`.
pub fn question(tolerances: &[String]) -> Result<Question> {
    let mut parsed = Tolerances::new();
    for text in tolerances.iter().flat_map(|list| list.split(',')) {
        let (name, tolerance) = text.split_once('=').ok_or_else(|| {
            Error::input("write each --tolerance as METRIC=X, as first_move_advantage=0.01")
        })?;
        let (metric, tolerance) = parse_tolerance(name, tolerance)?;
        if parsed.insert(metric.clone(), tolerance).is_some() {
            return Err(Error::input(format!("{metric} has two tolerances; keep one")));
        }
    }
    Ok(Question::Compare { tolerances: parsed })
}

/// Refuses a study that has nothing to compare, or that asks for what cannot be compared.
pub fn check(study: &Study) -> Result<()> {
    let cases = study.cases();
    if cases.len() < 2 {
        return Err(Error::input(
            "a comparison needs a base and another variant, as `compare mill mill:no-flying`",
        ));
    }
    for other in &cases[1..] {
        let pairing = Pairing::new(study, &cases[0], other);
        let mut asked = pairing.written_tolerances().flat_map(Tolerances::keys);
        if let Some((metric, why)) = asked.find_map(|it| Some((it, pairing.obstacle(it)?))) {
            return Err(Error::input(format!(
                "{metric} cannot be compared: {why}; drop its tolerance, or compare variants with \
                 the same number of seats, two or more"
            )));
        }
    }
    Ok(())
}

/// One variant and the base, each with its rotations.
pub(crate) struct Pairing<'s> {
    pub(super) study: &'s Study,
    /// The base's matchups, and the other's.
    pub(super) cases: [Range<usize>; 2],
    /// What each side's games counted, if that is kept.
    pub(super) tallies: [Option<TallyTotals>; 2],
}

impl<'s> Pairing<'s> {
    pub(crate) fn new(study: &'s Study, base: &Range<usize>, other: &Range<usize>) -> Self {
        Self { study, cases: [base.clone(), other.clone()], tallies: [None, None] }
    }

    /// This pairing, with the tallies among the study's `figures`.
    pub(super) fn with_tallies(self, figures: &[Figures]) -> Self {
        let tallies = self.cases.clone().map(|case| {
            let mut sums = TallySums::default();
            figures[case].iter().for_each(|rotation| sums.join(&rotation.tally_sums));
            sums.totals()
        });
        Self { tallies, ..self }
    }

    pub(super) fn seats(&self) -> [usize; 2] {
        self.cases.each_ref().map(|case| self.study.matchups[case.start].bots.len())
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

    /// The metrics that are compared, in their order, each with its tolerance if it was given one.
    pub(super) fn metrics(&self) -> Vec<(Metric, Option<f64>)> {
        let (seats, mut given) = (self.seats()[1], Tolerances::new());
        for written in self.written_tolerances() {
            // The row of the first-move advantage stands for the first seat's score.
            given.extend(written.get(&Metric::Scores).map(|&it| (Metric::FirstMoveAdvantage, it)));
            let mut spelled = tolerances_by_seat(written, seats);
            // With two seats it stands for the second's too.
            let is_implied =
                |seat| (seat == 0 || seats == 2) && !written.contains_key(&Metric::Score(seat));
            spelled.retain(|metric, _| !matches!(*metric, Metric::Score(seat) if is_implied(seat)));
            given.extend(spelled);
        }
        let later_seats = (1..seats).filter(|_| seats > 2).map(Metric::Score);
        let mut metrics: Vec<Metric> =
            Metric::BASIC.into_iter().chain(later_seats).chain(given.keys().cloned()).collect();
        let tallies = self.tallies.iter().flatten().flat_map(|it| it.names.keys());
        metrics.extend(tallies.filter(|_| self.study.tallies).cloned().map(Metric::Tally));
        metrics.sort_unstable();
        metrics.dedup();
        metrics.retain(|metric| self.obstacle(metric).is_none());
        metrics.into_iter().map(|metric| (metric.clone(), given.get(&metric).copied())).collect()
    }

    /// Why the two sides' `metric` cannot be compared, if it cannot.
    pub(super) fn obstacle(&self, metric: &Metric) -> Option<String> {
        let ([own, others], [base, other]) = (self.seats(), self.labels());
        let is_score = metric.seat().is_some() || *metric == Metric::Scores;
        let is_shared =
            metric.exists_with(own.min(others)) && (!is_score || (own == others && own > 1));
        (!is_shared).then(|| match own == others {
            true => format!("{base} and {other} have {}", counted(own as u64, "seat")),
            false => format!("{base} has {} and {other} has {others}", counted(own as u64, "seat")),
        })
    }
}
