//! Results by opening move.

use std::collections::{BTreeMap, BTreeSet};

use itertools::izip;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use polars::prelude::PolarsResult;
use rustc_hash::FxHashMap;

use super::polars_failed;
use super::reader::{Block, Reader, fold_blocks};
use super::results::{Finish, Results};
use crate::stats::{Accumulator, Totals};

/// For each matchup and opening, the games that ended each way.
type Counts = BTreeMap<(usize, String), [u64; Finish::KINDS]>;

/// For each of `matchups` that has openings, the totals of the games that began with each.
///
/// The totals have no lengths.
pub(crate) fn opening_totals(
    folder: &Folder,
    matchups: &BTreeSet<usize>,
) -> Result<BTreeMap<usize, BTreeMap<String, Totals>>> {
    let counts = fold_blocks(
        folder,
        |matchup| matchups.contains(&matchup),
        |counts, reader, block, results| {
            count(counts, matchups, reader, block, results).map_err(polars_failed)
        },
    )?;
    let mut sums: BTreeMap<(usize, String), Accumulator> = BTreeMap::new();
    for (key, games) in counts.into_iter().flatten() {
        let seats = folder.study().matchups[key.0].bots.len();
        let sums = sums.entry(key).or_insert_with(|| Accumulator::new(seats));
        for (finish, games) in izip!((0..).map(Finish), games).filter(|&(_, games)| games > 0) {
            sums.add(finish.end(), finish.winner(), 0, games);
        }
    }
    let mut totals: BTreeMap<usize, BTreeMap<String, Totals>> = BTreeMap::new();
    for ((matchup, opening), sums) in sums {
        totals.entry(matchup).or_default().insert(opening, sums.totals());
    }
    Ok(totals)
}

fn count(
    counts: &mut Counts,
    matchups: &BTreeSet<usize>,
    reader: &Reader<'_>,
    block: &Block,
    results: &Results,
) -> PolarsResult<()> {
    let frame = reader.columns(block, &["opening"])?;
    let openings = frame.column("opening")?.str()?.rechunk();
    let openings = openings.downcast_as_array();
    for run in block.runs.iter().filter(|run| matchups.contains(&run.matchup)) {
        let mut of_run: FxHashMap<&str, [u64; Finish::KINDS]> = FxHashMap::default();
        for row in run.rows.clone() {
            if let Some(opening) = openings.get(row) {
                of_run.entry(opening).or_default()[usize::from(results.finishes[row].0)] += 1;
            }
        }
        for (opening, games) in of_run {
            let totals = counts.entry((run.matchup, opening.to_owned())).or_default();
            izip!(totals, games).for_each(|(total, games)| *total += games);
        }
    }
    Ok(())
}
