//! What a comparison may ask.

use std::ops::Range;

use ludometer_sim::study::{Metric, Question, Study, Tolerances};
use ludometer_sim::{Error, Result};

use crate::text::counted;

/// The question that `compare` asks, with each of `tolerances` written as `METRIC=X`.
pub fn question(tolerances: &[String]) -> Result<Question> {
    let mut parsed = Tolerances::new();
    for text in tolerances.iter().flat_map(|list| list.split(',')) {
        let (metric, tolerance) = text.split_once('=').ok_or_else(|| {
            Error::input("write each --tolerance as METRIC=X, as first_move_advantage=0.01")
        })?;
        let metric = Metric::with_tolerance(metric.trim())?;
        if parsed.insert(metric.clone(), metric.parse_tolerance(tolerance)?).is_some() {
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
    let metric = Metric::FirstMoveAdvantage;
    let is_flagged = match &study.question {
        Question::Compare { tolerances } => tolerances.contains_key(&metric),
        _ => false,
    };
    let mut asked = cases[1..].iter().filter(|other| {
        let group = &study.groups[study.matchups[other.start].group];
        is_flagged || group.tolerances.contains_key(&metric)
    });
    match asked.find_map(|other| different_seats(study, &cases[0], other)) {
        Some(why) => Err(Error::input(format!(
            "{metric} cannot be compared: {why}; drop its tolerance, or compare variants with the \
             same number of seats, two or more"
        ))),
        None => Ok(()),
    }
}

/// Why two cases' first-move advantages cannot be compared, if they cannot.
pub(super) fn different_seats(
    study: &Study,
    base: &Range<usize>,
    other: &Range<usize>,
) -> Option<String> {
    let [own, others] = [base, other].map(|case| study.matchups[case.start].bots.len() as u64);
    let (base, other) = (label(study, base), label(study, other));
    match (own, others) {
        (1, 1) => Some(format!("{base} and {other} have one seat")),
        _ if own == others => None,
        _ => Some(format!("{base} has {} and {other} has {others}", counted(own, "seat"))),
    }
}

pub(super) fn label<'s>(study: &'s Study, case: &Range<usize>) -> &'s str {
    let matchup = &study.matchups[case.start];
    let is_whole_group = study.matchups_of(matchup.group) == *case;
    if is_whole_group { &study.groups[matchup.group].label } else { &matchup.label }
}
