//! The same game numbers of several matchups, side by side and in bounded memory.

use std::ops::Range;

use itertools::Itertools;
use ludometer_sim::Result;
use ludometer_sim::store::Folder;

use super::cache::{Cache, Location, locations};
use super::results::Results;

/// The most rows that a window holds over all its matchups.
const WINDOW_ROWS: u64 = 1 << 22;

/// For each of `sets` of matchups in turn, shows `visit` the games that all of the set have stored.
///
/// Each call gives the set's index, and for each of its matchups the results of the same game
/// numbers. Calls come in order of those numbers, so sums do not depend on how the parts were cut.
pub(crate) fn for_each_window(
    folder: &Folder,
    sets: &[Vec<usize>],
    mut visit: impl FnMut(usize, &[Results]),
) -> Result<()> {
    let locations = locations(folder);
    let mut cache = Cache::new(folder);
    for (index, set) in sets.iter().enumerate() {
        let stored = set.iter().map(|&matchup| stored(&locations[matchup]));
        let size = (WINDOW_ROWS / set.len().max(1) as u64).max(1);
        let mut window = vec![Results::default(); set.len()];
        for shared in stored.reduce(|a, b| intersection(&a, &b)).unwrap_or_default() {
            for start in shared.clone().step_by(size as usize) {
                let games = start..shared.end.min(start + size);
                for (results, &matchup) in window.iter_mut().zip(set) {
                    cache.fetch(&locations[matchup], games.clone(), results)?;
                }
                visit(index, &window);
            }
        }
    }
    Ok(())
}

fn stored(locations: &[Location]) -> Vec<Range<u64>> {
    let ranges = locations.iter().map(|location| location.games.clone());
    ranges
        .coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) })
        .collect()
}

fn intersection(a: &[Range<u64>], b: &[Range<u64>]) -> Vec<Range<u64>> {
    let overlaps =
        a.iter().cartesian_product(b).map(|(a, b)| a.start.max(b.start)..a.end.min(b.end));
    overlaps.filter(|overlap| !overlap.is_empty()).collect()
}
