//! What is kept of one game.

use std::ops::{Deref, Range};

use ludometer_rules::{End, Ending, Points, Seat};
use xxhash_rust::xxh3::xxh3_64;

use super::streams::{GOLDEN, mix};

/// What is kept of one game, but for its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// How it stopped, and who shares its point.
    pub ending: Ending,
    /// Who had the first turn.
    pub starter: Seat,
    /// Whether its rounds were counted. A built-in title's follow from its length.
    pub(crate) has_rounds: bool,
    /// Its length, with the turns of any given opening.
    pub turns: u32,
    /// Its [`rounds`](Self::rounds), less those that so many turns in seat order would make.
    /// It is mostly 0, which spares the lanes a division.
    pub(crate) extra_rounds: u32,
    /// The first chosen move's place in [`Setup::openings`](crate::Setup::openings); 0 with dice.
    pub opening: u32,
}

/// What each ending adds to a row's hash: its winner's number, its end, and several winners.
static HASH_TERMS: [u64; Ending::COUNT] = {
    let (mut terms, mut index) = ([0; Ending::COUNT], 0);
    while index < terms.len() {
        let (ending, winners) = (Ending::from_index(index), Ending::from_index(index).winners());
        terms[index] = (ending.end() as u64) << 8;
        if let Some(winner) = ending.winner() {
            let several = if winners.len() > 1 { winners.bits() } else { 0 };
            terms[index] |= (several as u64) << 48 | winner.number() as u64;
        }
        index += 1;
    }
    terms
};

impl Row {
    /// A game whose seats took their turns in order, from the first.
    #[inline(always)]
    pub fn new(ending: Ending, turns: u32, opening: u32) -> Self {
        Self { ending, starter: Seat::FIRST, has_rounds: false, turns, extra_rounds: 0, opening }
    }

    /// The same game of so many `seats`, had `starter` begun it, and one seat had at most `rounds` turns.
    #[inline(always)]
    #[must_use]
    pub(crate) fn in_order_of_play(self, starter: Seat, rounds: u32, seats: usize) -> Self {
        let extra_rounds = rounds.saturating_sub(self.turns.div_ceil(seats as u32));
        Self { starter, has_rounds: true, extra_rounds, ..self }
    }

    /// How it stopped.
    #[inline(always)]
    pub fn end(self) -> End {
        self.ending.end()
    }

    /// The lowest winning seat, from 1; 0 unless the game was won.
    #[inline(always)]
    pub fn winner(self) -> u8 {
        HASH_TERMS[self.ending.index()] as u8
    }

    /// The most turns that one of its `seats` had.
    #[inline(always)]
    pub fn rounds(self, seats: usize) -> u32 {
        self.turns.div_ceil(seats as u32) + self.extra_rounds
    }

    /// Its [`rounds`](Self::rounds), less those that so many turns in seat order would make.
    #[inline(always)]
    pub fn extra_rounds(self) -> u32 {
        self.extra_rounds
    }

    /// This row's term in a digest, given its game's number and the [`opening_hash`] of its opening.
    #[inline(always)]
    pub(crate) fn hash(self, game: u64, opening: u64) -> u64 {
        /// Odd, and unrelated to `GOLDEN`: the fraction of √3.
        const SPREAD: u64 = 0xbb67_ae85_84ca_a73b;
        let result = u64::from(self.turns) << 16 | HASH_TERMS[self.ending.index()];
        mix(game.wrapping_mul(GOLDEN).wrapping_add(result.wrapping_mul(SPREAD)) ^ opening)
    }
}

/// What an opening adds to a row's hash. Letter case is ignored, as it is in a board's names.
pub(crate) fn opening_hash(notation: &str) -> u64 {
    xxh3_64(notation.to_lowercase().as_bytes())
}

/// The rows of consecutive games. Points are kept apart, since most titles give none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows {
    rows: Vec<Row>,
    /// It ends with the last game that gave any.
    points: Vec<Option<Points>>,
}

impl Rows {
    /// Adds a game, with its `points` if it gave any.
    #[inline(always)]
    pub fn push(&mut self, row: Row, points: Option<Points>) {
        if points.is_some() {
            self.points.resize(self.rows.len(), None);
            self.points.push(points);
        }
        self.rows.push(row);
    }

    /// The points of the game at `index`.
    pub fn points(&self, index: usize) -> Option<&Points> {
        self.points.get(index)?.as_ref()
    }

    /// Whether any game gave points.
    pub fn has_points(&self) -> bool {
        !self.points.is_empty()
    }

    /// Each game, with its points.
    pub fn with_points(&self) -> impl Iterator<Item = (Row, Option<&Points>)> {
        self.rows.iter().enumerate().map(|(index, &row)| (row, self.points(index)))
    }

    /// Gives this `ending` to the unfinished games from index `first` on.
    pub(crate) fn end_unfinished(&mut self, first: usize, ending: Ending) {
        let unfinished = self.rows[first..].iter_mut().filter(|it| it.end() == End::Unfinished);
        unfinished.for_each(|row| row.ending = ending);
    }

    /// A copy of the games in `range`.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        range.map(|index| (self.rows[index], self.points(index).cloned())).collect()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.rows.clear();
        self.points.clear();
    }
}

impl Deref for Rows {
    type Target = [Row];

    #[inline(always)]
    fn deref(&self) -> &[Row] {
        &self.rows
    }
}

/// Adds games that gave no points.
impl Extend<Row> for Rows {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Row>>(&mut self, rows: I) {
        self.rows.extend(rows);
    }
}

impl FromIterator<(Row, Option<Points>)> for Rows {
    fn from_iter<I: IntoIterator<Item = (Row, Option<Points>)>>(games: I) -> Self {
        let mut rows = Self::default();
        games.into_iter().for_each(|(row, points)| rows.push(row, points));
        rows
    }
}
