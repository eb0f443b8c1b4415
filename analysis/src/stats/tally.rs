//! Adding up tallies, in whole numbers, so that the order of the games leaves no mark.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use ludometer_rules::{Ending, Seat, Seats};
use ludometer_sim::{Places, SCORE_TALLY, Tallies, add_places};
use rustc_hash::FxHashMap;

use super::moments::Moments;
use super::power_sums::PowerSums;
use super::{Confidence, Estimate, Finish, Holding, ItemScores, ItemSums, Outcomes, PointSums};

/// What the games of one matchup counted under one name.
#[derive(Clone, Debug, Default, PartialEq)]
struct NameSums {
    total: PowerSums,
    by_seat: [PowerSums; Seat::LIMIT],
    /// Of the games that were won, by the number of seats that won them.
    won: BTreeMap<usize, WonSums>,
    has_negatives: bool,
}

/// What was counted in games that so many seats won and so many lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WonSums {
    winners: PowerSums,
    losers: PowerSums,
    /// The sum of each winner's lead over each loser.
    lead: PowerSums,
}

impl NameSums {
    /// Those of the totals of so many `games`.
    fn moments(&self, games: u64) -> Moments {
        Moments { has_negatives: self.has_negatives, ..self.total.moments(games, 1) }
    }

    fn join(&mut self, other: &Self) {
        self.has_negatives |= other.has_negatives;
        self.total.join(other.total);
        izip!(&mut self.by_seat, other.by_seat).for_each(|(own, more)| own.join(more));
        for (&size, more) in &other.won {
            let own = self.won.entry(size).or_default();
            own.winners.join(more.winners);
            own.losers.join(more.losers);
            own.lead.join(more.lead);
        }
    }
}

/// What some games of one matchup counted.
#[derive(Clone, Debug, Default)]
pub(crate) struct TallySums {
    pub(crate) games: u64,
    /// The games that no seat won, that one did, and so on.
    games_by_winners: [u64; Seat::LIMIT + 1],
    names: BTreeMap<String, NameSums>,
    /// The sums by place, of all the stored games.
    pub(crate) places: Places,
    pub(crate) items: ItemSums,
    lacks_score: bool,
}

/// The means per game of one tally.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct TallyFigures {
    /// Over all the seats together.
    pub(crate) mean: Option<Estimate>,
    /// For each seat.
    pub(crate) by_seat: Vec<Option<Estimate>>,
    /// For each winning seat, in the games that were won.
    pub(crate) winner: Option<Estimate>,
    /// For each of the other seats, in those games.
    pub(crate) losers: Option<Estimate>,
    /// The one less the other, game for game.
    pub(crate) winner_less_losers: Option<Estimate>,
}

impl TallySums {
    /// Counts `games` by how they ended. Their tallies follow.
    pub(crate) fn count_games(&mut self, games: Outcomes<'_>) {
        let mut counts = [0; Ending::COUNT];
        games.finishes.iter().for_each(|finish| counts[finish.ending().index()] += 1);
        let endings = counts.into_iter().enumerate().filter(|&(_, copies)| copies > 0);
        let endings = endings.map(|(index, copies)| (Ending::from_index(index), copies));
        let endings = endings.collect_vec();
        for &(ending, copies) in &endings {
            self.games += copies;
            self.games_by_winners[Finish::from(ending).victors().len()] += copies;
        }
        self.items.count_games(games, &endings);
    }

    /// Makes `name` known, though no game may count it.
    pub(crate) fn declare(&mut self, name: &str) {
        self.names.entry(name.to_owned()).or_default();
    }

    /// Adds what some of those games counted under `name`. `amounts` has one for each of the
    /// `seats` of each game, and `winners` the seats that won each game.
    pub(crate) fn add(&mut self, name: &str, amounts: &[i32], seats: usize, winners: &[Seats]) {
        let sums = self.names.entry(name.to_owned()).or_default();
        sums.has_negatives |= amounts.iter().fold(0, |signs, amount| signs | amount) < 0;
        let games = amounts.chunks_exact(seats);
        for (seat, sums) in sums.by_seat[..seats].iter_mut().enumerate() {
            sums.add_all(games.clone().map(|amounts| amounts[seat].into()));
        }
        // Each game's total, the winners' part of it, and their number.
        let parts = games.zip(winners).map(|(amounts, winners)| {
            let (mut total, mut own, mut size, mut bits) = (0, 0, 0, i64::from(winners.bits()));
            for amount in amounts.iter().copied().map(i64::from) {
                (total, own, size) =
                    (total + amount, own + (amount & -(bits & 1)), size + (bits & 1));
                bits >>= 1;
            }
            [total, own, size]
        });
        let parts: Vec<[i64; 3]> = parts.collect();
        sums.total.add_all(parts.iter().map(|&[total, ..]| total));
        for size in (1..=seats).filter(|&size| self.games_by_winners[size] > 0) {
            let (won, winners, losers) =
                (sums.won.entry(size).or_default(), size as i64, (seats - size) as i64);
            // Any other game counts 0, which adds nothing.
            let parts = parts.iter().map(|&[total, own, size]| {
                [own, total - own].map(|part| part & -i64::from(size == winners))
            });
            won.winners.add_all(parts.clone().map(|[own, _]| own));
            won.losers.add_all(parts.clone().map(|[_, others]| others));
            won.lead.add_all(parts.map(|[own, others]| losers * own - winners * others));
        }
    }

    /// Counts the `games` from number `first` on, with their `tallies`.
    pub(crate) fn add_rows(&mut self, tallies: &Tallies, first: u64, games: Outcomes<'_>) {
        self.count_games(games);
        self.add_items(tallies, first, games);
        let seats = games.sides.seats();
        let winners = games.finishes.iter().map(|finish| finish.victors()).collect_vec();
        for (index, name) in (0..).zip(tallies.names()) {
            let mut amounts = vec![0i32; winners.len() * seats];
            for row in tallies.rows().iter().filter(|row| row.name == index) {
                let sum = &mut amounts[(row.game - first) as usize * seats + row.seat.index()];
                // The sum over a seat's items fits, though part of it may not.
                *sum = sum.wrapping_add(row.amount);
            }
            self.add(name, &amounts, seats, &winners);
        }
    }

    fn add_items(&mut self, tallies: &Tallies, first: u64, games: Outcomes<'_>) {
        let (mut labels, mut indices) = (Vec::new(), FxHashMap::default());
        let held = tallies.rows().iter().filter(|row| row.amount > 0).filter_map(|row| {
            let text = tallies.item(row)?;
            let label = *indices.entry((row.name, row.item)).or_insert_with(|| {
                labels.push([&*tallies.names()[usize::from(row.name)], text]);
                labels.len() as u32 - 1
            });
            Some(Holding {
                game: (row.game - first) as u32,
                label,
                seat: row.seat,
                name: row.name.into(),
            })
        });
        let batch = |it: &Holding| it.game as usize / ItemSums::MAX_GAMES;
        for holdings in held.collect_vec().chunk_by(|a, b| batch(a) == batch(b)) {
            self.items.add(games, holdings, &labels);
        }
    }

    pub(crate) fn join(&mut self, other: &Self) {
        self.games += other.games;
        self.lacks_score |= other.lacks_score;
        add_places(&mut self.places, &other.places);
        self.items.join(&other.items);
        izip!(&mut self.games_by_winners, other.games_by_winners).for_each(|(own, it)| *own += it);
        for (name, more) in &other.names {
            self.names.entry(name.clone()).or_default().join(more);
        }
    }

    /// These sums without the [`SCORE_TALLY`], if some of the games' `points` did not fit into it.
    pub(crate) fn beside(mut self, points: &PointSums) -> Self {
        // If none did, a tally of that name is the game's own.
        let is_own = points.whole_games == 0 && self.names.contains_key(SCORE_TALLY);
        self.lacks_score = points.whole_games < points.games && !is_own;
        self.names.retain(|name, _| !(self.lacks_score && name == SCORE_TALLY));
        self
    }

    /// Each name's totals per game; `None` without a game.
    pub(crate) fn totals(&self) -> Option<TallyTotals> {
        let Self { games, lacks_score, .. } = *self;
        let names = self.names.iter().map(|(name, it)| (name.clone(), it.moments(games)));
        let items = ItemScores::of(&self.items);
        (games > 0).then(|| TallyTotals { games, names: names.collect(), items, lacks_score })
    }

    /// Each name's figures, in a game of so many `seats`.
    pub(crate) fn figures(
        &self,
        seats: usize,
        confidence: Confidence,
    ) -> BTreeMap<String, TallyFigures> {
        let figures = self.names.iter().map(|(name, sums)| {
            let mean = |sums: PowerSums| sums.moments(self.games, 1).mean_amount(confidence);
            // `part` gives the sums of the games with so many winners, and the seats that they are over.
            let when_won = |part: &dyn Fn(WonSums, usize) -> (PowerSums, usize)| {
                let each = (1..=seats).filter_map(|size| {
                    let (sums, over) = part(sums.won.get(&size).copied().unwrap_or_default(), size);
                    let games = self.games_by_winners[size];
                    (over > 0 && games > 0).then(|| sums.moments(games, over))
                });
                each.reduce(Moments::joined)?.mean_amount(confidence)
            };
            let reported =
                |mean: Option<Estimate>| mean.map(|it| sums.moments(self.games).floored(it));
            let figures = TallyFigures {
                mean: reported(mean(sums.total)),
                by_seat: sums.by_seat[..seats].iter().map(|&it| reported(mean(it))).collect(),
                winner: reported(when_won(&|won, size| (won.winners, size))),
                losers: reported(when_won(&|won, size| (won.losers, seats - size))),
                winner_less_losers: when_won(&|won, size| (won.lead, size * (seats - size))),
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
    pub(crate) items: ItemScores,
    /// Whether there is no [`SCORE_TALLY`], since some points are not whole.
    pub(crate) lacks_score: bool,
}

impl TallyTotals {
    /// A name that no game used counts 0 in each.
    pub(crate) fn moments(&self, name: &str) -> Option<Moments> {
        let unused = Moments { count: self.games as f64, ..Moments::default() };
        let is_lacking = self.lacks_score && name == SCORE_TALLY;
        (!is_lacking).then(|| self.names.get(name).copied().unwrap_or(unused))
    }

    /// The names that are known, though one may be [lacking](Self::lacks_score).
    pub(crate) fn known_names(&self) -> impl Iterator<Item = &str> {
        self.names.keys().map(String::as_str).chain(self.lacks_score.then_some(SCORE_TALLY))
    }

    /// The totals of so many `games`, were they to turn out as these did.
    pub(super) fn resized(&self, games: u64) -> Self {
        let growth = games as f64 / self.games as f64;
        let names = self.names.iter().map(|(name, it)| (name.clone(), it.grown(growth)));
        Self { games, names: names.collect(), items: self.items.grown(growth), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_reaches_below_0_only_if_some_amount_did() {
        let (mut sums, winners) = (TallySums::default(), [1, 2].map(Seats::from_bits));
        let sides = ludometer_rules::Sides::of_seats(2);
        let finishes = winners.map(|seat| sides.win(seat).into());
        sums.count_games(Outcomes { sides, finishes: &finishes, points: None });
        sums.add("gains", &[1, 0, 0, 0], 2, &winners);
        sums.add("balance", &[2, -1, 0, 0], 2, &winners);
        let low = |name| {
            sums.totals().unwrap().moments(name).unwrap().floored(Estimate::around(0.5, 2.0)).low
        };
        assert_eq!(["gains", "balance", "unseen"].map(low), [0.0, -1.5, 0.0]);
    }
}
