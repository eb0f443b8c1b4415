//! A file's rows read back, for the rare merge that must cut or compare them, and for an upgrade.

use std::collections::HashMap;

use bytes::Bytes;
use ludometer_rules::{End, Ending, Outcome, Points, Seat, Seats, Sides};
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};

use super::batch::Openings;
use super::schema::Column;
use crate::{Row, Rows};

/// The rows of a file, in its order.
pub(crate) struct Decoded {
    pub(crate) rows: Rows,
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

/// Reads a part of `games`, each of whose rows is of a game with the next of these `sides`.
pub(crate) fn decode(file: Bytes, mut sides: impl Iterator<Item = Sides>) -> Result<Decoded> {
    let file = SerializedFileReader::new(file)?;
    let (mut rows, mut opens, mut names) = (Rows::default(), Vec::new(), Vec::new());
    let mut place_of_name = HashMap::new();
    for group in 0..file.num_row_groups() {
        let group = &*file.get_row_group(group)?;
        let numbers = |it: Column| column::<Int32Type>(group, it as usize, None);
        let (winner, turns) = (numbers(Column::Winner)?, numbers(Column::Turns)?);
        let ends = column::<ByteArrayType>(group, Column::End as usize, None)?;
        let openings = optional::<ByteArrayType>(group, Column::Opening as usize)?;
        let details = (group.num_columns() > Column::Winners as usize).then(|| Details::of(group));
        let details = details.transpose()?;
        for (index, (name, sides)) in openings.iter().zip(&mut sides).enumerate() {
            let opening = name.as_ref().map_or(0, |name| {
                place_of_name.get(name.data()).copied().unwrap_or_else(|| {
                    place_of_name.insert(name.data().to_vec(), names.len() as u32);
                    names.push(String::from_utf8_lossy(name.data()).into_owned());
                    names.len() as u32 - 1
                })
            });
            opens.push(name.is_some());
            let (end, turns) = (end_of(&ends[index])?, turns[index] as u32);
            match &details {
                Some(it) => {
                    let ending = Ending::new(end, Seats::from_bits(it.winners[index] as u8));
                    let (row, starter) =
                        (Row::new(ending, turns, opening), seat_of(it.starters[index])?);
                    let counted =
                        |rounds| row.in_order_of_play(starter, rounds as u32, sides.seats());
                    rows.push(it.rounds[index].map_or(row, counted), it.points(index));
                }
                None => {
                    let ending = match end {
                        End::Win => sides.ending(Outcome::Win(seat_of(winner[index])?)),
                        End::Draw => sides.draw(),
                        End::Loss | End::Unfinished => Ending::new(end, Seats::NONE),
                    };
                    rows.push(Row::new(ending, turns, opening), None);
                }
            }
        }
    }
    Ok(Decoded { rows, opens, openings: Openings::new(names), no_openings: Openings::default() })
}

/// The columns that formats 1 and 2 lack.
struct Details {
    winners: Vec<i32>,
    starters: Vec<i32>,
    rounds: Vec<Option<i32>>,
    points: Vec<Vec<Option<f64>>>,
}

impl Details {
    fn of(group: &dyn RowGroupReader) -> Result<Self> {
        let numbers = |it: Column| column::<Int32Type>(group, it as usize, None);
        let points = |seat| optional::<DoubleType>(group, Column::Points as usize + seat);
        Ok(Self {
            winners: numbers(Column::Winners)?,
            starters: numbers(Column::Starter)?,
            rounds: optional::<Int32Type>(group, Column::Rounds as usize)?,
            points: (0..Seat::LIMIT).map(points).collect::<Result<_>>()?,
        })
    }

    fn points(&self, row: usize) -> Option<Points> {
        let points: Points = self.points.iter().map_while(|seat| seat[row]).collect();
        (!points.is_empty()).then_some(points)
    }
}

/// A row of the `tallies` table.
pub(crate) struct StoredTally {
    pub(crate) matchup: usize,
    pub(crate) game: u64,
    pub(crate) seat: Seat,
    pub(crate) name: String,
    pub(crate) amount: i64,
    pub(crate) item: Option<String>,
}

/// Hands `take` each row of a part of `tallies`.
pub(crate) fn decode_tallies(file: Bytes, mut take: impl FnMut(StoredTally)) -> Result<()> {
    let text = |bytes: &ByteArray| String::from_utf8_lossy(bytes.data()).into_owned();
    let file = SerializedFileReader::new(file)?;
    for group in 0..file.num_row_groups() {
        let group = &*file.get_row_group(group)?;
        let matchups = column::<Int32Type>(group, 0, None)?;
        let games = column::<Int64Type>(group, 1, None)?;
        let seats = column::<Int32Type>(group, 2, None)?;
        let names = column::<ByteArrayType>(group, 3, None)?;
        let amounts = column::<Int64Type>(group, 4, None)?;
        let items = (group.num_columns() > 5).then(|| optional::<ByteArrayType>(group, 5));
        let items = items.transpose()?.unwrap_or_default();
        for (row, name) in names.iter().enumerate() {
            take(StoredTally {
                matchup: matchups[row] as usize,
                game: games[row] as u64,
                seat: seat_of(seats[row])?,
                name: text(name),
                amount: amounts[row],
                item: items.get(row).and_then(Option::as_ref).map(text),
            });
        }
    }
    Ok(())
}

fn column<T: DataType>(
    group: &dyn RowGroupReader,
    column: usize,
    levels: Option<&mut Vec<i16>>,
) -> Result<Vec<T::T>> {
    let mut reader = get_typed_column_reader::<T>(group.get_column_reader(column)?);
    let mut values = Vec::new();
    reader.read_records(group.metadata().num_rows() as usize, levels, None, &mut values)?;
    Ok(values)
}

fn optional<T: DataType>(group: &dyn RowGroupReader, index: usize) -> Result<Vec<Option<T::T>>> {
    let mut levels = Vec::new();
    let mut values = column::<T>(group, index, Some(&mut levels))?.into_iter();
    Ok(levels.into_iter().map(|level| if level > 0 { values.next() } else { None }).collect())
}

fn seat_of(number: i32) -> Result<Seat> {
    let seat = Seat::all(Seat::LIMIT).find(|seat| i32::from(seat.number()) == number);
    seat.ok_or_else(|| ParquetError::General(format!("a row names seat {number}")))
}

fn end_of(word: &ByteArray) -> Result<End> {
    let end = End::ALL.into_iter().find(|end| end.word().as_bytes() == word.data());
    end.ok_or_else(|| ParquetError::General("the `end` column holds an unknown word".to_owned()))
}
