//! What every Parquet file that is written here has in common.

use std::io::Write;
use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;

use super::column::Chunk;

/// The key in a file's footer under which its note is kept.
pub(super) const NOTE_KEY: &str = "ludometer";

pub(super) fn properties(note: Option<String>) -> Arc<WriterProperties> {
    let pairs = note.map(|note| vec![KeyValue::new(NOTE_KEY.to_owned(), note)]);
    let properties = WriterProperties::builder().set_key_value_metadata(pairs);
    Arc::new(properties.set_offset_index_disabled(true).build())
}

pub(super) fn append(
    file: &mut SerializedFileWriter<impl Write + Send>,
    columns: Vec<Chunk>,
) -> Result<(), ParquetError> {
    let mut writer = file.next_row_group()?;
    for chunk in columns {
        writer.append_column(&chunk.bytes, chunk.summary)?;
    }
    writer.close().map(drop)
}
