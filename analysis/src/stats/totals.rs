//! The counts of one matchup, and the figures that follow from them.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use ludometer_rules::{End, Ending, Seat, Seats, Sides};
use serde::Serialize;

use super::{Bounds, Confidence, Estimate, Finish, MAX_UNFINISHED, Ratio, Reading, Scorer, Term};

/// What a matchup's games add up to. Every figure but the quantiles follows from these.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Totals {
    /// The games played.
    pub games: u64,
    /// The games that each seat won, alone or with others.
    pub wins: Vec<u64>,
    /// The games drawn by a rule.
    pub draws: u64,
    /// The games that a single side lost.
    pub losses: u64,
    /// The games that reached the cap on turns.
    pub unfinished: u64,
    /// Who plays with whom.
    #[serde(skip)]
    pub sides: Sides,
    /// The games that finished in each way, from which the counts above follow.
    #[serde(skip)]
    finishes: BTreeMap<Finish, u64>,
    /// The mean length of the finished games; 0 without any.
    #[serde(skip)]
    pub(crate) mean_length: f64,
    /// The sum of their squared distances from that mean.
    #[serde(skip)]
    pub(crate) length_squares: f64,
}

impl Totals {
    /// From the games that finished in each way, and with no lengths.
    pub(crate) fn of(sides: Sides, counts: impl IntoIterator<Item = (Finish, u64)>) -> Self {
        let mut totals = Self {
            games: 0,
            wins: vec![0; sides.seats()],
            draws: 0,
            losses: 0,
            unfinished: 0,
            sides,
            finishes: BTreeMap::new(),
            mean_length: 0.0,
            length_squares: 0.0,
        };
        counts.into_iter().for_each(|(finish, games)| totals.add(finish, games));
        totals
    }

    /// Of seats that play alone and draw all together, in games that the first began.
    pub(crate) fn of_seats(wins: &[u64], draws: u64, unfinished: u64) -> Self {
        let sides = Sides::of_seats(wins.len());
        let wins =
            izip!(Seat::all(wins.len()), wins).map(|(seat, &games)| (sides.win(seat), games));
        let endings = wins.chain([(sides.draw(), draws), (Ending::UNFINISHED, unfinished)]);
        Self::of(sides, endings.map(|(ending, games)| (ending.into(), games)))
    }

    /// Adds so many `games` that all finished alike.
    pub(crate) fn add(&mut self, finish: Finish, games: u64) {
        if games == 0 {
            return;
        }
        self.games += games;
        *self.finishes.entry(finish).or_default() += games;
        match finish.end() {
            End::Win => finish.victors().iter().for_each(|seat| self.wins[seat.index()] += games),
            End::Draw => self.draws += games,
            End::Loss => self.losses += games,
            End::Unfinished => self.unfinished += games,
        }
    }

    /// Each way in which some games finished, and how many did.
    pub(crate) fn finishes(&self) -> impl Iterator<Item = (Finish, u64)> {
        self.finishes.iter().map(|(&finish, &games)| (finish, games))
    }

    pub(crate) fn seats(&self) -> usize {
        self.wins.len()
    }

    /// The games that ended by the rules.
    pub(crate) fn finished(&self) -> u64 {
        self.games - self.unfinished
    }

    /// Whether a rule that made its draws would have a say in what the games show.
    pub(crate) fn has_many_draws(&self) -> bool {
        self.draws > self.games / 20
    }

    /// The games whose finish `is_so`.
    pub(crate) fn count(&self, is_so: impl Fn(Finish) -> bool) -> u64 {
        self.finishes().filter(|it| is_so(it.0)).map(|it| it.1).sum()
    }

    /// The draws that some side had no share in.
    pub(crate) fn leaders_draws(&self) -> u64 {
        self.draws - self.count(|it| it.ending() == self.sides.draw())
    }

    /// The wins that every side had a share in, which decide as little as a draw.
    pub(crate) fn wins_by_all(&self) -> u64 {
        self.count(|it| it.victors() == Seats::all(self.seats()))
    }

    /// Whether it is of a single side that has failed to win some finished game.
    pub(crate) fn has_win_rate(&self) -> bool {
        self.sides.is_single() && self.draws + self.losses > 0
    }

    /// The seat that began every game, if one did.
    pub(crate) fn starter(&self) -> Option<Seat> {
        let starters = self.finishes.keys().map(|finish| finish.starter());
        starters.pad_using(1, |_| Seat::FIRST).all_equal_value().ok()
    }

    /// The share of the games that reached the cap.
    pub(crate) fn unfinished_share(&self) -> f64 {
        self.unfinished as f64 / self.games.max(1) as f64
    }

    /// Whether so many games went unfinished that the others say little of the game.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.unfinished_share() > MAX_UNFINISHED
    }

    /// The totals of so many `games`, were they to turn out as these did.
    pub(crate) fn resized(&self, games: u64) -> Self {
        let growth = games as f64 / self.games as f64;
        let grown = self.finishes().map(|(finish, some)| (finish, scaled(some, games, self.games)));
        Self {
            games,
            mean_length: self.mean_length,
            length_squares: self.length_squares * growth,
            ..Self::of(self.sides, grown)
        }
    }

    /// Each score above 0 that `scorer` had, with the games in which it had it.
    fn scores(&self, scorer: Scorer) -> impl Iterator<Item = (f64, u64)> {
        let scores = self.finishes().map(move |(it, games)| (it.score(scorer, self.sides), games));
        scores.filter_map(|(score, games)| Some((score.filter(|&it| it > 0.0)?, games)))
    }

    /// What `scorer` scored in all.
    pub(crate) fn total_score(&self, scorer: Scorer) -> f64 {
        self.scores(scorer).fold(0.0, |sum, (score, games)| sum + score * games as f64)
    }

    /// The mean score over finished games of the seat at `index`; `None` without any.
    pub(crate) fn score(&self, index: usize, confidence: Confidence) -> Option<Estimate> {
        self.read_score(Scorer::Seat(index), confidence)?.reported()
    }

    /// `None` without a game.
    pub(super) fn read_score(&self, scorer: Scorer, confidence: Confidence) -> Option<Reading> {
        Some(Reading {
            finished: self.score_with(scorer, 0, 0, confidence),
            least: self.score_with(scorer, 0, self.unfinished, confidence)?,
            most: self.score_with(scorer, self.unfinished, 0, confidence)?,
            may_be_longer: false,
        })
    }

    /// The mean score of `scorer`, had it `won` and `lost` so many more games.
    fn score_with(
        &self,
        scorer: Scorer,
        won: u64,
        lost: u64,
        confidence: Confidence,
    ) -> Option<Estimate> {
        let scoreless = self.finished() - self.scores(scorer).map(|it| it.1).sum::<u64>();
        let mut mean = Ratio::default();
        for (score, games) in self.scores(scorer).chain([(1.0, won), (0.0, scoreless + lost)]) {
            mean.add(Term::once(score), games as f64);
        }
        mean.share(confidence)
    }

    /// The bounds on the first-move advantage over all games; `None` unless some are unfinished.
    pub(crate) fn advantage_bounds(&self) -> Option<Bounds> {
        (self.unfinished > 0 && !self.sides.is_single()).then(|| {
            let total = self.total_score(Scorer::Starter);
            let advantage = |total: f64| total / self.games as f64 - self.sides.fair_share();
            Bounds { low: advantage(total), high: advantage(total + self.unfinished as f64) }
        })
    }
}

/// `some` of `old` games, as a part of `new` games.
pub(super) fn scaled(some: u64, new: u64, old: u64) -> u64 {
    (u128::from(some) * u128::from(new) / u128::from(old.max(1))) as u64
}
