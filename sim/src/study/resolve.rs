//! From a plan to a study, checking all that can be checked before a game is played.

use std::collections::HashSet;

use itertools::Itertools;
use ludometer_rules::Amendments;
use ludometer_rules::options::Declaration;

use super::limits::{DEFAULT_CONFIDENCE, DEFAULT_SEED};
use super::request::{MAX_VARIANTS_BYTES, Request, check_count};
use super::{Matchup, Plan, Question, Settings, Study, label, metric_support};
use crate::{Registry, Result, bail};

impl Plan {
    /// Spells out every matchup, or says what is wrong and where.
    ///
    /// `flags` outrank an entry's settings, which outrank the plan's.
    pub fn into_study(
        self,
        registry: &Registry,
        question: Question,
        flags: &Settings,
    ) -> Result<Study> {
        flags.check()?;
        self.settings.check()?;
        // Every grid is counted before any is built.
        let (mut requests, mut cells) = (Vec::new(), 0usize);
        for entry in &self.entries {
            let request = Request::new(entry, flags, &self.settings, registry)?;
            cells = cells.saturating_add(request.grid.size());
            check_count(cells).map_err(|error| request.blame("vary", error))?;
            requests.push(request);
        }
        let Some(first) = requests.first() else {
            bail!("there is nothing to play; name a variant");
        };
        let whole = flags.over(&self.settings);
        let mut study = Study {
            name: if self.name.is_empty() { &first.base.spec().name } else { &self.name }
                .to_owned(),
            question,
            seed: whole.seed.unwrap_or(DEFAULT_SEED),
            confidence: whole.confidence.unwrap_or(DEFAULT_CONFIDENCE),
            groups: Vec::new(),
            matchups: Vec::with_capacity(cells),
            tallies: whole.tallies == Some(true),
        };
        let mut room = MAX_VARIANTS_BYTES;
        for request in &requests {
            request.add_to(&mut study, &mut room)?;
        }
        if matches!(study.question, Question::Compare { .. } | Question::Ladder { .. }) {
            even_out_defaults(&mut study, &requests);
        }
        if let Question::Tune { across, .. } = &mut study.question {
            let keys = requests.iter().flat_map(|it| it.grid.last_keys(it.settings.across.len()));
            *across = keys.unique().cloned().collect();
        }
        list_amendments(&mut study);
        let written = requests.iter().map(|it| (it.entry, it.base.finish().ok()));
        study.tallies |= metric_support::check_tallies(&study, registry)?;
        metric_support::check_points(&study, registry)?;
        label::by_difference(&mut study, &written.collect_vec());
        label::shorten_paths(&mut study, &self.entries);
        label::complete(&mut study);
        Ok(study)
    }
}

/// A matchup lists only the amendments that it makes, and those that others of its title do.
fn list_amendments(study: &mut Study) {
    let title = |it: &Matchup| (it.title.clone(), it.rule_file.clone());
    for Declaration { name, default, .. } in Amendments::options() {
        let listing = study.matchups.iter().filter(|it| it.options.contains_key(&name));
        let titles: HashSet<_> = listing.map(title).collect();
        for matchup in study.matchups.iter_mut().filter(|it| titles.contains(&title(it))) {
            matchup.options.entry(name.to_owned()).or_insert_with(|| default.clone());
        }
    }
}

/// A comparison or a ladder sets matchups side by side, so one slow bot lowers the default for all.
fn even_out_defaults(study: &mut Study, requests: &[Request<'_>]) {
    let is_default = |matchup: &Matchup| {
        let settings = &requests[matchup.group].settings;
        settings.games.is_none() && settings.precision.is_none()
    };
    if let Some(fewest) = study.matchups.iter().filter(|m| is_default(m)).map(|m| m.games).min() {
        study.matchups.iter_mut().filter(|m| is_default(m)).for_each(|m| m.games = fewest);
    }
}
