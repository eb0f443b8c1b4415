//! The compiled titles' strategies that a manifest's bots play, so that any build can tell them from
//! built-in bots.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::study::Study;
use crate::{Registry, Result};

/// Their names, by title.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct StoredStrategies(BTreeMap<String, BTreeSet<String>>);

impl StoredStrategies {
    pub(super) fn of(registry: &Registry, study: &Study) -> Result<Self> {
        let mut stored = Self::default();
        for matchup in study.matchups.iter().filter(|matchup| matchup.rule_file.is_none()) {
            let strategies = registry.title(&matchup.title)?.strategy_names().into_iter();
            for name in strategies.filter(|&name| matchup.any_bot(|bot| bot.name() == name)) {
                stored.0.entry(matchup.title.clone()).or_default().insert(name.to_owned());
            }
        }
        Ok(stored)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Has the bots of the `study` that was stored with them play these strategies again.
    pub(super) fn bind(&self, study: &mut Study) {
        for number in 0..study.matchups.len() {
            if let Some(names) = self.0.get(&study.matchups[number].title) {
                study.bind_bots(number, &names.iter().map(String::as_str).collect::<Vec<_>>());
            }
        }
    }
}
