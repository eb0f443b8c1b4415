//! How the candidates stand after a round.

use std::ops::Range;

use itertools::{Itertools, chain};
use ludometer_sim::Result;
use ludometer_sim::driver::tune::{Figure, Round, Standing};
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Metric, Requirement, Target};

use super::cell::{Cell, miss};
use super::limits::{breach, may_be_met};
use crate::stats::{Confidence, Exact, Reading, largest};
use crate::tables;

/// How sure `tune` is of each figure of all its candidates in all its rounds. It is fixed, so that
/// `--confidence` changes no game.
const LEVEL: f64 = 0.99;
/// The level of a [`Standing::margin`].
const MARGIN_LEVEL: f64 = 0.95;

/// The [`Judge`](ludometer_sim::driver::tune::Judge) of a `tune`.
pub fn standings(folder: &Folder, round: &Round<'_>) -> Result<Vec<Standing>> {
    let (study, limits) = (folder.study(), folder.study().limits());
    let target = study.question.tune().map(|tune| tune.target.clone()).unwrap_or_default();
    let confidence = Confidence::new(LEVEL).shared_among(round.judgements);
    let mut games = vec![0; study.matchups.len()];
    round.candidates.iter().for_each(|(cells, first)| games[cells.clone()].fill(*first));
    let mut sums = tables::game_sums(folder, &games)?;
    if shown_metrics(&target, &limits).any(|metric| metric.needed_tally().is_some()) {
        tables::add_tallies(folder, &games, &mut sums)?;
    }

    let figures = |cell: usize| {
        let cap = study.matchups[cell].max_turns;
        (sums[cell].sample(cap), round.exact.map(|plays| Exact::of(&plays[&cell], cap)))
    };
    let judged = |cells: &Range<usize>| {
        let figures = cells.clone().map(figures).collect_vec();
        let each = figures.iter().map(|(sample, exact)| Cell {
            sample,
            exact: exact.as_ref(),
            confidence,
        });
        standing(&each.collect_vec(), &target, &limits, study.has_every_cell(cells))
    };
    Ok(round.candidates.iter().map(|(cells, _)| judged(cells)).collect())
}

/// The metrics that are shown before and after. Meeting one target may upset the seats or the length.
pub(super) fn shown_metrics<'m>(
    target: &'m Target,
    limits: &'m [Requirement],
) -> impl Iterator<Item = &'m Metric> {
    chain!(
        [&target.metric],
        limits.iter().map(|it| &it.metric),
        [&Metric::Imbalance, &Metric::MeanTurns]
    )
    .unique()
}

/// A candidate that is not whole, since it makes no game in some cell, meets no limit there.
fn standing(
    cells: &[Cell<'_>],
    target: &Target,
    limits: &[Requirement],
    is_whole: bool,
) -> Standing {
    let all = |holds: &dyn Fn(&Requirement, Cell) -> bool| {
        is_whole && limits.iter().cartesian_product(cells).all(|(limit, &cell)| holds(limit, cell))
    };
    let worst = |read: &dyn Fn(Cell) -> Option<Reading>| {
        let misses = cells.iter().map(|&cell| miss(target, read(cell))?.finished);
        misses.collect::<Option<Vec<_>>>().map(largest)
    };
    let exact_miss = worst(&|cell| cell.exact(&target.metric)).map(|it| it.estimate);

    let (mut figures, mut margin) = (Vec::new(), 0.0f64);
    for ((place, cell), metric) in
        cells.iter().enumerate().cartesian_product(shown_metrics(target, limits).collect_vec())
    {
        let cell = Cell { confidence: Confidence::new(MARGIN_LEVEL), ..*cell };
        let exists = metric.exists_with(cell.sample.totals.sides);
        let parts = cell.sample.parts(metric).into_iter().filter(|_| exists);
        let parts =
            parts.filter_map(|part| Some((cell.deciding(&part)?.finished?, part))).collect_vec();
        if *metric == target.metric {
            let margins = parts.iter().map(|(it, _)| (it.high - it.low) / 2.0);
            margin = margins.filter(|it| it.is_finite()).fold(margin, f64::max);
        }
        if !parts.is_empty() {
            let parts = parts.into_iter().map(|(it, part)| (part, it.estimate)).collect();
            figures.push(Figure { cell: place, metric: metric.clone(), parts });
        }
    }
    Standing {
        miss: worst(&|cell| cell.sampled(&target.metric)),
        margin,
        meets_limits: all(&|limit, cell| breach(limit, Cell { exact: None, ..cell }).is_none()),
        may_meet_limits: all(&may_be_met),
        is_exact: cells.iter().all(|cell| cell.exact(&target.metric).is_some()),
        exact_miss: exact_miss.filter(|_| all(&|limit, cell| breach(limit, cell).is_none())),
        figures,
    }
}
