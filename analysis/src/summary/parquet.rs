//! A small table as a Parquet file.

use std::sync::PoisonError;

use polars::prelude::{DataFrame, ParquetCompression, ParquetWriter, PolarsResult};

pub(super) fn encode(frame: &DataFrame) -> PolarsResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let writer = ParquetWriter::new(&mut bytes).with_compression(ParquetCompression::Uncompressed);
    let mut writer = writer.set_parallel(false).batched(frame.schema())?;
    writer.write_batch(frame)?;
    // Polars would add an Arrow schema of string views, which pyarrow cannot filter, sort or join.
    writer.get_writer().lock().unwrap_or_else(PoisonError::into_inner).end(Some(Vec::new()))?;
    drop(writer);
    Ok(bytes)
}
