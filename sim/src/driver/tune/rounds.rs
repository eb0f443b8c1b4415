//! Plays and judges the candidates that are asked for.
//!
//! Each is judged on its first so many games, whatever else is stored. So a `tune` that is run
//! again over its folder takes the same course.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::race::{self, Candidate, first_round};
use super::space::Space;
use super::standing::{Judge, Round, Standing};
use crate::Result;
use crate::runner::Runner;
use crate::solver::RandomPlay;
use crate::store::FolderWriter;
use crate::study::{Group, Study};

pub(super) struct Rounds<'r> {
    runner: &'r Runner,
    writer: &'r mut FolderWriter,
    judge: Judge,
    /// The most games of a candidate.
    budget: u64,
    /// By their first matchups.
    candidates: BTreeMap<usize, Candidate>,
    /// `None` once some candidate has no exact answer.
    exact: Option<BTreeMap<usize, RandomPlay>>,
}

impl<'r> Rounds<'r> {
    pub(super) fn new(
        runner: &'r Runner,
        writer: &'r mut FolderWriter,
        judge: Judge,
        budget: u64,
    ) -> Self {
        let (candidates, exact) = (BTreeMap::new(), Some(BTreeMap::new()));
        Self { runner, writer, judge, budget, candidates, exact }
    }

    /// How many candidates have been asked for.
    pub(super) fn entrants(&self) -> usize {
        self.candidates.len()
    }

    pub(super) fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    /// The standing of the candidate at each of these `places`, whose cells are those of `more`,
    /// after at least so many `games`; `None` unless it makes a game in every cell.
    pub(super) fn try_out(
        &mut self,
        mut more: Study,
        places: &[Vec<usize>],
        games: u64,
    ) -> Result<Vec<Option<Standing>>> {
        self.writer.keep_scripts(self.runner.registry(), &more)?;
        more.matchups.iter_mut().for_each(|it| it.games = games);
        let mut study = self.writer.folder().study().clone();
        study.add_candidates(more);

        let all = study.candidate_cells();
        let cells_at = |place: &Vec<usize>| {
            all.iter().find(|cells| study.matchups[cells.start].cell.starts_with(place)).cloned()
        };
        let found = places.iter().map(cells_at).collect_vec();
        self.enter(&study, found.iter().flatten().cloned(), games);
        let whole = found.into_iter().map(|it| it.filter(|cells| study.has_every_cell(cells)));
        let whole = whole.collect_vec();
        self.play(study)?;
        Ok(whole.into_iter().map(|cells| self.candidates[&cells?.start].standing.clone()).collect())
    }

    /// Races all the study's candidates, and gives the cells of the choice; none if none qualifies.
    pub(super) fn race(&mut self) -> Result<Range<usize>> {
        let study = self.writer.folder().study().clone();
        self.enter(&study, study.candidate_cells(), first_round(self.budget));
        loop {
            self.play(self.writer.folder().study().clone())?;
            let (is_exact, mut field) =
                (self.is_exact(), self.candidates.values_mut().collect_vec());
            if let Some(choice) = race::advance(&mut field, self.budget, is_exact) {
                return Ok(choice);
            }
        }
    }

    /// Asks that the candidates with these cells have at least so many `games`.
    fn enter(&mut self, study: &Study, all: impl IntoIterator<Item = Range<usize>>, games: u64) {
        let space =
            |it: &Group| Space::of(it.axes.iter().filter(|it| !study.across().contains(&it.key)));
        let (spaces, mut new) = (study.groups.iter().map(space).collect_vec(), Vec::new());
        for cells in all {
            let candidate = self.candidates.entry(cells.start).or_insert_with(|| {
                new.extend(cells.clone());
                let first = &study.matchups[cells.start];
                let space = &spaces[first.group];
                let change = space.change(&space.point(&first.cell));
                Candidate { cells, change, games, standing: None }
            });
            if candidate.games < games {
                (candidate.games, candidate.standing) = (games, None);
            }
        }
        let plays = self.runner.random_plays(study);
        self.exact = self.exact.take().and_then(|mut known| {
            let more: Option<Vec<_>> =
                new.par_iter().map(|&it| Some((it, plays.of(it)?))).collect();
            known.extend(more?);
            Some(known)
        });
    }

    /// Stores `study` with the games that are asked for, plays those, and judges them.
    fn play(&mut self, mut study: Study) -> Result<()> {
        let unjudged =
            self.candidates.values_mut().filter(|it| it.standing.is_none()).collect_vec();
        let mut wanted = Vec::new();
        for Candidate { cells, games, .. } in &unjudged {
            // A folder that is resumed may be some rounds ahead.
            study.matchups[cells.clone()].iter_mut().for_each(|it| it.games = it.games.max(*games));
            wanted.extend(cells.clone().map(|cell| (cell, 0, *games)));
        }
        let doublings = self.budget.div_ceil(first_round(self.budget)).next_power_of_two().ilog2();
        let round = Round {
            candidates: unjudged.iter().map(|it| (it.cells.clone(), it.games)).collect(),
            judgements: (doublings as usize + 1) * study.most_matchups(),
            exact: self.exact.as_ref(),
        };
        self.writer.revise(study)?;
        self.runner.play_only(self.writer, &wanted)?;
        let standings = (self.judge)(self.writer.folder(), &round)?;
        self.exact.take_if(|_| standings.iter().any(|it| !it.is_exact));
        unjudged
            .into_iter()
            .zip_eq(standings)
            .for_each(|(it, standing)| it.standing = Some(standing));
        Ok(())
    }
}
