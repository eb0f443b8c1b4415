//! What a `tune` may ask.

use itertools::Itertools;
use ludometer_sim::study::{Question, Requirement, Study, Target, Tune};
use ludometer_sim::{Error, Result, bail};

use crate::answers::limit::{check_applies, lack};

/// Checks `study`, and gives its question its limits and its budget.
///
/// The limits are a study file's, unless flags gave some. The budget is its matchups' fewest games.
pub fn complete(study: &mut Study) -> Result<()> {
    study.question.tune().map_or(Ok(()), |tune| check(study, &tune.target))?;
    let Question::Tune(tune) = &mut study.question else {
        bail!("only the study of a `tune` can be searched");
    };
    let Tune { requirements, budget, .. } = &mut **tune;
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

fn check(study: &Study, target: &Target) -> Result<()> {
    let alone = study.matchups.iter().find(|matchup| matchup.sides().is_single());
    if let Some(alone) = alone.filter(|_| target.is_fairness()) {
        let side = if alone.bots.len() == 1 { "one player" } else { "a single side" };
        bail!(
            "{} has {side}, so there is nothing to even out; say what to aim at, as --target \
             score_1=0.6 for a win rate of 60%",
            alone.label
        );
    }
    if let Some(why) = study.matchups.iter().find_map(|matchup| lack(&target.metric, matchup)) {
        bail!("{why}; give another --target");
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
