//! Rows of the `tallies` table, gathered until they are encoded as one row group.

use std::collections::BTreeMap;

use parquet::errors::ParquetError;

use super::batch::RowGroup;
use super::builders::{Numbers, Words};
use super::column::{Chunk, Dictionary};
use super::indexed::{indexed, runs};
use super::schema::TALLIES;
use super::span::Span;
use crate::{Places, Result, Tallies, add_places};

/// The tallies of any number of matchups.
#[derive(Default)]
pub(crate) struct TallyBatch {
    spans: Vec<Span>,
    places: BTreeMap<usize, Places>,
    /// Each a matchup, and its rows.
    matchups: Vec<(u32, u64)>,
    games: Numbers,
    seats: Vec<u8>,
    names: Words,
    amounts: Vec<i32>,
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

    /// Adds the `tallies` of the games of `span`.
    pub(crate) fn add(&mut self, span: Span, tallies: &Tallies) -> Result<()> {
        add_places(self.places.entry(span.matchup).or_default(), tallies.places())?;
        let names: Vec<u32> = tallies.names().iter().map(|name| self.names.index(name)).collect();
        let rows = tallies.rows();
        self.matchups.push((span.matchup as u32, rows.len() as u64));
        self.games.values.extend(rows.iter().map(|row| row.game as i64));
        self.seats.extend(rows.iter().map(|row| row.seat.number()));
        self.names.indices.extend(rows.iter().map(|row| names[usize::from(row.name)]));
        self.amounts.extend(rows.iter().map(|row| row.amount));
        if !self.spans.last_mut().is_some_and(|last| last.join(&span)) {
            self.spans.push(span);
        }
        Ok(())
    }

    /// Encodes the rows, and empties the batch. Games that count nothing give a group without columns.
    pub(crate) fn encode(&mut self) -> Result<RowGroup> {
        let most_seats = self.seats.iter().copied().fold(0, u8::max).into();
        let columns = match self.seats.is_empty() {
            true => Vec::new(),
            false => vec![
                runs(TALLIES.column(0), self.matchups.iter().copied())?,
                self.games.encode(TALLIES.column(1))?,
                indexed(
                    TALLIES.column(2),
                    Dictionary::of_numbers(1..=most_seats),
                    &self.seats,
                    1,
                    None,
                )?,
                self.names.encode(TALLIES.column(3))?,
                self.amount_column()?,
            ],
        };
        self.matchups.clear();
        self.seats.clear();
        self.amounts.clear();
        Ok(RowGroup {
            spans: std::mem::take(&mut self.spans),
            columns,
            places: std::mem::take(&mut self.places),
            step_hashes: Vec::new(),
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
