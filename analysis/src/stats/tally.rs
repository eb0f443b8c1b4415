//! Adding up tallies, in whole numbers, so that the order of the games leaves no mark.

use std::collections::BTreeMap;

use ludometer_rules::Seat;
use ludometer_sim::Tallies;

use super::moments::Moments;
use super::{Confidence, Estimate};

/// The sums of some amounts, of their squares and of their cubes. An amount of 0 need not be added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PowerSums([i128; 3]);

impl PowerSums {
    fn add(&mut self, amount: i64) {
        let square = i128::from(amount) * i128::from(amount);
        self.join(Self([amount.into(), square, square.wrapping_mul(amount.into())]));
    }

    /// Adds in 64 bits, which is several times as quick, unless the cubes could overflow there.
    fn add_all(&mut self, amounts: impl ExactSizeIterator<Item = i64> + Clone) {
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
    fn join(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum = sum.wrapping_add(more));
    }

    /// Those of so many `games`, with each amount divided by `scale`.
    fn moments(self, games: u64, scale: usize) -> Moments {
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
        }
    }
}

/// What the games of one matchup counted under one name.
#[derive(Clone, Debug, Default, PartialEq)]
struct NameSums {
    total: PowerSums,
    by_seat: [PowerSums; Seat::LIMIT],
    /// These three are of the games that were won. The last is the winner's lead over each loser.
    winner: PowerSums,
    losers: PowerSums,
    lead: PowerSums,
    has_negatives: bool,
}

/// What some games of one matchup counted.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TallySums {
    pub(crate) games: u64,
    won_games: u64,
    names: BTreeMap<String, NameSums>,
}

/// The means a game of one tally.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct TallyFigures {
    /// Over all the seats together.
    pub mean: Option<Estimate>,
    /// For each seat.
    pub by_seat: Vec<Option<Estimate>>,
    /// For the winner, in the games that were won.
    pub winner: Option<Estimate>,
    /// For each of the other seats, in those games.
    pub losers: Option<Estimate>,
    /// The one less the other, game for game.
    pub winner_less_losers: Option<Estimate>,
}

impl TallySums {
    /// Counts games by their winners, which are from 1, or 0 for none. Their tallies follow.
    pub(crate) fn count_games(&mut self, winners: impl Iterator<Item = u8>) {
        for winner in winners {
            (self.games, self.won_games) = (self.games + 1, self.won_games + u64::from(winner > 0));
        }
    }

    /// Makes `name` known, though no game may count it.
    pub(crate) fn declare(&mut self, name: &str) {
        self.names.entry(name.to_owned()).or_default();
    }

    /// Adds what some of those games counted under `name`. `amounts` has one for each of the
    /// `seats` of each game, and `winners` each game's winner.
    pub(crate) fn add(&mut self, name: &str, amounts: &[i32], seats: usize, winners: &[u8]) {
        let sums = self.names.entry(name.to_owned()).or_default();
        sums.has_negatives |= amounts.iter().fold(0, |signs, amount| signs | amount) < 0;
        let games = amounts.chunks_exact(seats);
        for (seat, sums) in sums.by_seat[..seats].iter_mut().enumerate() {
            sums.add_all(games.clone().map(|amounts| amounts[seat].into()));
        }
        // Each game's total, the winner's part and the losers', which are 0 if nobody won.
        let parts = games.zip(winners).map(|(amounts, &winner)| {
            let total: i64 = amounts.iter().copied().map(i64::from).sum();
            let own = amounts.get(usize::from(winner).wrapping_sub(1)).map(|&own| i64::from(own));
            [total, own.unwrap_or(0), own.map_or(0, |own| total - own)]
        });
        let parts: Vec<[i64; 3]> = parts.collect();
        sums.total.add_all(parts.iter().map(|&[total, ..]| total));
        sums.winner.add_all(parts.iter().map(|&[_, own, _]| own));
        sums.losers.add_all(parts.iter().map(|&[.., others]| others));
        sums.lead.add_all(parts.iter().map(|&[_, own, others]| (seats as i64 - 1) * own - others));
    }

    /// Adds the `tallies` of the games from number `first` on, which have these `winners`.
    pub(crate) fn add_rows(&mut self, tallies: &Tallies, first: u64, seats: usize, winners: &[u8]) {
        for (index, name) in (0..).zip(tallies.names()) {
            let mut amounts = vec![0; winners.len() * seats];
            for row in tallies.rows().iter().filter(|row| row.name == index) {
                amounts[(row.game - first) as usize * seats + row.seat.index()] = row.amount;
            }
            self.add(name, &amounts, seats, winners);
        }
    }

    pub(crate) fn join(&mut self, other: &Self) {
        (self.games, self.won_games) = (self.games + other.games, self.won_games + other.won_games);
        for (name, more) in &other.names {
            let sums = self.names.entry(name.clone()).or_default();
            sums.has_negatives |= more.has_negatives;
            let own =
                [&mut sums.total, &mut sums.winner, &mut sums.losers, &mut sums.lead].into_iter();
            let others =
                [more.total, more.winner, more.losers, more.lead].into_iter().chain(more.by_seat);
            own.chain(&mut sums.by_seat).zip(others).for_each(|(own, more)| own.join(more));
        }
    }

    /// Each name's totals a game; `None` without a game.
    pub(crate) fn totals(&self) -> Option<TallyTotals> {
        let names =
            self.names.iter().map(|(name, sums)| (name.clone(), sums.total.moments(self.games, 1)));
        (self.games > 0).then(|| TallyTotals { games: self.games, names: names.collect() })
    }

    /// Each name's figures, in a game of so many `seats`.
    pub(crate) fn figures(
        &self,
        seats: usize,
        confidence: Confidence,
    ) -> BTreeMap<String, TallyFigures> {
        let figures = self.names.iter().map(|(name, sums)| {
            let mean =
                |sums: PowerSums, games, scale| sums.moments(games, scale).mean_amount(confidence);
            let of_losers = |sums| (seats > 1).then(|| mean(sums, self.won_games, seats - 1))?;
            let least = if sums.has_negatives { f64::MIN } else { 0.0 };
            let counted =
                |it: Option<Estimate>| it.map(|it| Estimate { low: it.low.max(least), ..it });
            let figures = TallyFigures {
                mean: counted(mean(sums.total, self.games, 1)),
                by_seat: sums.by_seat[..seats]
                    .iter()
                    .map(|&it| counted(mean(it, self.games, 1)))
                    .collect(),
                winner: counted(mean(sums.winner, self.won_games, 1)),
                losers: counted(of_losers(sums.losers)),
                winner_less_losers: of_losers(sums.lead),
            };
            (name.clone(), figures)
        });
        figures.collect()
    }
}

/// What some games counted over all their seats, as far as the metrics need it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TallyTotals {
    pub(crate) games: u64,
    pub(crate) names: BTreeMap<String, Moments>,
}

impl TallyTotals {
    /// A name that no game used counts 0 in each.
    pub(crate) fn moments(&self, name: &str) -> Moments {
        self.names
            .get(name)
            .copied()
            .unwrap_or(Moments { count: self.games as f64, ..Moments::default() })
    }

    /// The totals of so many `games`, were they to turn out as these did.
    pub(super) fn resized(&self, games: u64) -> Self {
        let growth = games as f64 / self.games as f64;
        let grown = |it: &Moments| Moments {
            count: games as f64,
            squares: it.squares * growth,
            cubes: it.cubes * growth,
            ..*it
        };
        Self {
            games,
            names: self.names.iter().map(|(name, it)| (name.clone(), grown(it))).collect(),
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
