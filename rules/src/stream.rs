//! A stream of random numbers, which is a function of its key and its index.
//!
//! Everything here decides which games a seed gives, so none of it may change.

use std::hint::select_unpredictable;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// 2⁶⁴ divided by the golden ratio: an odd step whose multiples lie far apart.
pub const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A bijection in which each input bit flips half the output bits: the finaliser of SplitMix64.
#[inline(always)]
pub const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The `index`th of the unrelated words that `key` stands for.
#[inline(always)]
pub const fn branch(key: u64, index: u64) -> u64 {
    mix(key.wrapping_add(index.wrapping_add(1).wrapping_mul(GOLDEN)))
}

/// The state of a PCG32 generator. All share one increment, since neighbouring increments
/// correlate, and start at hashed points of its cycle of 2⁶⁴.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stream(u64);

impl Stream {
    /// The stream number of PCG's reference implementation.
    const PCG_STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;

    /// The `index`th stream that `key` stands for.
    #[inline(always)]
    pub const fn new(key: u64, index: u64) -> Self {
        Self(branch(key, index))
    }

    /// The stream that carries on from `state`.
    #[inline(always)]
    pub const fn from_state(state: u64) -> Self {
        Self(state)
    }

    /// All that it has to carry on from.
    #[inline(always)]
    pub const fn state(self) -> u64 {
        self.0
    }

    /// A seed for another generator.
    pub fn seed(&mut self) -> u64 {
        u64::from(self.bits()) << 32 | u64::from(self.bits())
    }

    /// 32 random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u32 {
        let mut pcg = Pcg32::from_state(self.0, Self::PCG_STREAM);
        let bits = pcg.next_u32();
        self.0 = pcg.state();
        bits
    }

    /// As [`bits`](Self::bits), with the state before and after as its low and high halves.
    ///
    /// A vector holds twice as many of those, and needs no wide product, which AVX2 lacks.
    #[inline(always)]
    pub fn bits_by_halves([low, high]: [u32; 2]) -> (u32, [u32; 2]) {
        const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
        let (by_low, by_high) = (MULTIPLIER as u32, (MULTIPLIER >> 32) as u32);
        let increment = Self::PCG_STREAM << 1 | 1;
        let next_low = low.wrapping_mul(by_low).wrapping_add(increment as u32);
        let carries = next_low < increment as u32;
        let next_high = (((u64::from(low) * u64::from(by_low)) >> 32) as u32)
            .wrapping_add(low.wrapping_mul(by_high))
            .wrapping_add(high.wrapping_mul(by_low))
            .wrapping_add((increment >> 32) as u32 + u32::from(carries));
        ((high >> 13 ^ (high << 5 | low >> 27)).rotate_right(high >> 27), [next_low, next_high])
    }

    /// A number below `bound`, each exactly as likely, by Lemire's multiply-and-reject method.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.bits()) * u64::from(bound);
            if product as u32 >= bound || is_outside_surplus(product as u32, bound) {
                return (product >> 32) as u32;
            }
        }
    }

    /// One of `count` moves. A forced move leaves the stream as it was.
    #[inline(always)]
    pub fn pick(&mut self, count: u32) -> u32 {
        let before = self.0;
        let index = self.below(count);
        // Forced moves come at random, so undoing the draw is cheaper than branching around it.
        self.0 = select_unpredictable(count == 1, before, self.0);
        index
    }

    /// The first try of [`below`](Self::below), and whether that might reject it, which is very rare.
    #[inline(always)]
    pub fn first_try(bits: u32, bound: u32) -> (u32, bool) {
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
    fn halves_step_as_the_whole_does() {
        let halves = |it: Stream| [it.state() as u32, (it.state() >> 32) as u32];
        let mut stream = Stream::new(1, 2);
        for _ in 0..1000 {
            assert_eq!(Stream::bits_by_halves(halves(stream)), (stream.bits(), halves(stream)));
        }
    }

    #[test]
    fn a_bound_near_the_word_size_has_no_bias() {
        // Without rejection, multiples of three would come up half the time.
        let mut stream = Stream::new(1, 0);
        let multiples = (0..30_000).filter(|_| stream.below(3 << 30).is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&multiples), "{multiples}");
    }
}
