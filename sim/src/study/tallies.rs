//! Whether a study's titles count the tallies that it names.

use itertools::Itertools;
use ludometer_rules::text::unknown;

use super::Study;
use crate::{Error, Registry, Result};

/// Refuses a tally that no variant of `study` counts, and says whether any is named.
///
/// What a rule file counts is known only from its games, so it lets any name pass.
pub(super) fn check_named(study: &Study, registry: &Registry) -> Result<bool> {
    let named = study.named_tallies();
    if named.is_empty() || study.matchups.iter().any(|matchup| matchup.rule_file.is_some()) {
        return Ok(!named.is_empty());
    }
    let mut known: Vec<String> = Vec::new();
    // A variant may count more than its title's others do.
    for matchup in study.matchups.iter().unique_by(|matchup| &matchup.variant) {
        let setup = registry.set_up(&matchup.resolve(registry)?, &matchup.start)?;
        known.extend(setup.tally_names().unwrap_or_default());
        if named.iter().all(|name| is_among(&known, name)) {
            break;
        }
    }
    match named.iter().find(|name| !is_among(&known, name)) {
        Some(name) => {
            Err(Error::input(unknown("tally", name, known.iter().map(String::as_str).unique())))
        }
        None => Ok(true),
    }
}

fn is_among(names: &[String], name: &str) -> bool {
    names.iter().any(|known| known == name)
}
