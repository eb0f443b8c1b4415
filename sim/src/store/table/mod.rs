//! The `games` table as Parquet: its schema, and whole files in memory.
//!
//! The `parquet` crate lays out the file. The pages are encoded here, since the runner already has
//! each value as a small index, and the crate's writers would hash every one to find it again.

mod batch;
mod column;
mod decode;
mod encoding;
mod schema;
mod span;

use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::metadata::{KeyValue, ParquetMetaDataReader};
use parquet::file::properties::WriterProperties;
use parquet::file::reader::ChunkReader;
use parquet::file::writer::SerializedFileWriter;

pub(crate) use batch::{Batch, Openings, RowGroup};
pub(crate) use decode::{Decoded, decode};
use schema::SCHEMA;
pub use span::Span;

/// The key in a file's footer under which its note is kept.
const NOTE_KEY: &str = "ludometer";
/// The bytes set aside for a footer, so that a file is seldom copied as it grows.
const FOOTER_ROOM: usize = 1 << 16;

/// A Parquet file of these row groups, with `note` in its footer.
pub(crate) fn assemble(groups: Vec<RowGroup>, note: String) -> Result<Vec<u8>, ParquetError> {
    let properties = WriterProperties::builder()
        .set_key_value_metadata(Some(vec![KeyValue::new(NOTE_KEY.to_owned(), note)]))
        .set_offset_index_disabled(true)
        .build();
    let pages: usize = groups.iter().flat_map(|group| &group.columns).map(|c| c.bytes.len()).sum();
    let bytes = Vec::with_capacity(pages + FOOTER_ROOM);
    let mut file =
        SerializedFileWriter::new(bytes, SCHEMA.root_schema_ptr(), Arc::new(properties))?;
    for group in groups {
        let mut writer = file.next_row_group()?;
        for chunk in group.columns {
            writer.append_column(&chunk.bytes, chunk.summary)?;
        }
        writer.close()?;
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
