//! The counts of one matchup, and the figures that follow from them.

use serde::Serialize;

use super::{Bounds, Confidence, Estimate, Ratio, Term};

/// What a matchup's games add up to. Every figure but the quantiles follows from these.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The games played.
    pub games: u64,
    /// The games that each seat won.
    pub wins: Vec<u64>,
    /// The games drawn by a rule.
    pub draws: u64,
    /// The games that reached the cap on turns.
    pub unfinished: u64,
    /// The mean length of the finished games; 0 without any.
    #[serde(skip)]
    pub(crate) mean_length: f64,
    /// The sum of their squared distances from that mean.
    #[serde(skip)]
    pub(crate) length_squares: f64,
}

impl Totals {
    /// The number of seats.
    pub(crate) fn seats(&self) -> usize {
        self.wins.len()
    }

    /// The games that were won or drawn.
    pub(crate) fn finished(&self) -> u64 {
        self.games - self.unfinished
    }

    /// Whether a rule that made its draws would have a say in what the games show.
    pub(crate) fn has_many_draws(&self) -> bool {
        self.draws > self.games / 20
    }

    /// The share of the games that reached the cap.
    pub fn unfinished_share(&self) -> f64 {
        self.unfinished as f64 / self.games.max(1) as f64
    }

    /// The score that each seat of a fair game has.
    pub(crate) fn fair_share(&self) -> f64 {
        1.0 / self.seats() as f64
    }

    /// The totals of so many `games`, were they to turn out as these did.
    pub(crate) fn resized(&self, games: u64) -> Self {
        let growth = games as f64 / self.games as f64;
        let grown = |some: u64| scaled(some, games, self.games);
        Self {
            games,
            wins: self.wins.iter().copied().map(grown).collect(),
            draws: grown(self.draws),
            unfinished: grown(self.unfinished),
            mean_length: self.mean_length,
            length_squares: self.length_squares * growth,
        }
    }

    /// What the seat at `index` scored in all.
    pub(crate) fn points(&self, index: usize) -> f64 {
        self.wins[index] as f64 + self.draws as f64 * self.fair_share()
    }

    /// The mean score over finished games of the seat at `index`; `None` without any.
    pub(crate) fn score(&self, index: usize, confidence: Confidence) -> Option<Estimate> {
        self.score_with(index, 0, 0, confidence)
    }

    /// That score, had the seat `won` and `lost` so many more games.
    pub(super) fn score_with(
        &self,
        index: usize,
        won: u64,
        lost: u64,
        confidence: Confidence,
    ) -> Option<Estimate> {
        let (wins, mut score) = (self.wins[index] + won, Ratio::default());
        let losses = self.finished() - self.wins[index] - self.draws + lost;
        for (points, games) in [(1.0, wins), (self.fair_share(), self.draws), (0.0, losses)] {
            score.add_copies(Term::once(points), games as f64);
        }
        score.share(confidence)
    }

    /// The bounds on the first-move advantage over all games; `None` unless some are unfinished.
    pub(crate) fn advantage_bounds(&self) -> Option<Bounds> {
        (self.unfinished > 0 && self.seats() > 1).then(|| {
            let points = self.points(0);
            let advantage = |points: f64| points / self.games as f64 - self.fair_share();
            Bounds { low: advantage(points), high: advantage(points + self.unfinished as f64) }
        })
    }
}

/// `some` of `old` games, as a part of `new` games.
pub(super) fn scaled(some: u64, new: u64, old: u64) -> u64 {
    (u128::from(some) * u128::from(new) / u128::from(old.max(1))) as u64
}
