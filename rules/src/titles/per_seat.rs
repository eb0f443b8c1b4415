//! A small number for each seat, all in one word.

use crate::Seat;
use crate::bits::ones;

const LOW_BITS: u64 = u64::from_le_bytes([0x01; 8]);
const HIGH_BITS: u64 = LOW_BITS << 7;

/// A byte for each seat. Unlike an array that is indexed at run time, it can stay in a register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PerSeat(u64);

impl PerSeat {
    #[inline(always)]
    pub(super) fn get(self, seat: Seat) -> u8 {
        (self.0 >> (8 * seat.index())) as u8
    }

    #[inline(always)]
    pub(super) fn set(&mut self, seat: Seat, number: u8) {
        self.0 ^= u64::from(self.get(seat) ^ number) << (8 * seat.index());
    }

    /// Whether any of the [`Seat::LIMIT`] seats has `number`.
    #[inline(always)]
    pub(super) fn contains(self, number: u8) -> bool {
        self.matching(number) != 0
    }

    /// The seats whose number in `other` is not the same.
    #[inline(always)]
    pub(super) fn differing(self, other: Self) -> impl Iterator<Item = Seat> {
        ones(Self(self.0 ^ other.0).matching(0) ^ HIGH_BITS).map(|bit| Seat::new(bit as usize / 8))
    }

    /// Gives `new` to every seat that has `old`.
    #[inline(always)]
    pub(super) fn replace(&mut self, old: u8, new: u8) {
        self.0 ^= (self.matching(old) >> 7) * u64::from(old ^ new);
    }

    /// The high bit of each byte that equals `number`.
    #[inline(always)]
    fn matching(self, number: u8) -> u64 {
        let differing = self.0 ^ (LOW_BITS * u64::from(number));
        !(((differing & !HIGH_BITS) + !HIGH_BITS) | differing) & HIGH_BITS
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn it_acts_as_an_array(
            numbers in prop::array::uniform8(prop::sample::select(&[0, 1, 2, 127, 128, 129, 255u8])),
            old in prop::sample::select(&[0, 1, 128, 255u8]),
            new: u8,
        ) {
            let mut packed = PerSeat(u64::MAX);
            Seat::all(8).for_each(|seat| packed.set(seat, numbers[seat.index()]));
            prop_assert_eq!(packed.contains(old), numbers.contains(&old));
            packed.replace(old, new);
            for (seat, number) in Seat::all(8).zip(numbers) {
                prop_assert_eq!(packed.get(seat), if number == old { new } else { number });
            }
        }
    }
}
