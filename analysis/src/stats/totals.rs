//! The counts of one matchup, and the figures that follow from them.

use ludometer_sim::study::Metric;
use serde::Serialize;

use super::{Confidence, Estimate, Ratio, Term, rate};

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

/// Where a figure would lie if every unfinished game went against a seat, and if every one went for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Bounds {
    /// With each unfinished game scored 0.
    pub low: f64,
    /// With each scored 1.
    pub high: f64,
}

impl Totals {
    /// The number of seats.
    pub fn seats(&self) -> usize {
        self.wins.len()
    }

    /// The games that were won or drawn.
    pub fn finished(&self) -> u64 {
        self.games - self.unfinished
    }

    /// The score that each seat of a fair game has.
    pub(crate) fn fair_share(&self) -> f64 {
        1.0 / self.seats() as f64
    }

    /// The totals of so many `games`, were they to turn out as these did.
    pub(crate) fn resized(&self, games: u64) -> Self {
        let growth = games as f64 / self.games as f64;
        let grown =
            |some: u64| (u128::from(some) * u128::from(games) / u128::from(self.games)) as u64;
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
    pub fn score(&self, index: usize, confidence: Confidence) -> Option<Estimate> {
        let (wins, mut score) = (self.wins[index], Ratio::default());
        let losses = self.finished() - wins - self.draws;
        for (points, games) in [(1.0, wins), (self.fair_share(), self.draws), (0.0, losses)] {
            score.add_copies(Term::once(points), games as f64);
        }
        score.share(confidence)
    }

    /// The first seat's score less a fair share; `None` for one player.
    pub fn first_move_advantage(&self, confidence: Confidence) -> Option<Estimate> {
        let score = self.score(0, confidence).filter(|_| self.seats() > 1)?;
        Some(score.shifted(-self.fair_share()))
    }

    /// The bounds on the first-move advantage over all games; `None` unless some are unfinished.
    pub(crate) fn advantage_bounds(&self) -> Option<Bounds> {
        (self.unfinished > 0 && self.seats() > 1).then(|| {
            let points = self.points(0);
            let advantage = |points: f64| points / self.games as f64 - self.fair_share();
            Bounds { low: advantage(points), high: advantage(points + self.unfinished as f64) }
        })
    }

    /// The sample standard deviation of the finished games' lengths; `None` with fewer than two.
    pub(crate) fn length_sd(&self) -> Option<f64> {
        (self.finished() > 1).then(|| (self.length_squares / (self.finished() - 1) as f64).sqrt())
    }

    /// The mean length of the finished games; `None` without any.
    ///
    /// One game says nothing of the spread, so its interval is all that the cap of `max_turns` allows.
    pub fn mean_turns(&self, max_turns: u32, confidence: Confidence) -> Option<Estimate> {
        let (estimate, games) = (self.mean_length, self.finished() as f64);
        (self.finished() > 0).then(|| match self.length_sd() {
            Some(sd) => Estimate::around(estimate, confidence.z() * sd / games.sqrt()),
            None => Estimate { estimate, low: 1.0, high: max_turns.into() },
        })
    }

    /// Any metric that totals tell, for a matchup capped at `max_turns`.
    pub fn metric(
        &self,
        metric: &Metric,
        max_turns: u32,
        confidence: Confidence,
    ) -> Option<Estimate> {
        match metric {
            Metric::FirstMoveAdvantage => self.first_move_advantage(confidence),
            Metric::DrawRate => rate(self.draws, self.games, confidence),
            Metric::UnfinishedRate => rate(self.unfinished, self.games, confidence),
            Metric::MeanTurns => self.mean_turns(max_turns, confidence),
            Metric::UndecidedRate => rate(self.draws + self.unfinished, self.games, confidence),
            Metric::Turns(_) | Metric::FirstBotScore => None,
        }
    }
}
