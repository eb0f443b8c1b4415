//! Piles that fit in one word, a bit to a match.

use super::Encoding;
use crate::Cpu;

/// Each pile is a run of ones from its bottom up, and a zero parts it from the next.
pub(super) struct Packed {
    /// The bits of each pile when it is full.
    full: Vec<u64>,
    /// The second match of each pile.
    seconds: u64,
    /// For each power of two, the matches whose height in their pile is a multiple of it.
    multiples: [u64; 7],
}

impl Packed {
    pub(super) fn fits(sizes: &[u32]) -> bool {
        sizes.iter().map(|size| size + 1).sum::<u32>() <= u64::BITS + 1
    }
}

impl Encoding for Packed {
    type Piles = u64;
    type Match = u64;

    fn new(sizes: &[u32]) -> (Self, u64) {
        let mut packed = Self { full: Vec::new(), seconds: 0, multiples: [0; 7] };
        let mut bottom = 0;
        for &size in sizes {
            packed.full.push(u64::MAX >> (u64::BITS - size) << bottom);
            for height in 1..=size {
                let bit = 1 << (bottom + height - 1);
                packed.seconds |= if height == 2 { bit } else { 0 };
                for multiples in &mut packed.multiples[..=height.trailing_zeros() as usize] {
                    *multiples |= bit;
                }
            }
            bottom += size + 1;
        }
        let start = packed.full.iter().sum();
        (packed, start)
    }

    fn sizes(&self, piles: u64) -> Vec<u32> {
        self.full.iter().map(|pile| (piles & pile).count_ones()).collect()
    }

    #[inline(always)]
    fn total(piles: u64) -> u32 {
        piles.count_ones()
    }

    #[inline(always)]
    fn is_one_pile(piles: u64) -> bool {
        Self::take(piles, piles & piles.wrapping_neg()) == 0
    }

    #[inline(always)]
    fn big_piles(&self, piles: u64) -> u32 {
        (piles & self.seconds).count_ones()
    }

    /// A pile of `n` holds `n >> k` multiples of 2ᵏ, which is odd just when bit `k` of `n` is set.
    #[inline(always)]
    fn is_balanced(&self, piles: u64) -> bool {
        let mut counts = 0;
        for multiples in self.multiples {
            counts |= (piles & multiples).count_ones();
        }
        counts.is_multiple_of(2)
    }

    #[inline(always)]
    fn nth(piles: u64, index: u32, cpu: Cpu) -> u64 {
        cpu.nth_one(piles, index)
    }

    #[inline(always)]
    fn pile_of(&self, one: u64) -> u32 {
        self.full.iter().filter(|&&pile| pile < one).count() as u32
    }

    /// The carry clears the run from `lowest` up, and stops in the gap above it.
    #[inline(always)]
    fn take(piles: u64, lowest: u64) -> u64 {
        piles & piles.wrapping_add(lowest)
    }
}
