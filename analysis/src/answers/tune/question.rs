//! What a search may ask.

use itertools::Itertools;
use ludometer_sim::study::{Question, Requirement, Study, parse_requirements};
use ludometer_sim::{Error, Result, bail};

use crate::answers::limit::check_applies;

/// The question that `tune` asks, with its `requirements` in their canonical order.
pub fn question(requirements: &[String]) -> Result<Question> {
    let requirements = parse_requirements(requirements)?;
    Ok(Question::Tune {
        requirements,
        budget: 0,
        is_decided: false,
        is_exact: false,
        across: Vec::new(),
    })
}

/// Checks `study`, and gives its question its limits and its budget.
///
/// The limits are a study file's, unless flags gave some. The budget is its matchups' fewest games.
pub fn complete(study: &mut Study) -> Result<()> {
    check(study)?;
    let Question::Tune { requirements, budget, .. } = &mut study.question else {
        bail!("only the study of a `tune` can be searched");
    };
    if requirements.is_empty() {
        let in_order = |limits: &[Requirement]| {
            limits.iter().cloned().sorted_by_key(ToString::to_string).collect_vec()
        };
        let written =
            study.groups.iter().map(|group| in_order(&group.requirements)).all_equal_value();
        *requirements = written.map_err(|_| {
            Error::input("tune holds every candidate to the same limits; move `require` above the first [[matchup]]")
        })?;
    }
    for (limit, matchup) in requirements.iter().cartesian_product(&study.matchups) {
        check_applies(limit, matchup)?;
    }
    *budget = study.matchups.iter().map(|matchup| matchup.games).min().unwrap_or(1);
    study.matchups.iter_mut().for_each(|matchup| matchup.games = *budget);
    Ok(())
}

fn check(study: &Study) -> Result<()> {
    if let Some(alone) = study.matchups.iter().find(|matchup| matchup.sides().is_single()) {
        let side = if alone.bots.len() == 1 { "one player" } else { "a single side" };
        bail!(
            "{} has {side}, so there is nothing to even out; give every candidate two sides or \
             more, or use `sweep` to see how its win rate and points move",
            alone.label
        );
    }
    if study.matchups.iter().any(|matchup| matchup.rotation > 0) {
        bail!(
            "tune chooses one matchup, so it cannot pool rotations; leave --rotate out, or use `sweep`"
        );
    }
    if study.matchups.len() < 2 && study.groups.iter().all(|group| group.axes.is_empty()) {
        bail!(
            "tune needs candidates to choose from, as `tune snakes-and-ladders --vary head_start=0..12`"
        );
    }
    let has_whole = study.candidate_cells().iter().any(|cells| study.has_every_cell(cells));
    match study.groups.iter().flat_map(|group| &group.skipped).next() {
        Some(skipped) if !has_whole => bail!(
            "no candidate makes a game for every value of --across; give it fewer. At {}: {}",
            skipped.cell,
            skipped.reason
        ),
        _ => Ok(()),
    }
}
