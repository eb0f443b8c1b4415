//! Results by opening move.

use std::collections::{BTreeMap, BTreeSet};

use ludometer_sim::Result;
use ludometer_sim::store::Folder;
use rustc_hash::FxHashMap;

use super::reader::fold_blocks;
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
    let is_wanted = |matchup| matchups.contains(&matchup);
    let counts = fold_blocks(folder, is_wanted, |counts: &mut Counts, reader, block| {
        let finishes = reader.results(block)?.finishes;
        let frame = reader.columns(block, &["opening"])?;
        let openings = frame.column("opening")?.str()?.rechunk();
        let openings = openings.downcast_as_array();
        for run in block.runs.iter().filter(|run| is_wanted(run.matchup)) {
            let mut of_run: FxHashMap<(&str, Finish), u64> = FxHashMap::default();
            for key in run.rows.clone().filter_map(|row| Some((openings.get(row)?, finishes[row])))
            {
                *of_run.entry(key).or_default() += 1;
            }
            for ((opening, finish), games) in of_run {
                *counts.entry((run.matchup, opening.to_owned(), finish)).or_default() += games;
            }
        }
        Ok(())
    })?;
    let mut totals: BTreeMap<usize, BTreeMap<String, Totals>> = BTreeMap::new();
    for ((matchup, opening, finish), games) in counts.into_iter().flatten() {
        let blank = || Totals::of(folder.study().matchups[matchup].sides(), []);
        totals.entry(matchup).or_default().entry(opening).or_insert_with(blank).add(finish, games);
    }
    Ok(totals)
}
