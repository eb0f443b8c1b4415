//! The tables as Parquet: their schemas, and whole files in memory.
//!
//! The `parquet` crate lays out the file. The pages are encoded here, since the runner already has
//! each value as a small index, and the crate's writers would hash every one to find it again.

mod batch;
mod builders;
mod column;
mod decode;
mod encoding;
mod file;
mod indexed;
mod results;
mod schema;
mod span;
mod steps;
mod tallies;

use bytes::Bytes;
use parquet::errors::ParquetError;
use parquet::file::metadata::ParquetMetaDataReader;
use parquet::file::reader::ChunkReader;
use parquet::file::writer::SerializedFileWriter;

pub(crate) use batch::{Batch, Openings, RowGroup};
pub(crate) use decode::{Decoded, StoredTally, decode, decode_tallies};
use file::{NOTE_KEY, append, properties};
pub(crate) use schema::TableKind;
pub use span::Span;
pub(crate) use span::StepHashes;
pub(crate) use steps::{StepColumns, StepEncoder, StepFile, StepGroup};
pub(crate) use tallies::TallyBatch;

/// The bytes set aside for a footer, so that a file is seldom copied as it grows.
const FOOTER_ROOM: usize = 1 << 16;

/// A Parquet file of these row groups of `table`, with `note` in its footer.
pub(crate) fn assemble(
    table: TableKind,
    groups: Vec<RowGroup>,
    note: String,
) -> Result<Vec<u8>, ParquetError> {
    let pages: usize = groups.iter().flat_map(|group| &group.columns).map(|c| c.bytes.len()).sum();
    let bytes = Vec::with_capacity(pages + FOOTER_ROOM);
    let mut file =
        SerializedFileWriter::new(bytes, table.schema().root_schema_ptr(), properties(Some(note)))?;
    for group in groups.into_iter().filter(|group| !group.columns.is_empty()) {
        append(&mut file, group.columns)?;
    }
    file.into_inner()
}

/// A part of `tallies` of format 1 or 2, with a column of no items, and this `note`.
pub(crate) fn with_items(old: &Bytes, note: String) -> Result<Vec<u8>, ParquetError> {
    let schema = TableKind::Tallies.schema().root_schema_ptr();
    let mut file = SerializedFileWriter::new(Vec::new(), schema, properties(Some(note)))?;
    for group in ParquetMetaDataReader::new().parse_and_finish(old)?.row_groups() {
        let kept = group.columns().iter().map(|it| column::Chunk::within(old.clone(), it.clone()));
        let items = tallies::item_column(None, group.num_rows() as usize)?;
        append(&mut file, kept.chain([items]).collect())?;
    }
    file.into_inner()
}

/// The note in the footer of a file that [`assemble`] made.
pub(crate) fn note(file: &impl ChunkReader) -> Option<String> {
    let metadata = ParquetMetaDataReader::new().parse_and_finish(file).ok()?;
    let pairs = metadata.file_metadata().key_value_metadata()?;
    pairs.iter().find(|pair| pair.key == NOTE_KEY)?.value.clone()
}

#[cfg(test)]
mod tests;
