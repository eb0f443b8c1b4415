//! Sets of items, numbered afresh so that they fit a word.

use ludometer_rules::Removal;

use crate::solver::budget::{Budget, Excess};

/// A set of items, once those at the start have been numbered from 0.
pub(super) type Set = u32;

/// Refuses a start at which each `sets_per_state` of the subsets of `items` would overrun the budget.
pub(super) fn foresee(
    items: u64,
    sets_per_state: u64,
    state_bytes: u64,
    budget: &Budget,
) -> Result<(), Excess> {
    match items.count_ones() {
        count @ ..=Set::BITS => budget.foresee_of_size((1 << count) / sets_per_state, state_bytes),
        _ => Err(Excess::Foreseen(u64::MAX)),
    }
}

/// Takes a set of `8 * BYTES` items to the union of their images, a byte at a time.
pub(super) struct SetMap<const BYTES: usize>([[Set; 256]; BYTES]);

impl<const BYTES: usize> SetMap<BYTES> {
    pub(super) fn new(image: impl Fn(usize) -> Set) -> Self {
        let mut tables = [[0; 256]; BYTES];
        for (byte, table) in tables.iter_mut().enumerate() {
            let images: [Set; 8] = std::array::from_fn(|bit| image(8 * byte + bit));
            for bits in 1..256_usize {
                table[bits] = table[bits & (bits - 1)] | images[bits.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    #[inline]
    pub(super) fn of(&self, set: impl Into<u64>) -> Set {
        let parts = self.0.iter().zip(set.into().to_le_bytes());
        parts.fold(0, |union, (table, bits)| union | table[usize::from(bits)])
    }
}

/// Numbers `items` from 0, in their order. There must be few enough for a [`Set`].
pub(super) fn renumbering(items: u64) -> SetMap<8> {
    SetMap::new(|place| match items >> place & 1 {
        0 => 0,
        _ => 1 << (items & ((1 << place) - 1)).count_ones(),
    })
}

/// The takes that fit within `items`, renumbered.
pub(super) fn takes_within(removal: &Removal, items: u64, renumbered: &SetMap<8>) -> Vec<Set> {
    let fitting = removal.takes.iter().filter(|&take| take & !items == 0);
    fitting.map(|&take| renumbered.of(take)).collect()
}
