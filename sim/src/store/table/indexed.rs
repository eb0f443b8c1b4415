//! Columns whose values are known as small indices, so that nothing need be hashed.

use itertools::Itertools;
use parquet::errors::Result;
use parquet::file::statistics::Statistics;
use parquet::schema::types::ColumnDescPtr;

use super::column::{Chunk, Dictionary, Values};
use super::encoding::{index_width, put_packed, put_run, put_sized};

/// A column whose `values`, each less `base`, are places in `dictionary`. There must be some.
pub(super) fn indexed<T: Copy + Into<u32>>(
    column: impl Into<ColumnDescPtr>,
    dictionary: Dictionary,
    values: &[T],
    base: u32,
    statistics: Option<Statistics>,
) -> Result<Chunk> {
    let width = index_width(dictionary.entries);
    let mut page = vec![width];
    let first = values[0].into();
    if values.iter().all(|&value| value.into() == first) {
        put_run(&mut page, first - base, values.len() as u64, width);
    } else {
        put_packed(&mut page, values, base, width);
    }
    Chunk::new(column, Values::Indexed(dictionary), [(values.len(), page)], statistics)
}

/// An optional column with no value in any of its `rows`.
pub(super) fn nulls(column: ColumnDescPtr, rows: usize) -> Result<Chunk> {
    let (mut levels, mut page) = (Vec::new(), Vec::new());
    put_run(&mut levels, 0, rows as u64, 1);
    put_sized(&mut page, &levels);
    Chunk::new(column, Values::Plain, [(rows, page)], None)
}

/// A column of `runs`, each a number and how many rows have it. There must be some rows.
pub(super) fn runs(
    column: impl Into<ColumnDescPtr>,
    runs: impl Iterator<Item = (u32, u64)> + Clone,
) -> Result<Chunk> {
    let runs = runs.filter(|&(_, rows)| rows > 0);
    let distinct = runs.clone().map(|(number, _)| number).sorted_unstable().dedup().collect_vec();
    let width = index_width(distinct.len());
    let (mut page, mut total) = (vec![width], 0);
    for (number, rows) in runs {
        put_run(&mut page, distinct.partition_point(|&it| it < number) as u32, rows, width);
        total += rows as usize;
    }
    let statistics = bounds(distinct[0], distinct[distinct.len() - 1]);
    let values = Values::Indexed(Dictionary::of_numbers(distinct));
    Chunk::new(column, values, [(total, page)], Some(statistics))
}

/// The statistics by which a reader skips row groups.
pub(super) fn bounds(least: u32, most: u32) -> Statistics {
    Statistics::int32(Some(least as i32), Some(most as i32), None, Some(0), false)
}
