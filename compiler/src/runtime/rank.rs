//! Sort keys as numbers.

use crate::value::Value;

/// A key as a number in the same order, for keys of small ints, short texts and tuples of those.
/// To compare keys takes branches that cannot be foreseen, and to compare these takes none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rank {
    /// The digits so far. A text or a tuple ends in a 0, which is below every other digit.
    pub(super) digits: u128,
    pub(super) bits: u32,
    /// Two bits for what each part is. Keys that agree in these have only like parts to compare.
    pub(super) shape: u64,
    pub(super) parts: u32,
}

impl Rank {
    #[inline(always)]
    pub(super) fn push(self, digit: u64, bits: u32) -> Self {
        Self { digits: self.digits << bits | u128::from(digit), bits: self.bits + bits, ..self }
    }

    #[inline(always)]
    pub(super) fn open(self, kind: u64) -> Option<Self> {
        Some(Self { shape: self.shape | kind.checked_shl(2 * self.parts)?, ..self }.push(1, 10))
    }

    #[inline(always)]
    pub(super) fn add_int(self, key: Value) -> Option<Self> {
        let number = key.as_int().filter(|number| (-511..512).contains(number))?;
        Some(Self { parts: self.parts + 1, ..self }.push((number + 512) as u64, 10))
    }

    /// `bytes` has those of a text from its lowest.
    #[inline(always)]
    pub(super) fn add_text(self, bytes: u64, len: usize) -> Option<Self> {
        const ONES: u64 = u64::MAX / 255;
        // A text with a zero in it would look shorter.
        let first_zero = (bytes.wrapping_sub(ONES) & !bytes & ONES << 7).trailing_zeros() / 8;
        let bits = 8 * Some(first_zero).filter(|&at| at as usize == len)?;
        Some(self.open(1)?.push(bytes.swap_bytes().unbounded_shr(64 - bits), bits))
    }
}
