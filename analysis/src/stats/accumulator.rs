//! Adding up games.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::Rows;
use ludometer_sim::study::LengthUnit;
use rustc_hash::FxHashMap;

use super::{Finish, Histogram, PointSums, Sample, Totals};

/// The games of one matchup that finished one way at one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LengthCount {
    /// Their length.
    pub(crate) turns: u32,
    pub(crate) finish: Finish,
    /// How many they are.
    pub(crate) games: u64,
    /// The lowest number among them, for replaying one.
    pub(crate) first_game: u64,
}

/// What some games hold beyond their turns and how they finished. In most titles that is nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    /// How many more finished games have each number of rounds than if the turns had gone round.
    round_surplus: FxHashMap<u32, i64>,
    pub(crate) points: PointSums,
}

impl Details {
    /// Notes that a finished game of so many `turns` and `seats` had some `extra` rounds.
    pub(crate) fn add_extra_rounds(&mut self, turns: u32, seats: usize, extra: u32) {
        if extra > 0 {
            let even = LengthUnit::Rounds.count(turns, seats);
            *self.round_surplus.entry(even).or_default() -= 1;
            *self.round_surplus.entry(even + extra).or_default() += 1;
        }
    }

    pub(crate) fn join(&mut self, other: &Self) {
        for (&rounds, games) in &other.round_surplus {
            *self.round_surplus.entry(rounds).or_default() += games;
        }
        self.points.join(&other.points);
    }

    /// The rounds of the games that have these `lengths`, unless the turns went round in all.
    fn rounds(&self, lengths: &Histogram, seats: usize) -> Option<Histogram> {
        (!self.round_surplus.is_empty()).then(|| {
            let even = lengths.counts();
            let even = even.map(|(it, games)| (LengthUnit::Rounds.count(it, seats), games as i64));
            let counts = even.chain(self.round_surplus.clone()).into_grouping_map().sum();
            Histogram::of(counts.into_iter().filter(|it| it.1 > 0).map(|it| (it.0, it.1 as u64)))
        })
    }
}

/// Adds up a matchup's games without rounding, so that their order leaves no mark.
#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    sides: Sides,
    games: FxHashMap<(Finish, u32), u64>,
    pub(crate) details: Details,
}

impl Accumulator {
    pub(crate) fn new(sides: Sides) -> Self {
        Self { sides, games: FxHashMap::default(), details: Details::default() }
    }

    /// Adds a game, but for its points.
    #[inline]
    pub(crate) fn add(&mut self, finish: Finish, turns: u32, extra_rounds: u32) {
        *self.games.entry((finish, turns)).or_default() += 1;
        if finish.is_finished() {
            self.details.add_extra_rounds(turns, self.sides.seats(), extra_rounds);
        }
    }

    /// Adds games as they were played.
    pub(crate) fn add_rows(&mut self, rows: &Rows) {
        rows.iter().for_each(|&row| self.add(row.into(), row.turns, row.extra_rounds()));
        if rows.has_points() {
            self.details.points.add(self.sides, rows.with_points().filter_map(|it| it.1.cloned()));
        }
    }

    /// The games so far, which were stopped at `max_turns`.
    pub(crate) fn sample(&self, max_turns: u32) -> Sample {
        let counts = self.games.iter().map(|(&(finish, turns), &games)| (finish, turns, games));
        Sample::of_counts(self.sides, counts, &self.details, max_turns)
    }
}

/// All that the `games` table has of one matchup.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameCounts {
    /// In order of length.
    pub(crate) lengths: Vec<LengthCount>,
    pub(crate) details: Details,
}

impl Sample {
    /// The games of a matchup between these `sides`.
    pub(crate) fn of(sides: Sides, counts: &GameCounts, max_turns: u32) -> Self {
        let lengths = counts.lengths.iter().map(|it| (it.finish, it.turns, it.games));
        Self::of_counts(sides, lengths, &counts.details, max_turns)
    }

    fn of_counts(
        sides: Sides,
        counts: impl Iterator<Item = (Finish, u32, u64)> + Clone,
        details: &Details,
        max_turns: u32,
    ) -> Self {
        let mut totals = Totals::of(sides, counts.clone().map(|(it, _, games)| (it, games)));
        let finished = counts.filter(|it| it.0.is_finished()).map(|(_, it, games)| (it, games));
        let lengths = Histogram::of(finished);
        [totals.mean_length, totals.length_squares] = mean_and_squares(&lengths);
        let (rounds, points) = (details.rounds(&lengths, sides.seats()), details.points.moments());
        Self { totals, lengths: Some(lengths), rounds, max_turns, tallies: None, points }
    }
}

/// Baselines hold checksums of these two floats, so their arithmetic must stay as it is.
fn mean_and_squares(lengths: &Histogram) -> [f64; 2] {
    let sum_of_powers = |power| -> u128 {
        lengths
            .counts()
            .map(|(turns, games)| u128::from(games) * u128::from(turns).pow(power))
            .sum()
    };
    let (turns, finished) = (sum_of_powers(1), u128::from(lengths.games().max(1)));
    // Squares are first taken about the whole part of the mean, where nothing is rounded.
    let (whole, rest) = (turns / finished, turns % finished);
    let squares = (sum_of_powers(2) - whole * (turns + rest)) as f64;
    [turns as f64 / finished as f64, (squares - (rest * rest) as f64 / finished as f64).max(0.0)]
}
