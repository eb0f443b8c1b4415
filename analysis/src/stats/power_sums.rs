//! The moments of whole amounts, summed without rounding.

use super::moments::Moments;

/// The sums of some amounts, of their squares and of their cubes. An amount of 0 need not be added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PowerSums([i128; 3]);

impl PowerSums {
    fn add(&mut self, amount: i64) {
        let square = i128::from(amount) * i128::from(amount);
        self.join(Self([amount.into(), square, square.wrapping_mul(amount.into())]));
    }

    /// Adds in 64 bits, which is several times as quick, unless the cubes could overflow there.
    pub(super) fn add_all(&mut self, amounts: impl ExactSizeIterator<Item = i64> + Clone) {
        let (mut sums, mut bound) = ([0i64; 3], 0);
        for amount in amounts.clone() {
            let square = amount.wrapping_mul(amount);
            let powers = [amount, square, square.wrapping_mul(amount)];
            sums = std::array::from_fn(|power| sums[power].wrapping_add(powers[power]));
            bound |= amount.unsigned_abs();
        }
        match bound.saturating_pow(3).saturating_mul(amounts.len() as u64) <= i64::MAX as u64 {
            true => self.join(Self(sums.map(i128::from))),
            false => amounts.for_each(|amount| self.add(amount)),
        }
    }

    #[inline]
    pub(super) fn join(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum = sum.wrapping_add(more));
    }

    /// Those of so many `games`, with each amount divided by `scale`.
    pub(super) fn moments(self, games: u64, scale: usize) -> Moments {
        let (n, [sum, squares, cubes], scale) = (i128::from(games.max(1)), self.0, scale as f64);
        // They are first taken about the whole part of the mean, where nothing is rounded.
        let (whole, rest) = (sum.div_euclid(n), sum.rem_euclid(n));
        let squares = squares.wrapping_sub(whole.wrapping_mul(sum + rest));
        let shift = (3 * squares).wrapping_add(whole.wrapping_mul(sum + 2 * rest));
        let cubes = cubes.wrapping_sub(whole.wrapping_mul(shift)) as f64;
        let (count, part, squares) = (games as f64, rest as f64 / n as f64, squares as f64);
        Moments {
            count,
            mean: sum as f64 / n as f64 / scale,
            squares: (squares - count * part * part).max(0.0) / (scale * scale),
            cubes: (cubes - part * (3.0 * squares - 2.0 * count * part * part))
                / (scale * scale * scale),
            has_negatives: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_sums_give_the_moments_of_the_amounts() {
        for offset in [0, -7, 1_000_000, 1_100_000, 1_000_000_000] {
            let (amounts, mut sums) = ([0u32, 0, 1, 2, 2, 9, 40], PowerSums::default());
            sums.add_all(amounts.iter().map(|&amount| i64::from(amount) + offset));
            let found = sums.moments(amounts.len() as u64, 1);
            let expected = amounts.iter().fold(Moments::default(), |sum, &it| sum.with(it, 1));
            assert!((found.mean - offset as f64 - expected.mean).abs() < 1e-6);
            assert!(
                (found.squares - expected.squares).abs() < 1e-9
                    && (found.cubes - expected.cubes).abs() < 1e-8,
                "{found:?}"
            );
        }
    }
}
