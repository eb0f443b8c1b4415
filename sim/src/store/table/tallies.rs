//! Rows of the `tallies` table, gathered until they are encoded as one row group.

use std::collections::BTreeMap;
use std::ops::Range;

use parquet::errors::ParquetError;

use super::batch::RowGroup;
use super::builders::{Numbers, Words};
use super::column::{Chunk, Dictionary};
use super::indexed::{indexed, nulls, runs};
use super::schema::TALLIES;
use super::span::Span;
use crate::play::counted::Counted;
use crate::{Result, Tallies, TallyRow};

/// The tallies of any number of matchups.
#[derive(Default)]
pub(crate) struct TallyBatch {
    spans: Vec<Span>,
    counted: BTreeMap<usize, Counted>,
    /// Each a matchup, and its rows.
    matchups: Vec<(u32, u64)>,
    games: Numbers,
    seats: Vec<u8>,
    names: Words,
    amounts: Vec<i32>,
    /// Up to the last matchup that has any.
    items: Option<Words>,
}

impl TallyBatch {
    /// The rows of a full row group. Games count too, since a reader holds the winners of a part.
    const FULL: u64 = 1 << 17;

    pub(crate) fn is_full(&self) -> bool {
        self.games.values.len() as u64 + self.spans.iter().map(Span::size).sum::<u64>()
            >= Self::FULL
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Adds the `tallies` of these `games` of `matchup`.
    pub(crate) fn add(&mut self, matchup: usize, games: Range<u64>, tallies: &Tallies) {
        // Only spans of the `games` table have a digest.
        let span = Span { matchup, games, digest: 0 };
        self.counted.entry(matchup).or_default().add(&tallies.counted());
        let names: Vec<u32> = tallies.names().iter().map(|name| self.names.index(name)).collect();
        let rows = tallies.rows();
        if tallies.has_items() {
            let items = self.items.get_or_insert_default();
            items.indices.pad(self.seats.len());
            let indices = |texts: &[String]| texts.iter().map(|it| items.index(it)).collect();
            let indices: Vec<Vec<u32>> = tallies.items().map(indices).collect();
            let index = |row: &TallyRow| Some(indices[usize::from(row.name)][row.item?.index()]);
            items.indices.extend(rows.iter().map(index));
        }
        self.matchups.push((span.matchup as u32, rows.len() as u64));
        self.games.values.extend(rows.iter().map(|row| row.game as i64));
        self.seats.extend(rows.iter().map(|row| row.seat.number()));
        self.names.indices.values.extend(rows.iter().map(|row| names[usize::from(row.name)]));
        self.amounts.extend(rows.iter().map(|row| row.amount));
        if !self.spans.last_mut().is_some_and(|last| last.join(&span)) {
            self.spans.push(span);
        }
    }

    /// Encodes the rows, and empties the batch. Games that count nothing give a group without columns.
    pub(crate) fn encode(&mut self) -> Result<RowGroup> {
        let seats = Dictionary::of_numbers(1..=self.seats.iter().copied().fold(0, u8::max).into());
        let items = self.items.take();
        let columns = match self.seats.is_empty() {
            true => Vec::new(),
            false => vec![
                runs(TALLIES.column(0), self.matchups.iter().copied())?,
                self.games.encode(TALLIES.column(1))?,
                indexed(TALLIES.column(2), seats, &self.seats, 1, None)?,
                self.names.encode(TALLIES.column(3))?,
                self.amount_column()?,
                item_column(items, self.seats.len())?,
            ],
        };
        self.matchups.clear();
        self.seats.clear();
        self.amounts.clear();
        Ok(RowGroup {
            spans: std::mem::take(&mut self.spans),
            columns,
            counted: std::mem::take(&mut self.counted),
            step_hashes: Vec::new(),
            is_detailed: false,
        })
    }

    fn amount_column(&self) -> Result<Chunk, ParquetError> {
        let extremes = |(least, most): (i32, i32), &it: &i32| (least.min(it), most.max(it));
        let (least, most) = self.amounts.iter().fold((i32::MAX, i32::MIN), extremes);
        // A dictionary of every amount in between is the quickest to write and to read.
        if (most.abs_diff(least) as usize) < self.amounts.len() / 8 {
            let amounts = Dictionary::of_long_numbers(least.into()..=most.into());
            let places: Vec<u32> = self.amounts.iter().map(|it| it.abs_diff(least)).collect();
            return indexed(TALLIES.column(4), amounts, &places, 0, None);
        }
        let mut numbers = Numbers::default();
        numbers.values.extend(self.amounts.iter().copied().map(i64::from));
        numbers.encode(TALLIES.column(4))
    }
}

pub(super) fn item_column(items: Option<Words>, rows: usize) -> Result<Chunk, ParquetError> {
    let Some(mut items) = items else { return nulls(TALLIES.column(5), rows) };
    items.indices.pad(rows);
    items.encode(TALLIES.column(5))
}
