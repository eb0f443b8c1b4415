//! The columns of `games` that say how each game went, gathered for one row group.

use itertools::izip;
use ludometer_rules::{Cpu, End, Points, Seat, Seats};
use parquet::errors::Result;

use super::builders::Numbers;
use super::column::{Chunk, Dictionary, Values};
use super::encoding::plain_numbers;
use super::indexed::{bounds, indexed, nulls, runs};
use super::schema::{Column, points_column};
use crate::Rows;

#[derive(Default)]
pub(super) struct Results {
    winner: Vec<u8>,
    ends: Vec<u8>,
    turns: Vec<u32>,
    winners: Vec<u8>,
    /// These two end with the last row whose rounds were counted.
    starters: Vec<u8>,
    rounds: Numbers,
    points: [Numbers<f64>; Seat::LIMIT],
    /// Whether `winner`, `end` and `turns` leave something out.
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
        let mut has_rounds = false;
        for (row, winner, end, turns, winners) in izip!(
            rows.iter(),
            &mut self.winner[start..],
            &mut self.ends[start..],
            &mut self.turns[start..],
            &mut self.winners[start..]
        ) {
            (*winner, *end, *turns) = (row.winner(), row.end() as u8, row.turns);
            *winners = row.ending.winners().bits();
            has_rounds |= row.has_rounds;
        }
        if has_rounds {
            self.add_orders(start, rows, seats);
        }
        if rows.has_points() {
            (start..).zip(rows.with_points()).for_each(|(at, (_, it))| self.add_points(at, it));
        }
        self.is_detailed |= rows.has_points() || !self.have_one_winner(start, seats);
    }

    fn add_orders(&mut self, start: usize, rows: &Rows, seats: usize) {
        self.pad_orders(start);
        for row in rows.iter() {
            self.starters.push(row.starter.number());
            self.rounds.push(row.has_rounds.then(|| row.rounds(seats)));
            self.is_detailed |= row.starter != Seat::FIRST || row.extra_rounds > 0;
        }
    }

    fn pad_orders(&mut self, rows: usize) {
        self.starters.resize(rows, Seat::FIRST.number());
        self.rounds.pad(rows);
    }

    fn add_points(&mut self, row: usize, points: Option<&Points>) {
        let by_seat = points.into_iter().flat_map(|points| points.iter());
        self.points
            .iter_mut()
            .zip(by_seat)
            .for_each(|(column, &own)| column.pad(row).push(Some(own)));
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

    /// The columns from `winner` on, among them `openings`. It empties this, which must have rows.
    pub(super) fn encode(&mut self, openings: Chunk) -> Result<Vec<Chunk>> {
        let most_ends = usize::from(self.ends.iter().copied().fold(0, u8::max));
        let ends = Dictionary::of_words(&End::ALL.map(End::word)[..=most_ends]);
        let ends = indexed(Column::End, ends, &self.ends, 0, None)?;
        let (winner, rows) = (small_numbers(Column::Winner, &self.winner)?, self.len());
        let winners = small_numbers(Column::Winners, &self.winners)?;
        let mut columns = vec![winner, ends, self.turns_column()?, openings, winners];
        columns.extend(self.order_columns()?);
        for (seat, points) in Seat::all(Seat::LIMIT).zip(&mut self.points) {
            columns.push(points.encode_reals(points_column(seat), rows)?);
        }
        [&mut self.winner, &mut self.ends, &mut self.winners].into_iter().for_each(Vec::clear);
        self.turns.clear();
        self.starters.clear();
        Ok(columns)
    }

    /// `starter` and `rounds`.
    fn order_columns(&mut self) -> Result<[Chunk; 2]> {
        let rows = self.len();
        if self.starters.is_empty() {
            let starters = runs(Column::Starter, [(1, rows as u64)].into_iter())?;
            return Ok([starters, nulls(Column::Rounds.into(), rows)?]);
        }
        self.pad_orders(rows);
        let starters = small_numbers(Column::Starter, &self.starters)?;
        Ok([starters, self.rounds.encode(Column::Rounds.into())?])
    }

    fn turns_column(&self) -> Result<Chunk> {
        let extremes = |(least, most): (u32, u32), &it: &u32| (least.min(it), most.max(it));
        let (least, most) = Cpu::detect().run(
            #[inline(always)]
            |_| self.turns.iter().fold((u32::MAX, 0), extremes),
        );
        let statistics = Some(bounds(least, most));
        // A dictionary of every length in between needs no look-up, and pays unless rows are few.
        if ((most - least) as usize) < self.len() / 2 {
            let lengths = Dictionary::of_numbers(least..=most);
            return indexed(Column::Turns, lengths, &self.turns, least, statistics);
        }
        let page = plain_numbers(self.turns.iter().copied());
        Chunk::new(Column::Turns, Values::Plain, [(self.len(), page)], statistics)
    }
}

fn small_numbers(column: Column, numbers: &[u8]) -> Result<Chunk> {
    let dictionary = Dictionary::of_numbers(0..=numbers.iter().copied().fold(0, u8::max).into());
    indexed(column, dictionary, numbers, 0, None)
}
