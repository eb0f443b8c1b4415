//! From a plan to a study, checking all that can be checked before a game is played.

use std::collections::HashSet;

use itertools::Itertools;
use ludometer_rules::Amendments;
use ludometer_rules::options::Declaration;

use super::grid::Cells;
use super::limits::{DEFAULT_CONFIDENCE, DEFAULT_SEED};
use super::request::{MAX_VARIANTS_BYTES, Request, check_count};
use super::vary::Varied;
use super::{Axis, Matchup, Plan, Question, Settings, Study, label, metric_support};
use crate::{Bot, Registry, Result, ensure};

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
        let resolver = Resolver::new(&self, registry, flags)?;
        resolver.checked(resolver.study(question, Cells::All)?)
    }
}

/// A plan whose words are understood, and whose cells can be spelled out at any time.
pub(crate) struct Resolver<'p> {
    plan: &'p Plan,
    registry: &'p Registry,
    /// The flags and the plan's settings, as one.
    pub(crate) settings: Settings,
    requests: Vec<Request<'p>>,
}

impl<'p> Resolver<'p> {
    pub(crate) fn new(plan: &'p Plan, registry: &'p Registry, flags: &'p Settings) -> Result<Self> {
        flags.check()?;
        plan.settings.check()?;
        ensure!(!plan.entries.is_empty(), "there is nothing to play; name a variant");
        let request = |entry| Request::new(entry, flags, &plan.settings, registry);
        let requests = plan.entries.iter().map(request).try_collect()?;
        Ok(Self { plan, registry, settings: flags.over(&plan.settings), requests })
    }

    /// Tells each axis what it is in the rules as they stand.
    pub(crate) fn find_current(&mut self) {
        self.requests.iter_mut().for_each(|it| it.grid.find_current(&it.base, &it.bots));
    }

    /// For each entry, the axes that tell its candidates apart.
    pub(crate) fn own_axes(&self) -> impl Iterator<Item = Vec<&Axis>> {
        self.requests.iter().map(|it| it.grid.own().iter().flat_map(|key| &key.axes).collect())
    }

    /// The keys of `across`.
    pub(crate) fn across(&self) -> Vec<String> {
        let keys = self.requests.iter().flat_map(|it| it.grid.across());
        keys.map(|it| it.key.clone()).unique().collect()
    }

    /// The cells of all its grids.
    pub(crate) fn size(&self) -> usize {
        self.requests.iter().map(|it| it.grid.size()).fold(0, usize::saturating_add)
    }

    /// Whether a cell takes long, whatever its games: it is compiled, or its bots think.
    pub(crate) fn is_slow(&self) -> bool {
        self.requests.iter().any(|it| it.is_rule_file() || it.bots.iter().any(Bot::is_slow))
    }

    /// Whether candidates differ in their kinds of bot, or in their boards, which may be files.
    pub(crate) fn varies_bots_or_boards(&self) -> bool {
        self.requests.iter().any(|request| {
            request.grid.own().iter().any(|it| match &it.varied {
                Varied::Bot(key) => key.names_bots(),
                Varied::Option(name) => {
                    request.base.spec().find_option(name).is_ok_and(|it| it.is_board())
                }
                Varied::Preset => false,
            })
        })
    }

    /// The study of the `wanted` cells. Unless those are all, it may have no matchup.
    pub(crate) fn study(&self, question: Question, wanted: Cells<'_>) -> Result<Study> {
        let Self { plan, settings, requests, .. } = self;
        // Every grid is counted before any is built.
        let mut cells = 0usize;
        for request in requests.iter().filter(|_| matches!(wanted, Cells::All)) {
            cells = cells.saturating_add(request.grid.size());
            check_count(cells).map_err(|error| request.blame("vary", error))?;
        }
        let title = &requests[0].base.spec().name;
        let mut study = Study {
            name: if plan.name.is_empty() { title } else { &plan.name }.to_owned(),
            question,
            seed: settings.seed.unwrap_or(DEFAULT_SEED),
            confidence: settings.confidence.unwrap_or(DEFAULT_CONFIDENCE),
            groups: Vec::new(),
            matchups: Vec::with_capacity(cells),
            tallies: settings.tallies == Some(true),
        };
        let mut room = MAX_VARIANTS_BYTES;
        for request in requests {
            request.add_to(&mut study, wanted, &mut room)?;
        }
        if matches!(study.question, Question::Compare { .. } | Question::Ladder { .. }) {
            even_out_defaults(&mut study, requests);
        }
        if !study.matchups.is_empty() && !matches!(wanted, Cells::Unchanged) {
            list_amendments(&mut study);
            let written = requests.iter().map(|it| (it.entry, it.base.finish().ok()));
            label::by_difference(&mut study, &written.collect_vec());
            label::shorten_paths(&mut study, &plan.entries);
            label::complete(&mut study);
        }
        Ok(study)
    }

    /// `study`, if its games can give the metrics that it names.
    pub(crate) fn checked(&self, mut study: Study) -> Result<Study> {
        study.tallies |= metric_support::check_tallies(&study, self.registry)?;
        metric_support::check_points(&study, self.registry)?;
        Ok(study)
    }
}

/// A matchup lists only the amendments that it makes, and those that others of its title do.
pub(super) fn list_amendments(study: &mut Study) {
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
