//! `tune`: which candidates are played, who gets more games, and who is chosen.
//!
//! A small grid is played whole, and of a large one a `search` picks some cells. Either way the
//! candidates then `race`, in `rounds` that the caller's [`Judge`] gives the figures of.

mod merit;
mod model;
mod race;
mod rounds;
mod search;
mod space;
mod standing;

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_rules::text::{grouped, quoted};

use self::rounds::Rounds;
use self::search::Search;
use self::space::Space;
pub use self::standing::{Figure, Judge, Round, Standing};
use crate::runner::Runner;
use crate::store::{Existing, FolderWriter, Manifest};
use crate::study::{
    Axis, Cells, MAX_MATCHUPS, Plan, Question, Requirement, Resolver, Settings, Study, Tune,
};
use crate::{Error, ErrorKind, Result, bail, ensure};

/// The most cells that are played whole, where each is compiled or has bots that think.
const MAX_SLOW_CELLS: usize = 500;
/// The most axes of a search.
const MAX_AXES: usize = 50;
/// How many places a search tries for one that makes a game.
const MAX_STARTS: usize = 64;

/// Makes and plays the study of a `tune`.
pub struct Tuner<'p> {
    runner: &'p Runner,
    resolver: Resolver<'p>,
    tune: Tune,
}

impl<'p> Tuner<'p> {
    /// For `plan` under these `flags`, and the `requirements` that were given with them.
    pub fn new(
        runner: &'p Runner,
        plan: &'p Plan,
        flags: &'p Settings,
        requirements: Vec<Requirement>,
    ) -> Result<Self> {
        let mut resolver = Resolver::new(plan, runner.registry(), flags)?;
        resolver.find_current();
        let tune = Tune {
            target: resolver.settings.target.clone().unwrap_or_default(),
            requirements,
            across: resolver.across(),
            most_candidates: most_candidates(&resolver)?,
            ..Tune::default()
        };
        Ok(Self { runner, resolver, tune })
    }

    /// Every cell of the grid, or the first candidate of a search.
    pub fn study(&self) -> Result<Study> {
        let Some(most) = self.tune.most_candidates else {
            return self.resolver.checked(self.cells(Cells::All)?);
        };
        let space = Space::of(self.resolver.own_axes().flatten());
        let mut first_refusal = None;
        for start in space.starts().take(MAX_STARTS) {
            let mut study = self.cells(Cells::Of(&[space.places(&start)]))?;
            if study.groups[0].skipped.is_empty() {
                ensure!(
                    study.most_matchups() <= MAX_MATCHUPS,
                    "{} candidates would be beyond the limit of {} matchups; give fewer \
                     --candidates, or fewer values --across",
                    grouped(most),
                    grouped(MAX_MATCHUPS)
                );
                return self.resolver.checked(study);
            }
            first_refusal = first_refusal.or(study.groups[0].skipped.pop());
        }
        let why = first_refusal.map(|it| format!("; at {}: {}", quoted(&it.cell), it.reason));
        bail!(
            "none of {MAX_STARTS} candidates that were tried makes a game{}",
            why.unwrap_or_default()
        )
    }

    fn cells(&self, wanted: Cells<'_>) -> Result<Study> {
        self.resolver.study(Question::Tune(Box::new(self.tune.clone())), wanted)
    }

    /// Plays the folder's study to its end, and then its choice on a fresh seed.
    ///
    /// One that has ended keeps its choice.
    pub fn play(&self, writer: &mut FolderWriter, judge: Judge) -> Result<()> {
        let mut study = writer.folder().study().clone();
        if let Some(tune) = study.question.tune().filter(|tune| !tune.is_decided) {
            let mut rounds = Rounds::new(self.runner, writer, judge, tune.budget);
            if let Some(most) = tune.most_candidates {
                let searched = self.search(&study, tune, most, &mut rounds);
                self.runner.monitor().searching(None, most);
                searched?;
            }
            let (choice, is_exact) = (rounds.race()?, rounds.is_exact());
            study = writer.folder().study().clone();
            let before = match choice.clone().next() {
                Some(chosen) => self.before(&study, chosen, judge)?,
                None => Vec::new(),
            };
            study.decide(choice, is_exact, before);
            writer.revise(study)?;
        }
        self.runner.play(writer)
    }

    fn search(&self, study: &Study, tune: &Tune, most: usize, rounds: &mut Rounds) -> Result<()> {
        let space = Space::of(self.resolver.own_axes().flatten());
        let start = space.point(&study.matchups[0].cell);
        let mut try_out = |places: &[Vec<usize>], games: u64| {
            self.runner.monitor().searching(Some(rounds.entrants()), most);
            rounds.try_out(self.cells(Cells::Of(places))?, places, games)
        };
        let aim = merit::Aim { target: tune.target.clone(), limits: study.limits() };
        Search::new(&space, &aim, most, tune.budget, study.seed, &mut try_out).run(start)
    }

    /// The figures of the rules as they stand, on the fresh seed, unless they are the `chosen` ones.
    ///
    /// They need not be a cell of the grid, so their games are not kept.
    fn before(
        &self,
        study: &Study,
        chosen: usize,
        judge: Judge,
    ) -> Result<Vec<BTreeMap<String, f64>>> {
        let chosen = &study.matchups[chosen];
        if study.changes(chosen).all(|(axis, _)| axis.current.is_none()) {
            return Ok(Vec::new());
        }
        let unchanged = self.cells(Cells::Unchanged)?;
        if !unchanged.groups[chosen.group].skipped.is_empty() {
            return Ok(Vec::new());
        }
        let games = study.budget().unwrap_or(chosen.games);
        let mut matchups = unchanged.matchups[unchanged.matchups_of(chosen.group)].to_vec();
        matchups.iter_mut().for_each(|it| (it.seed, it.games) = (study.fresh_seed(), games));
        let round =
            Round { candidates: vec![(0..matchups.len(), games)], judgements: 1, exact: None };

        let failed = |cause| Error::io("write in", &std::env::temp_dir(), &cause);
        let scratch = tempfile::tempdir().map_err(failed)?;
        let unchanged = Study { matchups, ..study.clone() };
        let manifest = Manifest::new(self.runner.registry(), unchanged, None, Vec::new())?;
        let mut writer = self.runner.open(scratch.path(), manifest, Existing::Resume)?;
        match self.runner.play(&mut writer) {
            // The choice stands, even if the rules fail without its changes.
            Err(error) if error.kind() == ErrorKind::GameFailed => return Ok(Vec::new()),
            played => played?,
        }

        let played = &writer.folder().study().matchups;
        let mut cells = vec![BTreeMap::new(); played.len()];
        let figures = judge(writer.folder(), &round)?.into_iter().flat_map(|it| it.figures);
        for figure in figures.filter(|it| it.metric.exists_with(played[it.cell].sides())) {
            let parts = figure.parts.iter().map(|(metric, &value)| (metric, value));
            let named = parts.chain([(&figure.metric, figure.value())]);
            cells[figure.cell].extend(named.map(|(metric, value)| (metric.to_string(), value)));
        }
        Ok(cells)
    }
}

/// Cuts the study of a `tune` down to the games that it begins with.
pub fn cut_to_first_round(study: &mut Study) {
    study.matchups.iter_mut().for_each(|it| it.games = race::first_round(it.games));
}

/// How many candidates a search may try; `None` if the grid is played whole.
fn most_candidates(resolver: &Resolver<'_>) -> Result<Option<usize>> {
    let entries = resolver.own_axes().collect_vec();
    let sizes = entries.iter().map(|axes| Axis::count_cells(axes.iter().copied()));
    let grid = sizes.fold(0, usize::saturating_add);
    let axes = entries[0].iter().filter(|axis| axis.values.len() > 1).count();
    let (asked, usual) = (resolver.settings.candidates, search::usual_candidates(axes));
    let can_search = entries.len() == 1 && !resolver.varies_bots_or_boards();
    let most_cells = if resolver.is_slow() { MAX_SLOW_CELLS } else { MAX_MATCHUPS };
    let is_whole = match asked {
        Some(most) => grid <= most,
        None => grid <= usual || resolver.size() <= most_cells || !can_search,
    };
    if is_whole {
        return Ok(None);
    }
    ensure!(
        can_search,
        "a search varies the options of one variant, and its bots' settings; name one variant and \
         no `bot=` or `board=` in --vary, or leave --candidates out to play all {}",
        grouped(grid)
    );
    ensure!(axes <= MAX_AXES, "a search varies at most {MAX_AXES} options, not {axes}; vary fewer");
    Ok(Some(asked.unwrap_or(usual)))
}
