//! Random streams. Each is a function of the seed, the game's number, a purpose and a seat.
//!
//! Everything here decides which games a seed gives, so none of it may change.

use ludometer_rules::stream::branch;
pub(crate) use ludometer_rules::stream::{GOLDEN, Stream, mix};
use ludometer_rules::{Inputs, Seat};

#[derive(Clone, Copy)]
enum Purpose {
    Dice,
    Bot,
    FreshSeed,
}

impl Purpose {
    const fn key(self, seed: u64) -> u64 {
        branch(mix(seed), self as u64)
    }
}

/// A seed whose games are unrelated to those of `seed`.
///
/// It has 53 bits, so that programs that read JSON numbers as floats keep it whole.
pub(crate) const fn derived_seed(seed: u64) -> u64 {
    Purpose::FreshSeed.key(seed) >> 11
}

/// One stream a seat, for one purpose.
#[derive(Clone, Debug)]
pub(crate) struct SeatStreams {
    keys: [u64; Seat::LIMIT],
    streams: [Stream; Seat::LIMIT],
}

impl SeatStreams {
    fn new(seed: u64, purpose: Purpose) -> Self {
        Self {
            keys: std::array::from_fn(|seat| branch(purpose.key(seed), seat as u64)),
            streams: Default::default(),
        }
    }

    #[inline(always)]
    fn restart(&mut self, game: u64, seats: usize) {
        for seat in Seat::all(seats) {
            self.streams[seat.index()] = self.at_start(seat, game);
        }
    }

    /// The stream with which `seat` begins game number `game`.
    #[inline(always)]
    pub(crate) fn at_start(&self, seat: Seat, game: u64) -> Stream {
        Stream::new(self.keys[seat.index()], game)
    }

    #[inline(always)]
    pub(crate) fn of(&mut self, seat: Seat) -> &mut Stream {
        &mut self.streams[seat.index()]
    }
}

#[cfg(test)]
impl SeatStreams {
    /// The game in which the first bits of `seat` are all 0, which most bounds reject.
    pub(crate) fn game_that_draws_zero(&self, seat: Seat) -> u64 {
        // Each round of Newton's method doubles the bits of the inverse that are right.
        let refine = |inverse: u64, _| {
            inverse.wrapping_mul(2_u64.wrapping_sub(inverse.wrapping_mul(GOLDEN)))
        };
        let inverse = (0..6).fold(1, refine);
        self.keys[seat.index()].wrapping_neg().wrapping_mul(inverse) - 1
    }
}

/// All the streams of a game. Dice and bots are apart, so changing a bot or a rule keeps the dice.
#[derive(Clone, Debug)]
pub(crate) struct Streams {
    pub(crate) dice: SeatStreams,
    pub(crate) bots: SeatStreams,
}

impl Streams {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            dice: SeatStreams::new(seed, Purpose::Dice),
            bots: SeatStreams::new(seed, Purpose::Bot),
        }
    }

    /// Seeds, for game number `game`, the streams that a game with these `inputs` can use.
    #[inline(always)]
    pub(crate) fn restart(&mut self, game: u64, seats: usize, inputs: Inputs) {
        if inputs.has_dice() {
            self.dice.restart(game, seats);
        }
        if inputs.has_choices() {
            self.bots.restart(game, seats);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pearson's statistic for two dice, with 35 degrees of freedom.
    fn chi_squared(mut pair: impl FnMut(u64) -> [Stream; 2]) -> f64 {
        let mut counts = [0.0; 36];
        for game in 0..36_000 {
            let [mut a, mut b] = pair(game);
            counts[(a.below(6) * 6 + b.below(6)) as usize] += 1.0;
        }
        counts.iter().map(|count: &f64| (count - 1000.0).powi(2) / 1000.0).sum()
    }

    #[test]
    fn neighbouring_seeds_games_seats_and_purposes_are_unrelated() {
        let streams = |seed, game| {
            let mut streams = Streams::new(seed);
            streams.restart(game, 2, Inputs::Both);
            streams
        };
        let die = |seed, game, seat| *streams(seed, game).dice.of(Seat::new(seat));
        let statistics = [
            chi_squared(|game| [die(1, game, 0), die(2, game, 0)]),
            chi_squared(|game| [die(1, game + 1, 0), die(2, game, 0)]),
            chi_squared(|game| [die(1, 2 * game, 0), die(1, 2 * game + 1, 0)]),
            chi_squared(|game| [die(1, game, 0), die(1, game, 1)]),
            chi_squared(|game| [die(1, game, 0), *streams(1, game).bots.of(Seat::FIRST)]),
        ];
        // 66.6 is the 99.9th percentile.
        assert!(statistics.iter().all(|&statistic| statistic < 66.6), "{statistics:?}");
    }
}
