//! A file's rows read back, for the rare merge that must cut or compare them, and for an upgrade.

use std::collections::BTreeMap;
use std::ops::Range;

use bytes::Bytes;
use ludometer_rules::{End, Ending, Points, Seat, Seats, Sides};
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};

use super::batch::Openings;
use super::builders::Words;
use super::schema::Column;
use super::span::Span;
use crate::{Row, Rows};

/// The rows of a file, in its order.
pub(crate) struct Decoded {
    pub(crate) rows: Rows,
    /// For each span, by its matchup and its first game: its first row, and whether it has openings.
    starts: BTreeMap<(usize, u64), (usize, bool)>,
    openings: Openings,
    no_openings: Openings,
}

impl Decoded {
    /// The rows of `games`, which lie within one span of `matchup`, and the openings that they refer to.
    pub(crate) fn games(&self, matchup: usize, games: &Range<u64>) -> (Rows, &Openings) {
        let span = self.starts.range(..=(matchup, games.start)).next_back();
        let (&(_, first), &(row, opens)) = span.expect("the part holds these games");
        let [start, end] = [games.start, games.end].map(|game| row + (game - first) as usize);
        (self.rows.slice(start..end), if opens { &self.openings } else { &self.no_openings })
    }
}

/// Reads a part of `games`, which holds `spans` of games that have these `sides`.
pub(crate) fn decode(
    file: Bytes,
    spans: &[Span],
    sides: impl Fn(&Span) -> Sides,
) -> Result<Decoded> {
    let file = SerializedFileReader::new(file)?;
    let (mut rows, mut starts, mut names) = (Rows::default(), BTreeMap::new(), Words::default());
    let mut games = spans.iter().flat_map(|span| span.games.clone().map(move |game| (span, game)));
    for group in 0..file.num_row_groups() {
        let group = &*file.get_row_group(group)?;
        let numbers = |it: Column| column::<Int32Type>(group, it as usize, None);
        let (winner, turns) = (numbers(Column::Winner)?, numbers(Column::Turns)?);
        let ends = column::<ByteArrayType>(group, Column::End as usize, None)?;
        let openings = optional::<ByteArrayType>(group, Column::Opening as usize)?;
        let (winners, starters) = (numbers(Column::Winners)?, numbers(Column::Starter)?);
        let rounds = optional::<Int32Type>(group, Column::Rounds as usize)?;
        let points = |seat| optional::<DoubleType>(group, Column::Points as usize + seat);
        let points = (0..Seat::LIMIT).map(points).collect::<Result<Vec<_>>>()?;
        for (index, (name, (span, game))) in openings.iter().zip(&mut games).enumerate() {
            if game == span.games.start {
                starts.insert((span.matchup, game), (rows.len(), name.is_some()));
            }
            let opening =
                name.as_ref().map_or(0, |it| names.index(&String::from_utf8_lossy(it.data())));
            let sides = sides(span);
            let ending = match (end_of(&ends[index])?, winners.get(index)) {
                (end, Some(&winners)) => Ending::new(end, Seats::from_bits(winners as u8)),
                (End::Win, None) => sides.win(seat_of(winner[index])?),
                (End::Draw, None) => sides.draw(),
                (end, None) => Ending::new(end, Seats::NONE),
            };
            let mut row = Row::new(ending, turns[index] as u32, opening);
            if let Some(&Some(rounds)) = rounds.get(index) {
                row = row.in_order_of_play(seat_of(starters[index])?, rounds as u32, sides.seats());
            }
            let points: Points = points.iter().map_while(|seat| *seat.get(index)?).collect();
            rows.push(row, (!points.is_empty()).then_some(points));
        }
    }
    let (openings, no_openings) = (Openings::new(names.distinct), Openings::default());
    Ok(Decoded { rows, starts, openings, no_openings })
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
        let items = optional::<ByteArrayType>(group, 5)?;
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

/// The values of a column. There are none if the file is of a format that lacks it.
fn column<T: DataType>(
    group: &dyn RowGroupReader,
    column: usize,
    levels: Option<&mut Vec<i16>>,
) -> Result<Vec<T::T>> {
    let mut values = Vec::new();
    if column < group.num_columns() {
        let mut reader = get_typed_column_reader::<T>(group.get_column_reader(column)?);
        reader.read_records(group.metadata().num_rows() as usize, levels, None, &mut values)?;
    }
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
