//! One column of one row group, from its encoded pages.

use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::encoding::{plain_numbers, put_sized};

/// A column's pages with their headers, ready to be spliced into a file.
pub(super) struct Chunk {
    pub(super) bytes: Bytes,
    pub(super) summary: ColumnCloseResult,
}

/// The distinct values of a column, to which its pages refer by index.
pub(super) struct Dictionary {
    bytes: Vec<u8>,
    pub(super) entries: usize,
}

impl Dictionary {
    pub(super) fn of_numbers(numbers: impl IntoIterator<Item = u32>) -> Self {
        let bytes = plain_numbers(numbers);
        Self { entries: bytes.len() / size_of::<u32>(), bytes }
    }

    pub(super) fn of_long_numbers(numbers: impl IntoIterator<Item = i64>) -> Self {
        let bytes: Vec<u8> = numbers.into_iter().flat_map(i64::to_le_bytes).collect();
        Self { entries: bytes.len() / size_of::<i64>(), bytes }
    }

    pub(super) fn of_reals(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::of_long_numbers(numbers.into_iter().map(|it| it.to_bits() as i64))
    }

    pub(super) fn of_words(words: &[impl AsRef<str>]) -> Self {
        let mut bytes = Vec::new();
        words.iter().for_each(|word| put_sized(&mut bytes, word.as_ref().as_bytes()));
        Self { bytes, entries: words.len() }
    }
}

/// How a column's pages hold their values.
pub(super) enum Values {
    Plain,
    Delta,
    Indexed(Dictionary),
}

impl Chunk {
    /// Joins `pages`, each given as its number of rows and its bytes.
    pub(super) fn new(
        column: impl Into<ColumnDescPtr>,
        values: Values,
        pages: impl IntoIterator<Item = (usize, Vec<u8>)>,
        statistics: Option<Statistics>,
    ) -> Result<Self> {
        let mut sink = TrackedWrite::new(Vec::new());
        let mut write = |page: Page| {
            let size = page.buffer().len();
            SerializedPageWriter::new(&mut sink).write_page(CompressedPage::new(page, size))
        };
        let (encoding, dictionary_bytes) = match values {
            Values::Plain => (Encoding::PLAIN, None),
            Values::Delta => (Encoding::DELTA_BINARY_PACKED, None),
            Values::Indexed(Dictionary { bytes, entries }) => {
                let written = write(Page::DictionaryPage {
                    buf: bytes.into(),
                    num_values: entries as u32,
                    encoding: Encoding::PLAIN,
                    is_sorted: false,
                })?;
                (Encoding::RLE_DICTIONARY, Some(written.bytes_written as i64))
            }
        };
        let mut rows = 0;
        for (count, bytes) in pages {
            rows += count as u64;
            write(Page::DataPage {
                buf: bytes.into(),
                num_values: count as u32,
                encoding,
                def_level_encoding: Encoding::RLE,
                rep_level_encoding: Encoding::RLE,
                statistics: None,
            })?;
        }

        let bytes = Bytes::from(sink.into_inner()?);
        let encodings = [encoding, Encoding::RLE].into_iter();
        let mut metadata = ColumnChunkMetaData::builder(column.into())
            .set_encodings(encodings.chain(dictionary_bytes.map(|_| Encoding::PLAIN)).collect())
            .set_num_values(rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(bytes.len() as i64)
            .set_dictionary_page_offset(dictionary_bytes.map(|_| 0))
            .set_data_page_offset(dictionary_bytes.unwrap_or(0));
        if let Some(statistics) = statistics {
            metadata = metadata.set_statistics(statistics);
        }
        Ok(Self::within(bytes, metadata.build()?))
    }

    /// The pages that `metadata` points to among `bytes`.
    pub(super) fn within(bytes: Bytes, metadata: ColumnChunkMetaData) -> Self {
        let summary = ColumnCloseResult {
            bytes_written: metadata.compressed_size() as u64,
            rows_written: metadata.num_values() as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Self { bytes, summary }
    }
}
