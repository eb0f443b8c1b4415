//! Every metric of random play, as it is worked out from the rules.

use ludometer_sim::solver::RandomPlay;
use ludometer_sim::study::{LengthUnit, Metric, Quantile};
use serde::{Deserialize, Serialize};

use super::reading::MAX_UNFINISHED;
use super::{Estimate, Reading};

/// Exact values have rounding errors far below this, and are taken to be equal within it.
pub(crate) const ROUNDING: f64 = 1e-9;

/// The few numbers that give every exact value of a matchup. A baseline stores them as they are here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exact {
    /// Chances, which add up to 1.
    wins: Vec<f64>,
    draws: f64,
    unfinished: f64,
    max_turns: u32,
    /// The means of the games that finish; 0 if none does.
    mean_turns: f64,
    mean_rounds: f64,
    /// Each named percentile of the turns of the games that finish.
    finished_percentiles: Vec<u32>,
    /// Those of all games, as far as they are games that finish.
    percentiles: Vec<u32>,
}

impl Exact {
    /// From `play`, in which games are cut off at `max_turns`.
    pub(crate) fn of(play: &RandomPlay, max_turns: u32) -> Self {
        let (finished, seats) = (play.finished(), play.wins.len());
        let rounds = play
            .lengths
            .iter()
            .map(|it| it.chance() * f64::from(LengthUnit::Rounds.count(it.turns, seats)));
        let shares = Quantile::PERCENTS.map(|percent| f64::from(percent) / 100.0);
        let reached = shares.iter().filter(|&&share| share <= finished + 1e-12);
        Self {
            wins: play.wins.clone(),
            draws: play.draws,
            unfinished: play.unfinished,
            max_turns,
            mean_turns: play.mean_turns.unwrap_or(0.0),
            mean_rounds: if finished > 0.0 { rounds.sum::<f64>() / finished } else { 0.0 },
            finished_percentiles: shares.iter().filter_map(|&it| play.turns_quantile(it)).collect(),
            percentiles: reached
                .filter_map(|share| play.turns_quantile(share / finished))
                .collect(),
        }
    }

    /// Its numbers, for a checksum.
    pub(crate) fn bits(&self) -> impl Iterator<Item = u64> {
        let reals = [self.draws, self.unfinished, self.mean_turns, self.mean_rounds];
        let whole = [&self.max_turns]
            .into_iter()
            .chain(&self.finished_percentiles)
            .chain(&self.percentiles);
        self.wins.iter().copied().chain(reals).map(f64::to_bits).chain(whole.map(|&it| it.into()))
    }

    pub(crate) fn seats(&self) -> usize {
        self.wins.len()
    }

    /// The chance that a game reaches the cap.
    pub(crate) fn unfinished(&self) -> f64 {
        self.unfinished
    }

    /// `metric` as it is reported: over the games that finish, if it is a score or a length.
    pub(crate) fn value(&self, metric: &Metric) -> Option<f64> {
        Some(self.read(metric)?.finished?.estimate)
    }

    /// `None` if the game does not have `metric`, and for the extremes, which are only observed.
    pub(crate) fn read(&self, metric: &Metric) -> Option<Reading> {
        match *metric {
            _ if !metric.exists_with(self.seats()) => None,
            Metric::FirstMoveAdvantage => Some(self.gap(0)),
            Metric::Score(seat) => Some(self.score(seat)),
            Metric::Imbalance => {
                let gaps: Vec<Reading> = (0..self.seats()).map(|seat| self.gap(seat)).collect();
                Some(Reading::largest_distance(&gaps))
            }
            Metric::DrawRate => Some(Reading::settled(point(self.draws))),
            Metric::UnfinishedRate => Some(Reading::settled(point(self.unfinished))),
            Metric::UndecidedRate => Some(Reading::settled(point(self.draws + self.unfinished))),
            Metric::MeanTurns => Some(self.mean(LengthUnit::Turns, self.mean_turns)),
            Metric::MeanRounds => Some(self.mean(LengthUnit::Rounds, self.mean_rounds)),
            Metric::Turns(quantile) => self.quantile(LengthUnit::Turns, quantile),
            Metric::Rounds(quantile) => self.quantile(LengthUnit::Rounds, quantile),
            Metric::Scores | Metric::Tally(_) | Metric::FirstBotScore => None,
        }
    }

    fn finished(&self) -> Option<f64> {
        Some(self.wins.iter().sum::<f64>() + self.draws).filter(|&chance| chance > 0.0)
    }

    fn score(&self, seat: usize) -> Reading {
        let points = self.wins[seat] + self.draws / self.seats() as f64;
        Reading {
            finished: self.finished().map(|finished| point(points / finished)),
            least: point(points),
            most: point(points + self.unfinished),
            may_be_longer: false,
        }
    }

    fn gap(&self, seat: usize) -> Reading {
        self.score(seat).map(|it| it.shifted(-1.0 / self.seats() as f64))
    }

    fn length(&self, unit: LengthUnit, turns: u32) -> f64 {
        unit.count(turns, self.seats()).into()
    }

    fn mean(&self, unit: LengthUnit, mean: f64) -> Reading {
        let capped = mean + (self.length(unit, self.max_turns) - mean) * self.unfinished;
        let finished = self.finished().map(|_| point(mean));
        Reading::length(finished, point(capped), self.unfinished > MAX_UNFINISHED)
    }

    fn quantile(&self, unit: LengthUnit, quantile: Quantile) -> Option<Reading> {
        let place =
            Quantile::PERCENTS.iter().position(|&it| Quantile::Percentile(it) == quantile)?;
        let (finished, all) = (self.finished_percentiles.get(place), self.percentiles.get(place));
        let length = |turns: &u32| point(self.length(unit, *turns));
        Some(Reading::length(
            finished.map(length),
            length(all.unwrap_or(&self.max_turns)),
            all.is_none(),
        ))
    }
}

fn point(value: f64) -> Estimate {
    Estimate::around(value, 0.0)
}
