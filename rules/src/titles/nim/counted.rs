//! Piles of any size, a byte to a pile.

use super::{Encoding, MAX_PILES};
use crate::Cpu;

pub(super) struct Counted {
    piles: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sizes {
    /// The first pile is the low byte of the first word.
    words: [u64; MAX_PILES / 8],
    total: u16,
}

impl Sizes {
    #[inline(always)]
    fn bytes(self) -> u128 {
        u128::from(self.words[1]) << 64 | u128::from(self.words[0])
    }

    #[inline(always)]
    fn from_bytes(bytes: u128, total: u16) -> Self {
        Self { words: [bytes as u64, (bytes >> 64) as u64], total }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Take {
    pile: u8,
    matches: u8,
}

impl Encoding for Counted {
    type Piles = Sizes;
    type Match = Take;

    fn new(sizes: &[u32]) -> (Self, Sizes) {
        let bytes = sizes.iter().rfold(0, |later, &size| later << 8 | u128::from(size));
        (Self { piles: sizes.len() }, Sizes::from_bytes(bytes, sizes.iter().sum::<u32>() as u16))
    }

    fn sizes(&self, sizes: Sizes) -> Vec<u32> {
        sizes.bytes().to_le_bytes()[..self.piles].iter().map(|&size| size.into()).collect()
    }

    #[inline(always)]
    fn total(sizes: Sizes) -> u32 {
        sizes.total.into()
    }

    #[inline(always)]
    fn is_one_pile(sizes: Sizes) -> bool {
        let first_pile = sizes.bytes().trailing_zeros() / 8 % MAX_PILES as u32;
        sizes.bytes() >> (8 * first_pile) <= u8::MAX.into()
    }

    #[inline(always)]
    fn big_piles(&self, sizes: Sizes) -> u32 {
        const LOW_SEVEN: u64 = u64::from_le_bytes([0x7f; 8]);
        // Half of a size carries into its byte's top bit unless that half is zero.
        let big = |word: u64| (((word >> 1 & LOW_SEVEN) + LOW_SEVEN) & !LOW_SEVEN).count_ones();
        big(sizes.words[0]) + big(sizes.words[1])
    }

    #[inline(always)]
    fn is_balanced(&self, sizes: Sizes) -> bool {
        let mut sum = sizes.words[0] ^ sizes.words[1];
        for half in [32, 16, 8] {
            sum ^= sum >> half;
        }
        sum as u8 == 0
    }

    #[inline(always)]
    fn nth(sizes: Sizes, index: u32, _: Cpu) -> Take {
        let (mut pile, mut later) = (0, sizes.bytes());
        let mut so_far = u32::from(later as u8);
        while so_far <= index {
            (pile, later) = (pile + 1, later >> 8);
            so_far += u32::from(later as u8);
        }
        Take { pile, matches: (so_far - index) as u8 }
    }

    #[inline(always)]
    fn pile_of(&self, take: Take) -> u32 {
        take.pile.into()
    }

    #[inline(always)]
    fn take(sizes: Sizes, take: Take) -> Sizes {
        let taken = u128::from(take.matches) << (8 * take.pile);
        Sizes::from_bytes(sizes.bytes() - taken, sizes.total - u16::from(take.matches))
    }
}
