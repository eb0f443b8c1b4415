//! Results by opening move.

use std::collections::{BTreeMap, BTreeSet};

use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use polars::prelude::PolarsResult;
use rustc_hash::FxHashMap;

use super::polars_failed;
use super::reader::{Block, Reader, fold_blocks};
use super::results::Results;
use crate::stats::{Finish, Totals};

/// The games of each matchup and opening that finished each way.
type Counts = BTreeMap<(usize, String, Finish), u64>;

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
        |counts, reader, block| {
            count(counts, matchups, reader, block, &reader.results(block)?).map_err(polars_failed)
        },
    )?;
    let mut totals: BTreeMap<usize, BTreeMap<String, Totals>> = BTreeMap::new();
    for ((matchup, opening, finish), games) in counts.into_iter().flatten() {
        let blank = || Totals::of(folder.study().matchups[matchup].sides(), []);
        totals.entry(matchup).or_default().entry(opening).or_insert_with(blank).add(finish, games);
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
        let mut of_run: FxHashMap<(&str, Finish), u64> = FxHashMap::default();
        for row in run.rows.clone() {
            if let Some(opening) = openings.get(row) {
                *of_run.entry((opening, results.finishes[row])).or_default() += 1;
            }
        }
        for ((opening, finish), games) in of_run {
            *counts.entry((run.matchup, opening.to_owned(), finish)).or_default() += games;
        }
    }
    Ok(())
}
