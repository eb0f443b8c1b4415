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
