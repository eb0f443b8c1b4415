//! Adding up tallies, in whole numbers, so that the order of the games leaves no mark.

use std::collections::BTreeMap;

use ludometer_rules::Seat;
use ludometer_sim::Tallies;

use super::moments::Moments;
use super::power_sums::PowerSums;
use super::{Confidence, Estimate};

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

    /// A `mean` of `name` as it is reported: its interval stops at 0 unless some amount was negative.
    ///
    /// Verdicts go by the whole interval, since a game that was not played may count less than 0.
    pub(crate) fn reported(&self, name: &str, mean: Estimate) -> Estimate {
        let has_negatives = self.names.get(name).is_some_and(|sums| sums.has_negatives);
        if has_negatives { mean } else { Estimate { low: mean.low.max(0.0), ..mean } }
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
            let reported = |mean: Option<Estimate>| mean.map(|it| self.reported(name, it));
            let figures = TallyFigures {
                mean: reported(mean(sums.total, self.games, 1)),
                by_seat: sums.by_seat[..seats]
                    .iter()
                    .map(|&it| reported(mean(it, self.games, 1)))
                    .collect(),
                winner: reported(mean(sums.winner, self.won_games, 1)),
                losers: reported(of_losers(sums.losers)),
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
    fn a_mean_reaches_below_0_only_if_some_amount_did() {
        let mut sums = TallySums::default();
        sums.count_games([1, 2].into_iter());
        sums.add("gains", &[1, 0, 0, 0], 2, &[1, 2]);
        sums.add("balance", &[2, -1, 0, 0], 2, &[1, 2]);
        let low = |name| sums.reported(name, Estimate::around(0.5, 2.0)).low;
        assert_eq!(["gains", "balance", "unseen"].map(low), [0.0, -1.5, 0.0]);
    }
}
