//! Which revisions of the titles and bots played some games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::RULE_FILE_REVISION;
use crate::study::Matchup;
use crate::{Registry, Result};

/// The revision of each title and bot of a study. One rises when its games change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revisions {
    /// By title.
    pub titles: BTreeMap<String, u32>,
    /// By bot.
    pub bots: BTreeMap<String, u32>,
}

impl Revisions {
    /// The revisions with which this build plays `matchups`.
    pub fn of(registry: &Registry, matchups: &[Matchup]) -> Result<Self> {
        Self::of_part(registry, matchups, matchups.iter().map(|matchup| &matchup.title))
    }

    /// The [`difference`](Self::difference) from this build in one `matchup` of the stored study.
    pub(crate) fn difference_in(
        &self,
        registry: &Registry,
        matchup: &Matchup,
    ) -> Result<Option<String>> {
        let build = Self::of_part(registry, std::slice::from_ref(matchup), self.titles.keys())?;
        Ok(self.difference(&build))
    }

    /// For some `matchups` of a study of these `titles`.
    fn of_part<'t>(
        registry: &Registry,
        matchups: &[Matchup],
        mut titles: impl Iterator<Item = &'t String>,
    ) -> Result<Self> {
        let are_built_in = titles.all(|title| registry.is_built_in(title));
        let mut revisions = Self::default();
        for matchup in matchups {
            let spec = matchup.rule_file.is_none().then(|| registry.title(&matchup.title));
            let spec = spec.transpose()?;
            if !revisions.titles.contains_key(&matchup.title) {
                let revision = spec.map_or(RULE_FILE_REVISION, |spec| spec.revision);
                revisions.titles.insert(matchup.title.clone(), revision);
            }
            for bot in &matchup.bots {
                match spec {
                    Some(spec) => bot.check_for(spec)?,
                    None => bot.check_known()?,
                }
                // A user's own bot is known by its file's digest.
                if bot.path().is_none() {
                    revisions.bots.insert(bot.name().to_owned(), bot.revision(are_built_in));
                }
            }
        }
        Ok(revisions)
    }

    /// Words for the first title or bot that `build` has at another revision than is stored here.
    pub fn difference(&self, build: &Self) -> Option<String> {
        [(&self.titles, &build.titles), (&self.bots, &build.bots)].into_iter().find_map(
            |(stored, build)| {
                stored.iter().find_map(|(name, stored)| {
                    let built = build.get(name).filter(|&built| built != stored)?;
                    Some(format!("`{name}` was at revision {stored}, and this build has {built}"))
                })
            },
        )
    }
}
