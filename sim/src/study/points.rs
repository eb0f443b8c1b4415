//! Whether a study's games can give the points that it asks about.

use itertools::Itertools;

use super::{Matchup, Metric, Study};
use crate::{Error, Registry, Result};

/// Refuses `mean_points` for a title that never gives any. Of the others, only their games tell.
pub(super) fn check_named(study: &Study, registry: &Registry) -> Result<()> {
    for place in 0..study.groups.len() {
        let is_named =
            study.named_metrics(&study.groups[place..=place]).contains(&Metric::MeanPoints);
        let first = study.matchups[study.matchups_of(place)].first().filter(|_| is_named);
        if let Some(why) = first.and_then(|matchup| lack(matchup, registry)) {
            return Err(Error::input(format!(
                "{why}, so it has no mean_points; use another metric"
            )));
        }
    }
    Ok(())
}

fn lack(matchup: &Matchup, registry: &Registry) -> Option<String> {
    let (lacks, why) = match &matchup.rule_file {
        Some(_) => {
            let setup = registry.set_up(&matchup.resolve(registry).ok()?, &matchup.start).ok()?;
            (setup.never_finishes(), "never calls finish()")
        }
        None => (registry.is_built_in(&matchup.title), "does not end with points"),
    };
    lacks.then(|| format!("{} {why}", matchup.title))
}
