//! How often each of some numbers occurs, in bounded memory.

use std::collections::BTreeMap;

/// The most values that are told apart.
const MAX_BINS: usize = 16_384;

/// The count of each value. Where there are too many, all lose as few of their last bits as leaves
/// [`MAX_BINS`], which depends on the values alone and not on their order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Distribution {
    dropped_bits: u32,
    /// The least value of each bin, and the count of all its values.
    bins: BTreeMap<i64, (f64, u64)>,
}

impl Distribution {
    pub(super) fn add(&mut self, value: f64, copies: u64) {
        // Floats of one sign are in the order of their bits.
        let rank = value.abs().to_bits() as i64 * if value < 0.0 { -1 } else { 1 };
        let (least, count) = self.bins.entry(rank >> self.dropped_bits).or_insert((value, 0));
        (*least, *count) = (least.min(value), *count + copies);
        if self.bins.len() > MAX_BINS {
            self.drop_bits(self.dropped_bits + 1);
        }
    }

    pub(super) fn join(&mut self, other: &Self) {
        if other.dropped_bits > self.dropped_bits {
            self.drop_bits(other.dropped_bits);
        }
        other.counts().for_each(|(value, copies)| self.add(value, copies));
    }

    fn drop_bits(&mut self, dropped_bits: u32) {
        let mut coarser = Self { dropped_bits, bins: BTreeMap::new() };
        coarser.join(self);
        *self = coarser;
    }

    /// Each value and its count, from the least.
    pub(super) fn counts(&self) -> impl Iterator<Item = (f64, u64)> {
        self.bins.values().copied()
    }

    /// By nearest rank; `None` without a value.
    pub(super) fn median(&self) -> Option<f64> {
        let (all, mut seen) = (self.counts().map(|(_, count)| count).sum::<u64>(), 0);
        self.counts().find_map(|(value, count)| {
            seen += count;
            (2 * seen >= all).then_some(value)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl Iterator<Item = f64>) -> Distribution {
        let mut distribution = Distribution::default();
        values.for_each(|value| distribution.add(value, 1));
        distribution
    }

    #[test]
    fn few_values_are_kept_as_they_are() {
        let found = of([0.1, -2.0, 1e300, 0.1, -0.5, 0.0].into_iter());
        assert!(found.counts().eq([(-2.0, 1), (-0.5, 1), (0.0, 1), (0.1, 2), (1e300, 1)]));
        assert_eq!(found.median(), Some(0.0));
    }

    #[test]
    fn many_values_share_bins_whatever_their_order() {
        let value = |index: u32| f64::from(index) / 7.0 - 1000.0;
        let all = of((0..40_001).map(value));
        let mut joined = of((0..500).map(value));
        joined.join(&of((500..40_001).rev().map(value)));
        assert_eq!(joined, all);
        assert!((MAX_BINS / 2..=MAX_BINS).contains(&all.counts().count()));
        assert!((0.0..0.5).contains(&(value(20_000) - all.median().unwrap())));
    }
}
