//! Rows gathered by column until they are encoded as one row group.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use itertools::{Itertools, izip};
use parquet::errors::Result;
use parquet::file::statistics::Statistics;

use super::column::{Chunk, Dictionary, Values};
use super::encoding::{
    index_width, plain_numbers, put_consecutive, put_packed, put_run, put_sized,
};
use super::indexed::{bounds, indexed, runs};
use super::schema::Column;
use super::span::Span;
use super::step_hashes::StepHashes;
use crate::play::row::opening_hash;
use crate::{End, Places, Row};

/// The names that a row's `opening` stands for. A game with dice has none.
#[derive(Debug, Default)]
pub(crate) struct Openings {
    names: Vec<String>,
    hashes: Vec<u64>,
}

impl Openings {
    pub(crate) fn new(names: Vec<String>) -> Self {
        Self { hashes: names.iter().map(|name| opening_hash(name)).collect(), names }
    }

    /// The digest of `rows`, which are the games from number `first` on.
    pub(crate) fn digest(&self, first: u64, rows: &[Row]) -> u64 {
        let opening = |row: &Row| self.hashes.get(row.opening as usize).copied().unwrap_or(0);
        let hashes = rows.iter().zip(first..).map(|(row, game)| row.hash(game, opening(row)));
        hashes.fold(0, u64::wrapping_add)
    }
}

/// Rows of any number of matchups, gathered by column.
#[derive(Default)]
pub(crate) struct Batch {
    spans: Vec<Span>,
    /// For each span, whether its rows have an opening.
    opens: Vec<bool>,
    winners: Vec<u8>,
    ends: Vec<u8>,
    turns: Vec<u32>,
    /// Places in `names`, for the rows that have an opening.
    openings: Vec<u32>,
    names: Vec<String>,
    place_of_name: HashMap<String, u32>,
    pub(crate) step_hashes: Vec<StepHashes>,
}

/// An encoded batch.
pub(crate) struct RowGroup {
    pub(crate) spans: Vec<Span>,
    pub(super) columns: Vec<Chunk>,
    /// For a group of tallies, each matchup's sums by place.
    pub(crate) places: BTreeMap<usize, Places>,
    pub(crate) step_hashes: Vec<StepHashes>,
}

impl RowGroup {
    /// Its rows, or its games if those are more.
    pub(crate) fn size(&self) -> u64 {
        let rows = self.columns.first().map_or(0, |column| column.summary.rows_written);
        rows.max(self.spans.iter().map(Span::size).sum())
    }
}

impl Batch {
    /// The rows of a full row group: enough that readers' costs for each group do not count.
    const FULL: usize = 1 << 18;

    pub(crate) fn is_full(&self) -> bool {
        self.len() >= Self::FULL
    }

    fn len(&self) -> usize {
        self.turns.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    /// Adds `rows`, the games of `matchup` from number `first` on, as a span. Gives its digest.
    pub(crate) fn add(
        &mut self,
        matchup: usize,
        first: u64,
        rows: &[Row],
        openings: &Openings,
    ) -> u64 {
        let (games, digest) = (first..first + rows.len() as u64, openings.digest(first, rows));
        self.spans.push(Span { matchup, games, digest });
        self.opens.push(!openings.names.is_empty());
        let start = self.len();
        self.winners.resize(start + rows.len(), 0);
        self.ends.resize(start + rows.len(), 0);
        self.turns.resize(start + rows.len(), 0);
        let columns =
            izip!(&mut self.winners[start..], &mut self.ends[start..], &mut self.turns[start..]);
        for (row, (winner, end, turns)) in rows.iter().zip(columns) {
            (*winner, *end, *turns) = (row.winner, row.end as u8, row.turns);
        }
        if !openings.names.is_empty() {
            self.add_openings(rows, &openings.names);
        }
        digest
    }

    /// Makes the last two spans one, if the second carries on from the first.
    pub(crate) fn join_last_spans(&mut self) -> bool {
        let [.., first, second] = &mut self.spans[..] else {
            return false;
        };
        let joins = first.join(second);
        if joins {
            self.spans.pop();
            self.opens.pop();
        }
        joins
    }

    fn add_openings(&mut self, rows: &[Row], names: &[String]) {
        // Only the names in use are stored, so each is looked up when it is first met.
        let (mut places, mut column) =
            (vec![None; names.len()], std::mem::take(&mut self.openings));
        column.extend(rows.iter().map(|row| {
            let opening = row.opening as usize;
            *places[opening].get_or_insert_with(|| self.place(&names[opening]))
        }));
        self.openings = column;
    }

    #[cold]
    fn place(&mut self, name: &str) -> u32 {
        self.place_of_name.get(name).copied().unwrap_or_else(|| {
            let place = self.names.len() as u32;
            self.names.push(name.to_owned());
            self.place_of_name.insert(name.to_owned(), place);
            place
        })
    }

    /// Encodes the rows, of which there must be some, and empties the batch but keeps its memory.
    pub(crate) fn encode(&mut self) -> Result<RowGroup> {
        let most_seats = self.winners.iter().copied().fold(0, u8::max).into();
        let (seats, ends) = (Dictionary::of_numbers(0..=most_seats), End::ALL.map(End::word));
        let columns = vec![
            runs(Column::Matchup, self.spans.iter().map(|it| (it.matchup as u32, it.size())))?,
            self.game_column()?,
            indexed(Column::Winner, seats, &self.winners, 0, None)?,
            indexed(Column::End, Dictionary::of_words(&ends), &self.ends, 0, None)?,
            self.turns_column()?,
            self.opening_column()?,
        ];
        self.opens.clear();
        self.winners.clear();
        self.ends.clear();
        self.turns.clear();
        self.openings.clear();
        self.names.clear();
        self.place_of_name.clear();
        Ok(RowGroup {
            spans: std::mem::take(&mut self.spans),
            columns,
            places: BTreeMap::new(),
            step_hashes: std::mem::take(&mut self.step_hashes),
        })
    }

    fn game_column(&self) -> Result<Chunk> {
        let ranges = || self.spans.iter().map(|span| span.games.clone());
        let joined = ranges()
            .coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) });
        let pages = joined.map(|Range { start, end }| {
            let mut page = Vec::new();
            put_consecutive(&mut page, start, end - start);
            ((end - start) as usize, page)
        });
        let least = ranges().map(|games| games.start as i64).min();
        let most = ranges().map(|games| games.end as i64 - 1).max();
        let statistics = Statistics::int64(least, most, None, Some(0), false);
        Chunk::new(Column::Game, Values::Delta, pages, Some(statistics))
    }

    fn turns_column(&self) -> Result<Chunk> {
        let extremes =
            |(least, most): (u32, u32), &turns: &u32| (least.min(turns), most.max(turns));
        let (least, most) = self.turns.iter().fold((u32::MAX, 0), extremes);
        let statistics = Some(bounds(least, most));
        // A dictionary of every length in between needs no look-up, and pays unless rows are few.
        if ((most - least) as usize) < self.len() / 2 {
            let lengths = Dictionary::of_numbers(least..=most);
            return indexed(Column::Turns, lengths, &self.turns, least, statistics);
        }
        let page = plain_numbers(self.turns.iter().copied());
        Chunk::new(Column::Turns, Values::Plain, [(self.len(), page)], statistics)
    }

    fn opening_column(&self) -> Result<Chunk> {
        let (mut levels, mut page) = (Vec::new(), Vec::new());
        for (span, &opens) in self.spans.iter().zip(&self.opens) {
            put_run(&mut levels, opens.into(), span.size(), 1);
        }
        put_sized(&mut page, &levels);
        let values = if self.names.is_empty() {
            Values::Plain
        } else {
            let width = index_width(self.names.len());
            page.push(width);
            put_packed(&mut page, &self.openings, 0, width);
            Values::Indexed(Dictionary::of_words(&self.names))
        };
        Chunk::new(Column::Opening, values, [(self.len(), page)], None)
    }
}
