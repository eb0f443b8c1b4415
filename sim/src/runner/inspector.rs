//! What the rules can add to a folder's games: exact answers, and the statistics of some games.
//!
//! Nothing here reads a clock, so a folder always gives the same answers.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use ludometer_rules::{Amendments, Spec, Variant};
use rayon::prelude::*;

use super::cache::Cache;
use super::exact::{RandomPlays, StateBudget, refuted};
use super::inspections::{Inspection, Inspections};
use super::jumps::JumpTrials;
use super::{MoveTrials, SampleStats, accuracy, probes};
use crate::board::Board;
use crate::engine::spec_of;
use crate::solver::{Graded, RandomPlay, Value};
use crate::store::{self, Folder, Manifest};
use crate::study::Matchup;
use crate::{Bot, Places, Result, Rows, Setup, Simulator};

/// Answers questions about a folder's matchups, each named by its number, with plain data.
///
/// An answer is the one that the run has left in the folder, as it does where Python is needed, or
/// else is worked out. There are none for a title that this build lacks or plays differently, since
/// they would be those of another game.
pub struct Inspector<'a> {
    cache: &'a Cache,
    manifest: &'a Manifest,
    /// Each matchup's variant, if this build plays it as it was played, and without Python.
    variants: Vec<Option<Variant>>,
    /// What the rule files say of themselves, by their digests.
    rule_files: BTreeMap<&'a str, Spec>,
    inspections: Inspections,
    random_plays: RandomPlays<'a>,
    perfect_budget: StateBudget,
    /// How many games' statistics have been asked for, and how many of those are played.
    replays_asked: AtomicU64,
    replays_played: AtomicU64,
}

impl<'a> Inspector<'a> {
    pub(super) fn new(cache: &'a Cache, folder: &'a Folder) -> Result<Self> {
        let (manifest, matchups) = (folder.manifest(), &folder.study().matchups);
        let variant = |matchup: &Matchup| {
            let is_replayable = manifest.is_replayable(&cache.registry, matchup);
            (is_replayable && matchup.rule_file.is_none())
                .then(|| matchup.resolve(&cache.registry).ok())?
        };
        let rule_files = manifest.scripts.iter().filter_map(|(digest, script)| {
            Some((digest, spec_of(script.name(), script.description.as_ref()?)))
        });
        let inspector = Self {
            inspections: Inspections::of(cache, folder)?,
            rule_files: rule_files.collect(),
            cache,
            manifest,
            variants: matchups.par_iter().map(variant).collect(),
            random_plays: RandomPlays::new(cache, folder.study()),
            perfect_budget: StateBudget::new(folder.study(), |it| it.any_bot(Bot::solves)),
            replays_asked: AtomicU64::new(0),
            replays_played: AtomicU64::new(0),
        };
        let is_respelled =
            |(own, now): (&Matchup, &Option<_>)| now.iter().any(|it| own.is_respelled_as(it));
        let respelled: Vec<_> =
            matchups.iter().zip(&inspector.variants).map(is_respelled).collect();
        let spans = folder.spans().filter(|span| respelled[span.matchup]);
        store::check_options(cache, folder.path(), folder.study(), spans)?;
        Ok(inspector)
    }

    fn matchup(&self, number: usize) -> &'a Matchup {
        &self.manifest.study.matchups[number]
    }

    fn setup(&self, number: usize) -> Option<Setup> {
        self.variant(number).and_then(|_| self.cache.setup(self.matchup(number)).ok())
    }

    /// Its games, unless playing them would run a user's bot.
    fn simulator(&self, number: usize) -> Result<Option<Simulator>> {
        let matchup = self.matchup(number);
        let simulator = self.is_playable(number).then(|| self.cache.simulator(matchup));
        simulator.transpose().map_err(|error| matchup.blame(error))
    }

    fn is_playable(&self, number: usize) -> bool {
        self.variant(number).is_some() && self.matchup(number).bot_files.is_empty()
    }

    fn stored(&self, number: usize) -> Option<&Inspection> {
        self.inspections.0.get(&number)
    }

    /// The title, at whatever revision this build has it.
    pub fn title(&self, number: usize) -> Option<&Spec> {
        match self.matchup(number) {
            Matchup { rule_file: Some(file), .. } => self.rule_files.get(&*file.digest),
            Matchup { title, .. } => self.cache.registry.title(title).ok(),
        }
    }

    /// The variant, unless it is a rule file's.
    pub fn variant(&self, number: usize) -> Option<&Variant> {
        self.variants[number].as_ref()
    }

    /// The words of the command that replays `game` without the folder.
    pub fn replay_command(&self, number: usize, game: u64) -> Vec<String> {
        let mut matchup = self.matchup(number).clone();
        // A default that has changed since must now be spelled out.
        matchup.variant = self.variant(number).map_or(matchup.variant, Variant::to_string);
        [vec![self.manifest.program().to_owned()], matchup.replay_arguments(game)].concat()
    }

    /// What random bots make of the matchup, if those are its bots and that is cheap to find.
    pub fn random_play(&self, number: usize) -> Option<RandomPlay> {
        // An older folder has stored it under `pie` too, where it means nothing.
        let has_pie =
            |spec: &Spec| Amendments::has_pie(&spec.options, &self.matchup(number).options);
        let stored = self.stored(number).filter(|_| !self.title(number).is_none_or(has_pie));
        let stored = stored.and_then(Inspection::random_play);
        stored.or_else(|| self.variant(number).and_then(|_| self.random_plays.of(number)))
    }

    /// Takes note that the games refute [`random_play`](Self::random_play), which must not be shown.
    ///
    /// That is an error for the run that played them. Stored games can still be reported.
    pub fn refute_random_play(&self, number: usize, evidence: &str) -> Result<()> {
        if !self.cache.has_played.load(Ordering::Relaxed) {
            return Ok(());
        }
        let remedy = "the games are stored, and `report` shows them without that answer";
        Err(refuted(self.matchup(number), evidence, remedy))
    }

    /// The first seat's result under perfect play, if a bot aims at that and it is cheap to find.
    pub fn perfect_value(&self, number: usize) -> Option<Value> {
        let matchup = Some(self.matchup(number)).filter(|it| it.any_bot(Bot::solves))?;
        let stored = self.stored(number).and_then(|it| it.perfect_value);
        stored.or_else(|| self.value_within(number, self.perfect_budget.of(matchup)))
    }

    /// That result whatever the bots, if a theory or a search of so many `states` gives it.
    pub fn value_within(&self, number: usize, states: u64) -> Option<Value> {
        self.setup(number)?.value_if_cheap(states)
    }

    /// For a ladder whose game can be solved: the grades of each bot's games against itself, by
    /// their matchup's number.
    pub fn grades(&self) -> Result<BTreeMap<usize, Graded>> {
        // They would be the same in every shard, and are found after the merge.
        let is_wanted = |number| self.manifest.shard.is_none() && self.is_playable(number);
        let mut all = accuracy::of_ladder(self.cache, &self.manifest.study, is_wanted)?;
        let stored = self.inspections.0.iter();
        all.extend(stored.filter_map(|(&number, it)| Some((number, it.graded.clone()?))));
        Ok(all)
    }

    /// What its moves are worth, if the study is one of `moves`.
    pub fn move_trials(&self, number: usize) -> Option<&MoveTrials> {
        self.stored(number)?.moves.as_ref()
    }

    /// Its board, if its title lays one out.
    pub fn board(&self, number: usize) -> Result<Option<Board>> {
        let board = self.setup(number).map_or(Ok(None), |setup| setup.board());
        board.map_err(|error| error.within(&self.matchup(number).label))
    }

    /// What the jumps of its `board` do, if its bots are random and its games last `mean_turns`.
    pub fn jump_trials(
        &self,
        number: usize,
        board: &Board,
        mean_turns: f64,
    ) -> Result<Option<JumpTrials>> {
        let matchup = self.matchup(number);
        let Some(setup) = self.setup(number).filter(|_| matchup.is_random()) else {
            return Ok(None);
        };
        JumpTrials::of(&setup, board, matchup, mean_turns)
            .map_err(|error| error.within(&matchup.label))
    }

    /// Whether a player ever has a choice, which is assumed where that cannot be told.
    pub fn offers_choices(&self, number: usize) -> Result<bool> {
        let stored = self.stored(number).and_then(|it| it.sample_stats.as_ref());
        match self.setup(number) {
            Some(setup) => probes::offers_choices(&setup),
            None => Ok(stored.is_none_or(|sample| sample.has_choices)),
        }
    }

    /// Whether its first games are alike, move for move.
    pub fn is_one_game(&self, number: usize) -> Result<bool> {
        let (matchup, Some(simulator)) = (self.matchup(number), self.simulator(number)?) else {
            return Ok(self.stored(number).is_some_and(|it| it.is_one_game));
        };
        probes::is_one_game(&simulator, &matchup.bots).map_err(|error| matchup.blame(error))
    }

    /// The sums by place of as many of the `played` games as is quick, and how many those are.
    ///
    /// `None` if that would run Python, or the title counts nothing.
    pub fn sample_places(
        &self,
        number: usize,
        played: u64,
        mean_turns: f64,
    ) -> Result<Option<(u64, Places)>> {
        let matchup = self.matchup(number);
        let counts = |setup: &Setup| setup.tally_names().is_some_and(|names| !names.is_empty());
        if !self.is_playable(number) || !self.setup(number).is_some_and(|it| counts(&it)) {
            return Ok(None);
        }
        // Counting is far quicker than following a game's statistics.
        let games =
            sample_size(matchup, played, mean_turns) * if matchup.is_random() { 20 } else { 1 };
        let games = games.min(played);
        let tallies =
            self.cache.simulator(matchup).and_then(|it| it.tally(0..games, &mut Rows::default()));
        Ok(Some((games, tallies.map_err(|error| matchup.blame(error))?.places().clone())))
    }

    /// The statistics of as many of the `played` games as is quick, if they last `mean_turns` each.
    pub fn sample_stats(
        &self,
        number: usize,
        played: u64,
        mean_turns: f64,
    ) -> Result<Option<SampleStats>> {
        let matchup = self.matchup(number);
        let (Some(setup), Some(simulator)) = (self.setup(number), self.simulator(number)?) else {
            return Ok(self.stored(number).and_then(|it| it.sample_stats.clone()));
        };
        let sample = sample_size(matchup, played, mean_turns);
        self.replays_asked.fetch_add(sample, Ordering::Relaxed);
        let count = || {
            let played = self.replays_played.fetch_add(1, Ordering::Relaxed) + 1;
            self.cache.monitor.replaying(played, self.replays_asked.load(Ordering::Relaxed));
        };
        let stats = SampleStats::of(&setup, &simulator, sample, &count);
        stats.map(Some).map_err(|error| matchup.blame(error))
    }
}

fn sample_size(matchup: &Matchup, played: u64, mean_turns: f64) -> u64 {
    let turns = if matchup.is_random() { 40_000.0 } else { 15_000.0 };
    let affordable = ((turns / mean_turns.max(1.0)) as u64).clamp(10, 1000);
    let most = if matchup.any_bot(Bot::is_slow) { (played / 20).clamp(10, 100) } else { played };
    affordable.min(most).min(played)
}
