//! Adding up games.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::Rows;
use ludometer_sim::study::LengthUnit;
use rustc_hash::FxHashMap;

use super::{Finish, Histogram, PointSums, Sample, TallySums, Totals};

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

/// Adds up a matchup's games without rounding, so that their order leaves no mark.
#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    sides: Sides,
    /// From a length and a finish to the games and the first of them.
    counts: FxHashMap<(u32, Finish), (u64, u64)>,
    /// How many more finished games have each number of rounds than if the turns had gone round.
    round_surplus: FxHashMap<u32, i64>,
    pub(crate) points: PointSums,
    pub(crate) tallies: TallySums,
}

impl Accumulator {
    pub(crate) fn new(sides: Sides) -> Self {
        let (counts, round_surplus, points, tallies) = Default::default();
        Self { sides, counts, round_surplus, points, tallies }
    }

    /// Adds so many `games`, from `first_game` on, whose turns went round.
    #[inline]
    pub(crate) fn add_alike(&mut self, first_game: u64, games: u64, finish: Finish, turns: u32) {
        let (total, first) = self.counts.entry((turns, finish)).or_insert((0, first_game));
        (*total, *first) = (*total + games, first_game.min(*first));
    }

    /// Adds a game, but for its points and its tallies.
    #[inline]
    pub(crate) fn add(&mut self, game: u64, finish: Finish, turns: u32, extra_rounds: u32) {
        self.add_alike(game, 1, finish, turns);
        if extra_rounds > 0 && finish.is_finished() {
            let even = LengthUnit::Rounds.count(turns, self.sides.seats());
            *self.round_surplus.entry(even).or_default() -= 1;
            *self.round_surplus.entry(even + extra_rounds).or_default() += 1;
        }
    }

    /// Adds games as they were played, but for their tallies.
    pub(crate) fn add_rows(&mut self, first_game: u64, rows: &Rows) {
        for (game, &row) in (first_game..).zip(rows.iter()) {
            self.add(game, row.into(), row.turns, row.extra_rounds());
        }
        if rows.has_points() {
            self.points.add(self.sides, rows.with_points().filter_map(|it| it.1.cloned()));
        }
    }

    pub(crate) fn join(&mut self, other: &Self) {
        for (&(turns, finish), &(games, first_game)) in &other.counts {
            self.add_alike(first_game, games, finish, turns);
        }
        for (&rounds, games) in &other.round_surplus {
            *self.round_surplus.entry(rounds).or_default() += games;
        }
        self.points.join(&other.points);
        self.tallies.join(&other.tallies);
    }

    /// Its counts, in order of length.
    pub(crate) fn lengths(&self) -> Vec<LengthCount> {
        let counts = self.counts.iter().sorted_unstable();
        counts
            .map(|(&(turns, finish), &(games, first_game))| LengthCount {
                turns,
                finish,
                games,
                first_game,
            })
            .collect()
    }

    /// The games so far, which were stopped at `max_turns`.
    pub(crate) fn sample(&self, max_turns: u32) -> Sample {
        let counts = self.counts.iter().map(|(&(turns, it), &(games, _))| (it, turns, games));
        let mut totals = Totals::of(self.sides, counts.clone().map(|(it, _, games)| (it, games)));
        let finished = counts.filter(|it| it.0.is_finished()).map(|(_, it, games)| (it, games));
        let lengths = Histogram::of(finished);
        [totals.mean_length, totals.length_squares] = mean_and_squares(&lengths);
        let (rounds, points) = (self.rounds(&lengths), self.points.moments());
        let tallies = self.tallies.clone().beside(&self.points).totals();
        Sample { totals, lengths: Some(lengths), rounds, max_turns, tallies, points }
    }

    /// The rounds of the games that have these `lengths`, unless the turns went round in all.
    fn rounds(&self, lengths: &Histogram) -> Option<Histogram> {
        (!self.round_surplus.is_empty()).then(|| {
            let (even, seats) = (lengths.counts(), self.sides.seats());
            let even = even.map(|(it, games)| (LengthUnit::Rounds.count(it, seats), games as i64));
            let counts = even.chain(self.round_surplus.clone()).into_grouping_map().sum();
            Histogram::of(counts.into_iter().filter(|it| it.1 > 0).map(|it| (it.0, it.1 as u64)))
        })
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
