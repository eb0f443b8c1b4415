//! Rows of the `tallies` table, gathered until they are encoded as one row group.

use std::collections::BTreeMap;

use super::batch::RowGroup;
use super::builders::{Numbers, Words};
use super::schema::TALLIES;
use super::span::Span;
use crate::{Places, Result, Tallies, add_places};

/// The tallies of any number of matchups.
#[derive(Default)]
pub(crate) struct TallyBatch {
    spans: Vec<Span>,
    places: BTreeMap<usize, Places>,
    matchups: Numbers,
    games: Numbers,
    seats: Numbers,
    names: Words,
    amounts: Numbers,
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
        self.matchups.values.extend(rows.iter().map(|_| span.matchup as i64));
        self.games.values.extend(rows.iter().map(|row| row.game as i64));
        self.seats.values.extend(rows.iter().map(|row| i64::from(row.seat.number())));
        self.names.indices.extend(rows.iter().map(|row| names[usize::from(row.name)]));
        self.amounts.values.extend(rows.iter().map(|row| i64::from(row.amount)));
        if !self.spans.last_mut().is_some_and(|last| last.join(&span)) {
            self.spans.push(span);
        }
        Ok(())
    }

    /// Encodes the rows, and empties the batch. Games that count nothing give a group without columns.
    pub(crate) fn encode(&mut self) -> Result<RowGroup> {
        let columns = match self.games.values.is_empty() {
            true => Vec::new(),
            false => vec![
                self.matchups.encode(TALLIES.column(0))?,
                self.games.encode(TALLIES.column(1))?,
                self.seats.encode(TALLIES.column(2))?,
                self.names.encode(TALLIES.column(3))?,
                self.amounts.encode(TALLIES.column(4))?,
            ],
        };
        Ok(RowGroup {
            spans: std::mem::take(&mut self.spans),
            columns,
            places: std::mem::take(&mut self.places),
        })
    }
}
