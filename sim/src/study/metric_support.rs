//! Whether a study's games can give the tallies and the points that it names.

use itertools::Itertools;
use ludometer_rules::text::{quoted, unknown};

use super::{Matchup, Metric, Study};
use crate::{Error, Registry, Result, bail};

/// Refuses a tally that no variant of `study` counts, and says whether any is named.
pub(super) fn check_tallies(study: &Study, registry: &Registry) -> Result<bool> {
    let mut named = study.named_tallies();
    if named.is_empty() {
        return Ok(false);
    }
    let mut known: Vec<String> = Vec::new();
    // A variant may count more than its title's others do.
    for matchup in study.matchups.iter().unique_by(|it| (&it.variant, &it.rule_file)) {
        let setup = registry.set_up(&matchup.resolve(registry)?, &matchup.start)?;
        known.extend(setup.tally_names().unwrap_or_default());
        named.retain(|name| !known.iter().any(|it| it == name) && !setup.may_tally(name));
        if named.is_empty() {
            break;
        }
    }
    let Some(first) = named.first() else { return Ok(true) };
    let files: Option<Vec<_>> = study.matchups.iter().map(|it| it.rule_file.as_ref()).collect();
    Err(Error::input(match files.as_deref() {
        Some([file, ..]) => format!(
            "{} counts no tally {}; spell it as the file's call of `tally` does",
            file.path,
            quoted(first)
        ),
        _ => unknown("tally", first, known.iter().map(String::as_str).unique()),
    }))
}

/// Refuses `mean_points` for a title that never gives any. Of the others, only their games tell.
pub(super) fn check_points(study: &Study, registry: &Registry) -> Result<()> {
    for place in 0..study.groups.len() {
        let is_named =
            study.named_metrics(&study.groups[place..=place]).contains(&Metric::MeanPoints);
        let first = study.matchups[study.matchups_of(place)].first().filter(|_| is_named);
        if let Some(why) = first.and_then(|matchup| lack_of_points(matchup, registry)) {
            bail!("{why}, so it has no mean_points; use another metric");
        }
    }
    Ok(())
}

fn lack_of_points(matchup: &Matchup, registry: &Registry) -> Option<String> {
    let (lacks, why) = match &matchup.rule_file {
        Some(_) => {
            let setup = registry.set_up(&matchup.resolve(registry).ok()?, &matchup.start).ok()?;
            (setup.never_finishes(), "never calls finish()")
        }
        None => (registry.is_built_in(&matchup.title), "does not end with points"),
    };
    lacks.then(|| format!("{} {why}", matchup.title))
}
