//! Instructions chosen at run time, so that one plain build is both fast and portable.

/// Which instructions may be used on this processor.
///
/// Both kinds give the same answers. Inside [`Cpu::run`] the choice is a constant, so it costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    /// True only if [`Cpu::detect`] found every feature that `run_tuned` enables.
    tuned: bool,
}

impl Cpu {
    /// Only the instructions that the build's target promises.
    pub const PORTABLE: Self = Self { tuned: false };

    /// The best that this processor offers: POPCNT, LZCNT, BMI and AVX2 on x86-64.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        let tuned = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let tuned = false;
        Self { tuned }
    }

    /// Runs a copy of `work` that is compiled for this processor.
    ///
    /// Only code inlined into `work` gains, so mark the closure `#[inline(always)]`.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::Cpu;
    ///
    /// let pieces = Cpu::detect().run(
    ///     #[inline(always)]
    ///     |_| 0xfff_u64.count_ones(),
    /// );
    /// assert_eq!(pieces, 12);
    /// ```
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `tuned` means that `detect` found every feature that `run_tuned` enables.
            return unsafe { run_tuned(work) };
        }
        work(Self::PORTABLE)
    }

    /// The set that holds only the one at `index`, from the low end, among the ones of `set`.
    ///
    /// `index` must be below the number of ones.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::Cpu;
    ///
    /// let empty_squares = 0b1011_0010;
    /// assert_eq!(Cpu::detect().nth_one(empty_squares, 2), 0b0010_0000);
    /// ```
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn nth_one(self, set: u64, index: u32) -> u64 {
        debug_assert!(index < set.count_ones());
        #[cfg(target_arch = "x86_64")]
        if self.tuned {
            // SAFETY: `tuned` means that `detect` found BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << index, set) };
        }
        let rest = (0..index).fold(set, |rest, _| rest & (rest - 1));
        rest & rest.wrapping_neg()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
fn run_tuned<R>(work: impl FnOnce(Cpu) -> R) -> R {
    work(Cpu { tuned: true })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bits::ones;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn both_kinds_pick_each_one_in_order(set: u64) {
            for (index, bit) in (0..).zip(ones(set)) {
                prop_assert_eq!(Cpu::PORTABLE.nth_one(set, index), 1 << bit);
                prop_assert_eq!(Cpu::detect().run(|cpu| cpu.nth_one(set, index)), 1 << bit);
            }
        }
    }
}
