//! The Python files that a manifest holds. They are data until the user trusts them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::untrusted;
use crate::study::{Matchup, Study};
use crate::{Registry, Result, Script, ScriptId};

/// The Python files that a study runs, by their digests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredScripts(BTreeMap<String, Arc<Script>>);

impl StoredScripts {
    /// The files of `study`, all of which the user must have named or trusted.
    pub(super) fn of(registry: &Registry, study: &Study) -> Result<Self> {
        let ids = study.matchups.iter().flat_map(Matchup::scripts);
        let stored = |id: &ScriptId| {
            Ok((id.digest.clone(), registry.scripts().script(id).ok_or_else(|| untrusted(id))?))
        };
        ids.map(stored).collect::<Result<_>>().map(Self)
    }

    /// Takes in the files of `other` too.
    pub(super) fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// Whether the study runs no Python.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn get(&self, id: &ScriptId) -> Option<&Script> {
        self.0.get(&id.digest).map(|script| &**script)
    }

    /// Each file, with its digest.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Script)> {
        self.0.iter().map(|(digest, script)| (&**digest, &**script))
    }

    /// Lets the files of `matchups`, which are of the same manifest, run with the user's rights.
    pub fn trust(&self, registry: &Registry, matchups: &[Matchup]) -> Result<()> {
        let mut ids = matchups.iter().flat_map(Matchup::scripts);
        ids.try_for_each(|id| registry.scripts().trust(id, &self.0[&id.digest]))
    }

    /// Refuses a Python of another kind than the files were saved with.
    pub fn check_python(&self, registry: &Registry) -> Result<()> {
        self.0.values().try_for_each(|script| registry.scripts().check_python(script))
    }

    /// Checks them against the `study` that was stored with them, and tells its bots' strategies
    /// from the built-in bots of the same names.
    pub(super) fn bind(&self, study: &mut Study) -> Result<(), String> {
        let is_altered =
            |(digest, script): &(&str, &Script)| script.digest() != *digest || !script.is_sound();
        if let Some((_, script)) = self.iter().find(is_altered) {
            return Err(format!("its copy of {} was altered", script.name));
        }
        for number in 0..study.matchups.len() {
            let strategies = self.strategies(&study.matchups[number]);
            let strategies =
                strategies.ok_or_else(|| format!("it lacks a file of matchup {number}"))?;
            study.bind_bots(number, &strategies);
        }
        Ok(())
    }

    /// The strategies of the title of `matchup`; `None` unless each of its files is here.
    fn strategies(&self, matchup: &Matchup) -> Option<Vec<&str>> {
        for bot in matchup.bots.iter().filter(|bot| bot.path().is_some()) {
            matchup.file_of(bot)?;
        }
        for file in &matchup.bot_files {
            self.0.get(&file.digest).filter(|script| script.description.is_none())?;
        }
        let Some(file) = &matchup.rule_file else { return Some(Vec::new()) };
        let script = self.0.get(&file.digest).filter(|script| script.name == matchup.title)?;
        Some(script.description.as_ref()?.strategies.iter().map(String::as_str).collect())
    }
}
