//! Adding up games.

use ludometer_sim::End;
use rustc_hash::FxHashMap;

use super::{Histogram, Sample, Totals};

/// The games of one matchup that ended one way at one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LengthCount {
    /// Their length.
    pub(crate) turns: u32,
    /// Their winner, from 1; 0 for none.
    pub(crate) winner: u8,
    /// How they stopped.
    pub(crate) end: End,
    /// How many they are.
    pub(crate) games: u64,
    /// The lowest number among them, for replaying one.
    pub(crate) first_game: u64,
}

/// Adds up a matchup's games in whole numbers, so that their order leaves no mark.
#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    counts: Totals,
    turns: u128,
    turns_squared: u128,
    /// The finished games of each length.
    lengths: FxHashMap<u32, u64>,
}

impl Accumulator {
    pub(crate) fn new(seats: usize) -> Self {
        let counts = Totals { wins: vec![0; seats], ..Totals::default() };
        Self { counts, turns: 0, turns_squared: 0, lengths: FxHashMap::default() }
    }

    /// Adds so many `games` that all ended alike. The `winner` is counted from 1.
    pub(crate) fn add(&mut self, end: End, winner: u8, turns: u32, games: u64) {
        self.counts.games += games;
        match end {
            End::Win => self.counts.wins[usize::from(winner) - 1] += games,
            End::Draw | End::Loss => self.counts.draws += games,
            End::Unfinished => return self.counts.unfinished += games,
        }
        *self.lengths.entry(turns).or_default() += games;
        self.turns += u128::from(games) * u128::from(turns);
        self.turns_squared += u128::from(games) * u128::from(turns).pow(2);
    }

    /// The games so far, which were stopped at `max_turns`.
    pub(crate) fn sample(&self, max_turns: u32) -> Sample {
        let lengths = Histogram::of(self.lengths.iter().map(|(&turns, &games)| (turns, games)));
        Sample { totals: self.totals(), lengths: Some(lengths), max_turns, tallies: None }
    }

    /// Baselines hold checksums of the two floats, so their arithmetic must stay as it is.
    pub(crate) fn totals(&self) -> Totals {
        let finished = u128::from(self.counts.finished().max(1));
        // Squares are first taken about the whole part of the mean, where nothing is rounded.
        let (whole, rest) = (self.turns / finished, self.turns % finished);
        let squares = (self.turns_squared - whole * (self.turns + rest)) as f64;
        Totals {
            mean_length: self.turns as f64 / finished as f64,
            length_squares: (squares - (rest * rest) as f64 / finished as f64).max(0.0),
            ..self.counts.clone()
        }
    }
}

impl Sample {
    /// The games of a matchup of so many `seats`.
    pub(crate) fn of(seats: usize, counts: &[LengthCount], max_turns: u32) -> Self {
        let mut sums = Accumulator::new(seats);
        counts.iter().for_each(|it| sums.add(it.end, it.winner, it.turns, it.games));
        sums.sample(max_turns)
    }
}
