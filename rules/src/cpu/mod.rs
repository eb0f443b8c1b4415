//! Instructions chosen at run time, so that one plain build is both fast and portable.

mod choice;
#[cfg(target_arch = "x86_64")]
mod x86;

/// Which instructions may be used on this processor.
///
/// All kinds give the same answers. Inside [`Cpu::run`] the choice costs next to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    // These three are true only if the processor was found to have what they stand for.
    /// Every feature that `x86::run_avx2` enables.
    avx2: bool,
    /// Every feature that `x86::run_avx512` enables.
    avx512: bool,
    /// BMI2, with a PDEP that is quick however many bits it moves.
    pdep: bool,
    /// Whether many games may be played at once.
    lanes: bool,
}

impl Cpu {
    /// Only the instructions that the build's target promises.
    pub const PORTABLE: Self = Self { avx2: false, avx512: false, pdep: false, lanes: true };

    /// The best that this processor offers, unless the variable `LUDOMETER_CPU` asks for less.
    pub fn detect() -> Self {
        Self::chosen().unwrap_or_else(|_| Self::best())
    }

    fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            let [avx2, avx512, pdep] = x86::detect();
            Self { avx2, avx512, pdep, lanes: true }
        }
        #[cfg(not(target_arch = "x86_64"))]
        Self::PORTABLE
    }

    /// Whether [`run`](Self::run) has AVX2.
    #[doc(hidden)]
    pub fn has_avx2(self) -> bool {
        self.avx2
    }

    /// Whether [`run_wide`](Self::run_wide) has AVX-512.
    #[doc(hidden)]
    pub fn has_avx512(self) -> bool {
        self.avx512
    }

    /// Whether many games may be played at once, where that is faster.
    #[doc(hidden)]
    pub fn allows_lanes(self) -> bool {
        self.lanes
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
        if self.avx2 {
            // SAFETY: `avx2` means that the processor has every feature that this enables.
            return unsafe {
                x86::run_avx2(
                    #[inline(always)]
                    move || work(Self { avx2: true, ..self }),
                )
            };
        }
        work(Self { lanes: self.lanes, ..Self::PORTABLE })
    }

    /// As [`run`](Self::run), with one more copy for AVX-512, which only loops over arrays repay.
    #[doc(hidden)]
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run_wide<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx512 {
            // SAFETY: `avx512` means that the processor has every feature that this enables.
            return unsafe {
                x86::run_avx512(
                    #[inline(always)]
                    move || work(Self { avx2: true, avx512: true, ..self }),
                )
            };
        }
        // Set inside each copy, so that it is a constant there.
        self.run(
            #[inline(always)]
            move |cpu| work(Self { avx512: false, ..cpu }),
        )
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
        if self.pdep {
            // SAFETY: `pdep` means that the processor has BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << index, set) };
        }
        std::hint::cold_path();
        crate::bits::nth_one_by_bytes(set, index)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bits::ones;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn every_kind_picks_each_one_in_order(some: u64, others: u64) {
            for set in [some, some & others, some | others, u64::MAX] {
                for (index, bit) in (0..).zip(ones(set)) {
                    for cpu in Cpu::available() {
                        prop_assert_eq!(cpu.run_wide(|cpu| cpu.nth_one(set, index)), 1 << bit);
                    }
                }
            }
        }
    }
}
