//! What the parts of both tables share: reading their row groups, and dealing them to threads.

use std::io::Cursor;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use ludometer_sim::store::Part;
use ludometer_sim::{Error, Result};
use polars::error::PolarsError;
use polars::io::parquet::metadata::FileMetadataRef;
use polars::prelude::{DataFrame, ParallelStrategy, ParquetReader, PolarsResult, SerReader};

/// A failure of Polars on tables that passed their checksums, which is no fault of the user's.
pub(crate) fn polars_failed(error: PolarsError) -> Error {
    Error::damaged(format!("Polars could not work on the tables: {error}"))
}

/// A part's bytes, decoded a row group at a time, so that memory does not depend on their number.
pub(super) struct Parquet {
    bytes: Vec<u8>,
    metadata: FileMetadataRef,
}

impl Parquet {
    pub(super) fn new(bytes: Vec<u8>) -> PolarsResult<Self> {
        let metadata = ParquetReader::new(Cursor::new(&bytes)).get_metadata()?.clone();
        Ok(Self { bytes, metadata })
    }

    /// The rows of each row group.
    pub(super) fn row_groups(&self) -> impl Iterator<Item = Range<usize>> {
        self.metadata.row_groups.iter().scan(0, |end, group| {
            let start = *end;
            *end += group.num_rows();
            Some(start..*end)
        })
    }

    pub(super) fn columns(&self, rows: &Range<usize>, names: &[&str]) -> PolarsResult<DataFrame> {
        let mut reader = ParquetReader::new(Cursor::new(&self.bytes));
        reader.set_metadata(self.metadata.clone());
        reader
            .read_parallel(ParallelStrategy::None)
            .with_columns(Some(names.iter().map(|&name| name.to_owned()).collect()))
            .with_slice(Some((rows.start, rows.len())))
            .finish()
    }
}

/// Deals `parts` out to the threads, each of which folds its own into a `T` from `new`.
pub(super) fn fold_parts<T: Send>(
    parts: &[Part],
    new: impl Fn() -> T + Sync,
    fold: impl Fn(&mut T, &Part) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    // A broadcast, not a parallel iterator, whose waiting threads would steal and hold more parts.
    let folds = rayon::broadcast(|_| {
        let mut folded = new();
        while let Some(part) = parts.get(next.fetch_add(1, Ordering::Relaxed)) {
            fold(&mut folded, part)?;
        }
        Ok(folded)
    });
    folds.into_iter().collect()
}
