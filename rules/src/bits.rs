//! Finding the ones of a word.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// The places of the ones in `set`, from the low end.
#[inline(always)]
pub fn ones(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        place
    })
}

/// For each byte, the places of its ones.
static PLACES_IN_BYTE: [[u8; 8]; 256] = {
    let (mut places, mut byte) = ([[0; 8]; 256], 0);
    while byte < places.len() {
        let (mut rest, mut index) = (byte, 0);
        while rest != 0 {
            places[byte][index] = rest.trailing_zeros() as u8;
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        byte += 1;
    }
    places
};

/// As [`Cpu::nth_one`](crate::Cpu::nth_one), with plain arithmetic and no branch.
#[inline(always)]
pub(crate) fn nth_one_by_bytes(set: u64, index: u32) -> u64 {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let in_pairs = set - (set >> 1 & (0x55 * EACH_BYTE));
    let in_fours = (in_pairs & (0x33 * EACH_BYTE)) + (in_pairs >> 2 & (0x33 * EACH_BYTE));
    let in_bytes = (in_fours + (in_fours >> 4)) & (0x0f * EACH_BYTE);
    let so_far = in_bytes.wrapping_mul(EACH_BYTE);
    // A byte's top bit is set once the ones so far are more than `index`.
    let beyond = (so_far + u64::from(0x7f - index) * EACH_BYTE) & (0x80 * EACH_BYTE);
    let shift = beyond.trailing_zeros() & 0x38;
    let within = index - u32::from((so_far << 8 >> shift) as u8);
    let place = PLACES_IN_BYTE[usize::from((set >> shift) as u8)][within as usize % 8];
    1 << (shift + u32::from(place))
}

/// An unsigned integer that a set is held in.
#[rustfmt::skip]
pub(crate) trait Word:
    Copy + Eq + From<bool> + Into<u64> + Not<Output = Self>
    + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
    + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    const ZERO: Self;

    fn count_ones(self) -> u32;

    /// [`Cpu::nth_one`](crate::Cpu::nth_one) for a kernel, since vectors have no PDEP. With an index
    /// beyond the ones, it gives some value.
    fn nth_one_by_halves(self, index: u32) -> Self;
}

macro_rules! word {
    ($word:ty, $halves:expr) => {
        impl Word for $word {
            const ZERO: Self = 0;

            #[inline(always)]
            fn count_ones(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn nth_one_by_halves(self, index: u32) -> Self {
                let mut rest = self;
                let wanted = Self::from(self.count_ones()).wrapping_sub(index.into());
                for half in $halves {
                    let upper = rest >> half;
                    let is_enough = Self::from(upper.count_ones()) >= wanted;
                    rest = std::hint::select_unpredictable(is_enough, upper, rest);
                }
                Self::wrapping_shl(1, rest.leading_zeros() - self.leading_zeros())
            }
        }
    };
}

word!(u32, [16, 8, 4, 2, 1]);
word!(u64, [32, 16, 8, 4, 2, 1]);
