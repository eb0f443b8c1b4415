//! The moments of any finite numbers, summed without rounding, so that their order leaves no mark.

use num_bigint::BigInt;

use super::Moments;

/// The sums of some numbers, of their squares and of their cubes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct RealSums {
    count: u64,
    /// Each number is a whole multiple of 2 to minus this power, which is the unit of the sums.
    fraction_bits: u32,
    sums: [BigInt; 3],
}

impl RealSums {
    /// Adds so many `copies` of `value`.
    pub(super) fn add(&mut self, value: f64, copies: u64) {
        let (fraction, exponent) = libm::frexp(value);
        let mantissa = libm::ldexp(fraction, f64::MANTISSA_DIGITS as i32) as i64;
        let zeros = mantissa.trailing_zeros().min(f64::MANTISSA_DIGITS);
        let exponent = exponent + zeros as i32 - f64::MANTISSA_DIGITS as i32;
        self.refine(exponent.min(0).unsigned_abs());

        let units = BigInt::from(mantissa >> zeros) << (exponent + self.fraction_bits as i32);
        let mut power = BigInt::from(copies);
        for sum in &mut self.sums {
            power *= &units;
            *sum += &power;
        }
        self.count += copies;
    }

    pub(super) fn join(&mut self, other: &Self) {
        self.refine(other.fraction_bits);
        for ((power, sum), more) in (1..).zip(&mut self.sums).zip(&other.sums) {
            *sum += more << (power * (self.fraction_bits - other.fraction_bits));
        }
        self.count += other.count;
    }

    /// Makes the unit fine enough for so many `fraction_bits`.
    fn refine(&mut self, fraction_bits: u32) {
        let more = fraction_bits.saturating_sub(self.fraction_bits);
        (1..).zip(&mut self.sums).for_each(|(power, sum)| *sum <<= power * more);
        self.fraction_bits += more;
    }

    /// The moments of the numbers, with each divided by `scale`.
    pub(super) fn moments(&self, scale: f64) -> Moments {
        let (n, [sum, squares, cubes]) = (self.count.max(1), &self.sums);
        let over = |whole: &BigInt, power: u32, divisor: f64| {
            let dropped = whole.bits().saturating_sub(120);
            let top = i128::try_from(whole >> dropped).expect("120 bits fit");
            libm::ldexp(top as f64 / divisor, dropped as i32 - (power * self.fraction_bits) as i32)
        };
        let (spread, count) = (squares * n - sum * sum, n as f64);
        let skew = (cubes * n - sum * squares * 3u8) * n + sum.pow(3) * 2u8;
        Moments {
            has_negatives: false,
            count: self.count as f64,
            mean: over(sum, 1, count * scale),
            squares: over(&spread, 2, count * scale * scale),
            cubes: over(&skew, 3, count * count * scale * scale * scale),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(values: impl IntoIterator<Item = f64>) -> RealSums {
        let mut sums = RealSums::default();
        values.into_iter().for_each(|value| sums.add(value, 1));
        sums
    }

    #[test]
    fn a_large_offset_costs_the_spread_no_digit() {
        for offset in [0.0, -7.25, 1e15] {
            let found = sums([0.0, 0.5, 0.5, 3.0].map(|it| it + offset)).moments(1.0);
            assert_eq!(
                found,
                Moments {
                    count: 4.0,
                    mean: offset + 1.0,
                    squares: 5.5,
                    cubes: 6.75,
                    has_negatives: false
                }
            );
        }
    }

    #[test]
    fn no_order_or_grouping_changes_a_sum() {
        let values = [f64::MAX, 0.1, 5e-324, f64::MIN, -1.0 / 3.0, 0.0, 1e-7];
        for cut in 0..values.len() {
            let mut joined = sums(values[cut..].iter().rev().copied());
            joined.join(&sums(values[..cut].iter().copied()));
            assert_eq!(joined, sums(values));
        }
        assert!((sums(values).moments(1.0).mean * 7.0 - (0.1 - 1.0 / 3.0 + 1e-7)).abs() < 1e-15);
    }
}
