//! A file's rows read back, for the rare merge that must cut or compare them.

use std::collections::HashMap;

use bytes::Bytes;
use itertools::izip;
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int32Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};

use super::batch::Openings;
use super::schema::Column;
use crate::{End, Row};

/// The rows of a file, in its order.
pub(crate) struct Decoded {
    pub(crate) rows: Vec<Row>,
    /// For each row, whether it has an opening.
    opens: Vec<bool>,
    openings: Openings,
    no_openings: Openings,
}

impl Decoded {
    /// The openings to which the row at `place` refers, as do the others of its matchup.
    pub(crate) fn openings_at(&self, place: usize) -> &Openings {
        if self.opens[place] { &self.openings } else { &self.no_openings }
    }
}

pub(crate) fn decode(file: Bytes) -> Result<Decoded> {
    let file = SerializedFileReader::new(file)?;
    let (mut rows, mut opens, mut names) = (Vec::new(), Vec::new(), Vec::new());
    let mut place_of_name = HashMap::new();
    for group in 0..file.num_row_groups() {
        let group = file.get_row_group(group)?;
        let mut levels = Vec::new();
        let winners = column::<Int32Type>(&*group, Column::Winner, None)?;
        let ends = column::<ByteArrayType>(&*group, Column::End, None)?;
        let turns = column::<Int32Type>(&*group, Column::Turns, None)?;
        let openings = column::<ByteArrayType>(&*group, Column::Opening, Some(&mut levels))?;
        let mut openings = openings.iter();
        for (winner, end, turns, level) in izip!(winners, ends, turns, levels) {
            let name = if level > 0 { openings.next() } else { None };
            let opening = name.map_or(0, |name| {
                *place_of_name.entry(name.data().to_vec()).or_insert_with(|| {
                    names.push(String::from_utf8_lossy(name.data()).into_owned());
                    names.len() as u32 - 1
                })
            });
            opens.push(name.is_some());
            rows.push(Row {
                winner: winner as u8,
                end: end_of(&end)?,
                turns: turns as u32,
                opening,
            });
        }
    }
    Ok(Decoded { rows, opens, openings: Openings::new(names), no_openings: Openings::default() })
}

fn column<T: DataType>(
    group: &dyn RowGroupReader,
    column: Column,
    levels: Option<&mut Vec<i16>>,
) -> Result<Vec<T::T>> {
    let mut reader = get_typed_column_reader::<T>(group.get_column_reader(column as usize)?);
    let mut values = Vec::new();
    reader.read_records(group.metadata().num_rows() as usize, levels, None, &mut values)?;
    Ok(values)
}

fn end_of(word: &ByteArray) -> Result<End> {
    let end = End::ALL.into_iter().find(|end| end.word().as_bytes() == word.data());
    end.ok_or_else(|| ParquetError::General("the `end` column holds an unknown word".to_owned()))
}
