//! Who gets more games, and who is chosen.

use std::ops::Range;

use super::space::Change;
use super::standing::Standing;
use crate::study::{Estimate, ROUNDING};

/// The games that a candidate begins with, if it may have so many in all.
pub(super) fn first_round(budget: u64) -> u64 {
    (budget / 16).clamp(100, 1000).min(budget)
}

pub(super) struct Candidate {
    /// Its matchups.
    pub(super) cells: Range<usize>,
    /// How far it is from the rules as they stand.
    pub(super) change: Change,
    /// The games that each is to have by the end of this round.
    pub(super) games: u64,
    /// What those say of it, once they are judged.
    pub(super) standing: Option<Standing>,
}

impl Candidate {
    /// Its miss in its games, if those meet the limits.
    fn miss(&self) -> Option<Estimate> {
        self.standing.as_ref().filter(|standing| standing.meets_limits)?.miss
    }

    fn margin(&self) -> f64 {
        self.standing.as_ref().map_or(0.0, |standing| standing.margin)
    }
}

/// Doubles the games of each candidate that might be the nearest to the target within the limits.
/// If there is none, it gives the cells of the choice, which are empty if no candidate qualifies.
///
/// None is out for good: if the leader comes to break a limit, those that it beat are back.
pub(super) fn advance(
    field: &mut [&mut Candidate],
    budget: u64,
    is_exact: bool,
) -> Option<Range<usize>> {
    let bar =
        field.iter().filter_map(|it| it.miss()).map(|it| it.high).fold(f64::INFINITY, f64::min);
    let exact_choice = by_exact_values(field).filter(|_| is_exact).map(|it| it.cells.clone());
    let is_in = |it: &Standing| it.may_meet_limits && it.miss.is_none_or(|miss| miss.low <= bar);
    for candidate in field.iter_mut().filter(|it| it.games < budget) {
        let is_chosen = exact_choice.as_ref() == Some(&candidate.cells);
        if is_chosen || candidate.standing.as_ref().is_some_and(is_in) {
            (candidate.games, candidate.standing) = (budget.min(2 * candidate.games), None);
        }
    }
    let choice =
        || if is_exact { exact_choice } else { by_games(field, budget).map(|it| it.cells.clone()) };
    field.iter().all(|it| it.standing.is_some()).then(|| choice().unwrap_or(0..0))
}

/// The least change among those with the least exact miss. Among equals, the games decide.
fn by_exact_values<'c>(field: &'c [&mut Candidate]) -> Option<&'c Candidate> {
    let exact = |it: &Candidate| it.standing.as_ref()?.exact_miss;
    let least = field.iter().filter_map(|it| exact(it)).reduce(f64::min)?;
    let sampled = |it: &Candidate| it.miss().map_or(f64::INFINITY, |it| it.estimate);
    let equals = field.iter().filter(|it| exact(it).is_some_and(|own| own - least < ROUNDING));
    let choice = equals.min_by(|a, b| {
        a.change.order(b.change).then(b.games.cmp(&a.games)).then(sampled(a).total_cmp(&sampled(b)))
    });
    choice.map(|it| &**it)
}

/// The least change among the finalists that are as good as the leader.
///
/// That is within a standard error of it. But to change one more option, the leader must be clearly better.
fn by_games<'c>(field: &'c [&mut Candidate], budget: u64) -> Option<&'c Candidate> {
    let finalists = field.iter().filter(|it| it.games == budget);
    let finalists = finalists.filter_map(|it| Some((&**it, it.miss()?.estimate)));
    let (leader, least) = finalists.clone().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let equals = finalists.filter(|(it, miss)| {
        let is_simpler = it.change.options < leader.change.options;
        let allowed =
            if is_simpler { it.margin().hypot(leader.margin()) } else { leader.margin() / 2.0 };
        miss - least <= allowed + ROUNDING
    });
    equals.min_by(|a, b| a.0.change.order(b.0.change).then(a.1.total_cmp(&b.1))).map(|it| it.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(miss: f64, meets_limits: bool) -> Option<Standing> {
        let (miss, may_meet_limits) = (Some(Estimate::around(miss, 0.02)), meets_limits);
        Some(Standing { miss, margin: 0.01, meets_limits, may_meet_limits, ..Standing::default() })
    }

    fn candidate(place: usize, miss: f64, options: usize, size: f64) -> Candidate {
        let (cells, change) = (place..place + 1, Change { options, size });
        Candidate { cells, change, games: 100, standing: judged(miss, true) }
    }

    #[test]
    fn a_beaten_candidate_returns_when_the_leader_breaks_a_limit() {
        let [mut first, mut second] = [candidate(0, 0.02, 1, 0.5), candidate(1, 0.2, 1, 0.5)];
        assert_eq!(advance(&mut [&mut first, &mut second], 150, false), None);
        assert_eq!([first.games, second.games], [150, 100]);
        first.standing = judged(0.02, false);
        assert_eq!(advance(&mut [&mut first, &mut second], 150, false), None);
        assert_eq!([first.games, second.games], [150, 150]);
        second.standing = judged(0.2, true);
        assert_eq!(advance(&mut [&mut first, &mut second], 150, false), Some(1..2));
    }

    #[test]
    fn the_least_change_is_chosen_among_equals() {
        let choice = |rival: &mut Candidate| {
            advance(&mut [&mut candidate(0, 0.02, 2, 0.5), rival], 100, false).unwrap().start
        };
        assert_eq!(choice(&mut candidate(1, 0.024, 2, 0.4)), 1, "a smaller step, as good");
        assert_eq!(choice(&mut candidate(1, 0.026, 2, 0.4)), 0, "a smaller step, but worse");
        assert_eq!(choice(&mut candidate(1, 0.033, 1, 0.9)), 1, "an option that may not help");
        assert_eq!(choice(&mut candidate(1, 0.035, 1, 0.1)), 0, "an option that clearly helps");
    }
}
