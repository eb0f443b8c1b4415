//! Rows gathered by column until they are encoded as one row group.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;

use itertools::Itertools;
use parquet::errors::Result;
use parquet::file::statistics::Statistics;

use super::builders::Words;
use super::column::{Chunk, Values};
use super::encoding::{put_consecutive, put_run, put_sized};
use super::indexed::runs;
use super::results::Results;
use super::schema::Column;
use super::span::{Span, StepHashes};
use crate::play::counted::Counted;
use crate::play::row::opening_hash;
use crate::{Row, Rows};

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
    results: Results,
    /// Of the rows that have one.
    openings: Words,
    pub(crate) step_hashes: Vec<StepHashes>,
}

/// An encoded batch.
pub(crate) struct RowGroup {
    pub(crate) spans: Vec<Span>,
    pub(super) columns: Vec<Chunk>,
    /// For a group of tallies, each matchup's names, places and items.
    pub(crate) counted: BTreeMap<usize, Counted>,
    pub(crate) step_hashes: Vec<StepHashes>,
    /// For a group of games, whether `winner`, `end` and `turns` leave something out.
    pub(crate) is_detailed: bool,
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
        self.results.len() >= Self::FULL
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.results.len() == 0
    }

    /// Adds `rows`, the games of `matchup` from number `first` on, as a span.
    pub(crate) fn add(
        &mut self,
        matchup: usize,
        first: u64,
        rows: &Rows,
        seats: usize,
        openings: &Openings,
    ) {
        let (games, digest) = (first..first + rows.len() as u64, openings.digest(first, rows));
        self.spans.push(Span { matchup, games, digest });
        self.opens.push(!openings.names.is_empty());
        self.results.add(rows, seats);
        if !openings.names.is_empty() {
            self.add_openings(rows, &openings.names);
        }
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
        let (mut known, mut column) =
            (vec![None; names.len()], take(&mut self.openings.indices.values));
        column.extend(rows.iter().map(|row| {
            *known[row.opening as usize].get_or_insert_with(|| {
                std::hint::cold_path();
                self.openings.index(&names[row.opening as usize])
            })
        }));
        self.openings.indices.values = column;
    }

    /// Encodes the rows, of which there must be some, and empties the batch but keeps its memory.
    pub(crate) fn encode(&mut self) -> Result<RowGroup> {
        let matchups = self.spans.iter().map(|span| (span.matchup as u32, span.size()));
        let (mut columns, openings) =
            (vec![runs(Column::Matchup, matchups)?, self.game_column()?], self.opening_column()?);
        columns.extend(self.results.encode(openings)?);
        Ok(RowGroup {
            spans: take(&mut self.spans),
            columns,
            counted: BTreeMap::new(),
            step_hashes: take(&mut self.step_hashes),
            is_detailed: take(&mut self.results.is_detailed),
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

    fn opening_column(&mut self) -> Result<Chunk> {
        let (mut levels, mut page) = (Vec::new(), Vec::new());
        for (span, opens) in self.spans.iter().zip(self.opens.drain(..)) {
            put_run(&mut levels, opens.into(), span.size(), 1);
        }
        put_sized(&mut page, &levels);
        self.openings.encode_after(Column::Opening.into(), (self.results.len(), page))
    }
}
