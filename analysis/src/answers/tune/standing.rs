//! How the candidates stand after a round of the search.

use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::driver::{Round, Standing};
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Requirement};

use super::limits::{self, is_met, may_be_met};
use crate::stats::{Confidence, Exact, Sample, largest};
use crate::tables;

/// How sure a search is of each figure of all its candidates in all its rounds. It is fixed, so that
/// `--confidence` changes no game.
const LEVEL: f64 = 0.99;

/// The [`Judge`](ludometer_sim::driver::Judge) of a search.
pub fn standings(folder: &Folder, round: &Round<'_>) -> Result<Vec<Standing>> {
    let (study, limits) = (folder.study(), limits::of(folder.study()));
    let confidence = Confidence::new(LEVEL).shared_among(round.most_rounds * study.matchups.len());
    let mut games = vec![0; study.matchups.len()];
    round.candidates.iter().for_each(|(cells, first)| games[cells.clone()].fill(*first));
    let mut sums = tables::game_sums(folder, &games)?;
    if limits.iter().any(|limit| limit.metric.needed_tally().is_some()) {
        tables::add_tallies(folder, &games, &mut sums)?;
    }

    let figures = |cell: usize| {
        let cap = study.matchups[cell].max_turns;
        (sums[cell].sample(cap), round.exact.map(|plays| Exact::of(&plays[cell], cap)))
    };
    let standing = |cells: &Range<usize>| {
        // A candidate that makes no game in some cell meets no limit there.
        let (is_whole, cells) =
            (study.has_every_cell(cells), cells.clone().map(figures).collect_vec());
        let all = |holds: &dyn Fn(&Requirement, &Sample, Option<&Exact>) -> bool| {
            let mut each = limits.iter().cartesian_product(&cells);
            is_whole && each.all(|(limit, (sample, exact))| holds(limit, sample, exact.as_ref()))
        };
        let sampled = cells.iter().map(|(it, _)| it.read(&Metric::Imbalance, confidence)?.finished);
        let mut exact = cells.iter().map(|(_, it)| it.as_ref()?.value(&Metric::Imbalance));
        Standing {
            imbalance: sampled.collect::<Option<Vec<_>>>().map(largest),
            meets_limits: all(&|limit, sample, _| is_met(limit, sample, None, confidence)),
            may_meet_limits: all(&|limit, sample, _| may_be_met(limit, sample, confidence)),
            exact_imbalance: exact
                .try_fold(0.0, |worst: f64, it| Some(worst.max(it?)))
                .filter(|_| all(&|limit, sample, exact| is_met(limit, sample, exact, confidence))),
        }
    };
    Ok(round.candidates.iter().map(|(cells, _)| standing(cells)).collect())
}
