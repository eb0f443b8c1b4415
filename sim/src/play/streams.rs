//! Random streams. Each is a function of the seed, the game's number, a purpose and a seat.
//!
//! Everything here decides which games a seed gives, so none of it may change.

use std::hint::select_unpredictable;

use ludometer_rules::{Inputs, Seat};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// 2⁶⁴ divided by the golden ratio: an odd step whose multiples lie far apart.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A bijection in which each input bit flips half the output bits: the finaliser of SplitMix64.
#[inline(always)]
pub(crate) const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The `index`th of the unrelated words that `key` stands for.
#[inline(always)]
const fn branch(key: u64, index: u64) -> u64 {
    mix(key.wrapping_add(index.wrapping_add(1).wrapping_mul(GOLDEN)))
}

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

/// The state of a PCG32 generator. All share one increment, since neighbouring increments
/// correlate, and start at hashed points of its cycle of 2⁶⁴.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stream(u64);

impl Stream {
    /// The stream number of PCG's reference implementation.
    const PCG_STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

    /// The `index`th stream that `key` stands for.
    #[inline(always)]
    pub(crate) const fn new(key: u64, index: u64) -> Self {
        Self(branch(key, index))
    }

    /// The stream that carries on from `state`.
    #[inline(always)]
    pub(crate) const fn from_state(state: u64) -> Self {
        Self(state)
    }

    #[inline(always)]
    pub(crate) const fn state(self) -> u64 {
        self.0
    }

    /// A seed for another generator.
    pub(crate) fn seed(&mut self) -> u64 {
        u64::from(self.bits()) << 32 | u64::from(self.bits())
    }

    /// 32 random bits.
    #[inline(always)]
    pub(crate) fn bits(&mut self) -> u32 {
        let mut pcg = Pcg32::from_state(self.0, Self::PCG_STREAM);
        let bits = pcg.next_u32();
        self.0 = pcg.state();
        bits
    }

    /// A number below `bound`, each exactly as likely, by Lemire's multiply-and-reject method.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.bits()) * u64::from(bound);
            if product as u32 >= bound || is_outside_surplus(product as u32, bound) {
                return (product >> 32) as u32;
            }
        }
    }

    /// One of `count` moves. A forced move leaves the stream as it was.
    #[inline(always)]
    pub(crate) fn pick(&mut self, count: u32) -> u32 {
        let before = self.0;
        let index = self.below(count);
        // Forced moves come at random, so undoing the draw is cheaper than branching around it.
        self.0 = select_unpredictable(count == 1, before, self.0);
        index
    }

    /// The first try of [`below`](Self::below), and whether that might reject it, which is very rare.
    #[inline(always)]
    pub(crate) fn first_try(bits: u32, bound: u32) -> (u32, bool) {
        // Two narrow products, since a vector takes longer to split a wide one.
        (((u64::from(bits) * u64::from(bound)) >> 32) as u32, bits.wrapping_mul(bound) < bound)
    }
}

/// Whether a draw avoids the 2³² mod `bound` values that would favour some results.
#[inline(always)]
fn is_outside_surplus(low: u32, bound: u32) -> bool {
    std::hint::cold_path();
    low >= bound.wrapping_neg() % bound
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

    #[test]
    fn a_forced_move_draws_nothing() {
        let mut stream = Stream::new(1, 2);
        assert_eq!(stream.pick(1), 0);
        assert_eq!(stream, Stream::new(1, 2));
        stream.pick(2);
        assert_ne!(stream, Stream::new(1, 2));
    }

    #[test]
    fn a_bound_near_the_word_size_has_no_bias() {
        // Without rejection, multiples of three would come up half the time.
        let mut stream = Stream::new(1, 0);
        let multiples = (0..30_000).filter(|_| stream.below(3 << 30).is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&multiples), "{multiples}");
    }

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
