//! The columns of `games` that say how each game went, gathered for one row group.

use itertools::{Itertools, izip};
use ludometer_rules::{End, Points, Seat, Seats};
use parquet::errors::Result;

use super::builders::Reals;
use super::column::{Chunk, Dictionary, Values};
use super::encoding::plain_numbers;
use super::indexed::{Indices, bounds, runs};
use super::schema::{Column, points_column};
use crate::Rows;

#[derive(Default)]
pub(super) struct Results {
    winner: Vec<u8>,
    ends: Vec<u8>,
    turns: Vec<u32>,
    winners: Vec<u8>,
    /// Each a number of seats, and so many rows that have it.
    seats: Vec<(u32, usize)>,
    /// Each row's starter and its extra rounds, up to the last that did not go round from seat 1.
    orders: Vec<(Seat, u32)>,
    points: [Reals; Seat::LIMIT],
    is_detailed: bool,
}

/// The encoded columns.
pub(super) struct Encoded {
    /// `winner`, `end` and `turns`.
    pub(super) basic: [Chunk; 3],
    /// `winners` and those that follow it.
    pub(super) details: Vec<Chunk>,
    /// Whether those say anything that the basic ones do not.
    pub(super) is_detailed: bool,
}

impl Results {
    pub(super) fn len(&self) -> usize {
        self.turns.len()
    }

    /// Adds the `rows` of a game of so many `seats`.
    pub(super) fn add(&mut self, rows: &Rows, seats: usize) {
        let (start, end) = (self.len(), self.len() + rows.len());
        for column in [&mut self.winner, &mut self.ends, &mut self.winners] {
            column.resize(end, 0);
        }
        self.turns.resize(end, 0);
        let mut disorder = 0;
        for (row, winner, end, turns, winners) in izip!(
            rows.iter(),
            &mut self.winner[start..],
            &mut self.ends[start..],
            &mut self.turns[start..],
            &mut self.winners[start..]
        ) {
            (*winner, *end, *turns) = (row.winner(), row.end() as u8, row.turns);
            *winners = row.ending.winners().bits();
            disorder |= row.starter.index() as u32 | row.extra_rounds;
        }
        self.seats.push((seats as u32, rows.len()));
        if disorder != 0 {
            self.orders.resize(start, (Seat::FIRST, 0));
            self.orders.extend(rows.iter().map(|row| (row.starter, row.extra_rounds)));
        }
        if rows.has_points() {
            (start..).zip(rows.with_points()).for_each(|(at, (_, it))| self.add_points(at, it));
        }
        self.is_detailed |=
            disorder != 0 || rows.has_points() || !self.have_one_winner(start, seats);
    }

    fn add_points(&mut self, row: usize, points: Option<&Points>) {
        let by_seat = points.into_iter().flat_map(|points| points.iter());
        self.points.iter_mut().zip(by_seat).for_each(|(column, &own)| column.set(row, own));
    }

    /// Whether each finished game from row `start` on was won by one seat, or drawn by several that are all.
    fn have_one_winner(&self, start: usize, seats: usize) -> bool {
        let all = if seats > 1 { Seats::all(seats).bits() } else { u8::MAX };
        // With `&` and `|` in place of branches, this becomes vector code.
        izip!(&self.ends[start..], &self.winners[start..]).fold(true, |so_far, (&end, &winners)| {
            let is_won = (end == End::Win as u8) & (winners & winners.wrapping_sub(1) == 0);
            let is_drawn = (end == End::Draw as u8) & (winners == all);
            so_far & (is_won | is_drawn | (end == End::Unfinished as u8))
        })
    }

    /// Encodes the rows, of which there must be some, and empties this but keeps its memory.
    pub(super) fn encode(&mut self) -> Result<Encoded> {
        let (turns, rounds) = self.length_columns()?;
        let most_ends = usize::from(self.ends.iter().copied().fold(0, u8::max));
        let ends = Dictionary::of_words(&End::ALL.map(End::word)[..=most_ends]);
        let ends = Indices::new(&self.ends, 0, ends.entries).column(Column::End, ends, None)?;
        let basic = [small_numbers(Column::Winner, &self.winner)?, ends, turns];

        let (rows, winners) = (self.len(), small_numbers(Column::Winners, &self.winners)?);
        let mut details = vec![winners, self.starter_column()?, rounds];
        for (seat, points) in Seat::all(Seat::LIMIT).zip(&mut self.points) {
            details.push(points.encode(points_column(seat), rows)?);
        }
        [&mut self.winner, &mut self.ends, &mut self.winners].into_iter().for_each(Vec::clear);
        self.turns.clear();
        self.seats.clear();
        self.orders.clear();
        Ok(Encoded { basic, details, is_detailed: std::mem::take(&mut self.is_detailed) })
    }

    fn orders(&self) -> impl Iterator<Item = (Seat, u32)> {
        self.orders.iter().copied().pad_using(self.len(), |_| (Seat::FIRST, 0))
    }

    fn starter_column(&self) -> Result<Chunk> {
        if self.orders.is_empty() {
            return runs(Column::Starter, [(1, self.len() as u64)].into_iter());
        }
        small_numbers(Column::Starter, &self.orders().map(|it| it.0.number()).collect_vec())
    }

    /// `turns` and `rounds`.
    fn length_columns(&self) -> Result<(Chunk, Chunk)> {
        let turns = Lengths::new(&self.turns);
        let rounds = match self.seats.iter().map(|&(seats, _)| seats).all_equal_value() {
            // The same indices serve, with another dictionary.
            Ok(seats) if self.orders.is_empty() => {
                turns.column(Column::Rounds, |turns| turns.div_ceil(seats))?
            }
            _ => {
                let seats = self.seats.iter().flat_map(|&(it, rows)| std::iter::repeat_n(it, rows));
                let rounds = izip!(&self.turns, seats, self.orders())
                    .map(|(turns, seats, (_, extra))| turns.div_ceil(seats) + extra);
                Lengths::new(&rounds.collect_vec()).column(Column::Rounds, |rounds| rounds)?
            }
        };
        Ok((turns.column(Column::Turns, |turns| turns)?, rounds))
    }
}

fn small_numbers(column: Column, numbers: &[u8]) -> Result<Chunk> {
    let dictionary = Dictionary::of_numbers(0..=numbers.iter().copied().fold(0, u8::max).into());
    Indices::new(numbers, 0, dictionary.entries).column(column, dictionary, None)
}

struct Lengths<'l> {
    all: &'l [u32],
    least: u32,
    most: u32,
    indices: Option<Indices>,
}

impl<'l> Lengths<'l> {
    fn new(all: &'l [u32]) -> Self {
        let extremes = |(least, most): (u32, u32), &it: &u32| (least.min(it), most.max(it));
        let (least, most) = all.iter().fold((u32::MAX, 0), extremes);
        // A dictionary of every length in between needs no look-up, and pays unless rows are few.
        let spread = (most - least) as usize;
        let indices = (spread < all.len() / 2).then(|| Indices::new(all, least, spread + 1));
        Self { all, least, most, indices }
    }

    /// A column of each length in another unit, which keeps their order.
    fn column(&self, column: Column, convert: impl Fn(u32) -> u32) -> Result<Chunk> {
        let statistics = Some(bounds(convert(self.least), convert(self.most)));
        match &self.indices {
            Some(indices) => {
                let lengths = Dictionary::of_numbers((self.least..=self.most).map(convert));
                indices.column(column, lengths, statistics)
            }
            None => {
                let page = plain_numbers(self.all.iter().copied().map(convert));
                Chunk::new(column, Values::Plain, [(self.all.len(), page)], statistics)
            }
        }
    }
}
