//! Whether a study's titles count the tallies that it names.

use itertools::Itertools;
use ludometer_rules::text::{quoted, unknown};

use super::Study;
use crate::{Error, Registry, Result};

/// Refuses a tally that no variant of `study` counts, and says whether any is named.
pub(super) fn check_named(study: &Study, registry: &Registry) -> Result<bool> {
    let mut named = study.named_tallies();
    if named.is_empty() {
        return Ok(false);
    }
    let files = study.matchups.iter().filter_map(|matchup| matchup.rule_file.as_ref());
    for file in files.clone().dedup() {
        let script = registry.scripts().script(file);
        named.retain(|name| script.as_ref().is_some_and(|script| !script.may_tally(name)));
    }
    let Some(first) = named.first() else { return Ok(true) };
    if let Some(file) = files.clone().next().filter(|_| files.count() == study.matchups.len()) {
        return Err(Error::input(format!(
            "{} counts no tally {}; spell it as the file's call of `tally` does",
            file.path,
            quoted(first)
        )));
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
