//! Every metric of random play, as it is worked out from the rules.

use std::borrow::Cow;

use ludometer_rules::{Seat, Sides};
use ludometer_sim::solver::RandomPlay;
use ludometer_sim::study::{LengthUnit, Metric, Quantile, ROUNDING};
use serde::{Deserialize, Serialize};

use super::reading::MAX_UNFINISHED;
use super::{Estimate, Reading, Scorer};

/// The few numbers that give every exact value of a matchup. A baseline stores them as they are here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exact {
    /// Chances. A win counts for each winning seat.
    wins: Vec<f64>,
    draws: f64,
    unfinished: f64,
    max_turns: u32,
    /// The means of the games that finish; 0 if none does.
    mean_turns: f64,
    /// `None` unless the turns tell the rounds.
    mean_rounds: Option<f64>,
    /// Each named percentile of the turns of the games that finish.
    finished_percentiles: Vec<u32>,
    /// Those of all games, as far as they are games that finish.
    percentiles: Vec<u32>,
    /// `None` in a baseline that knows no sides, whose draws are shared by every seat.
    scoring: Option<Scoring>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Scoring {
    sides: Sides,
    /// The chance that a game finishes.
    finished: f64,
    /// The mean scores in those that do, of each seat and of the side that starts; 0 if none does.
    scores: Vec<f64>,
    starter_score: f64,
    mean_points: Option<f64>,
}

impl Exact {
    /// From `play`, in which games are cut off at `max_turns`.
    pub(crate) fn of(play: &RandomPlay, max_turns: u32) -> Self {
        let (finished, seats) = (play.finished(), play.wins.len());
        let rounds = play
            .lengths
            .iter()
            .map(|it| it.chance * f64::from(LengthUnit::Rounds.count(it.turns, seats)));
        let shares = Quantile::PERCENTS.map(|percent| f64::from(percent) / 100.0);
        let reached = shares.iter().filter(|&&share| share <= finished + 1e-12);
        Self {
            wins: play.wins.clone(),
            draws: play.draws,
            unfinished: play.unfinished,
            max_turns,
            mean_turns: play.mean_turns.unwrap_or(0.0),
            mean_rounds: play
                .has_even_rounds
                .then(|| if finished > 0.0 { rounds.sum::<f64>() / finished } else { 0.0 }),
            finished_percentiles: shares.iter().filter_map(|&it| play.turns_quantile(it)).collect(),
            percentiles: reached
                .filter_map(|share| play.turns_quantile(share / finished))
                .collect(),
            scoring: Some(Scoring {
                sides: play.sides,
                finished,
                scores: play.scores.clone().unwrap_or_else(|| vec![0.0; seats]),
                starter_score: play.starter_score.unwrap_or(0.0),
                mean_points: play.mean_points,
            }),
        }
    }

    /// What is sure to be true of it, if a baseline stored it for a rule file. One that knows no
    /// sides says neither who shared a draw, nor whether the turns went round.
    pub(crate) fn of_rule_file(self) -> Option<Self> {
        match self.scoring {
            Some(_) => Some(self),
            None if self.seats() > 2 && self.draws > 0.0 => None,
            None => Some(Self { mean_rounds: None, ..self }),
        }
    }

    /// Its numbers, for a checksum.
    pub(crate) fn bits(&self) -> impl Iterator<Item = u64> {
        let reals =
            [self.draws, self.unfinished, self.mean_turns].into_iter().chain(self.mean_rounds);
        let whole = [&self.max_turns]
            .into_iter()
            .chain(&self.finished_percentiles)
            .chain(&self.percentiles);
        let scoring = self.scoring.iter().flat_map(|it| {
            let reals = [&it.finished, &it.starter_score].into_iter().chain(&it.scores);
            let reals = reals.chain(&it.mean_points).map(|real| real.to_bits());
            reals.chain(it.sides.iter().map(|side| side.bits().into()))
        });
        let reals = self.wins.iter().copied().chain(reals).map(f64::to_bits);
        reals.chain(whole.map(|&it| it.into())).chain(scoring)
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

    /// `None` if the game does not have `metric`, or the rules do not give it, as with the extremes.
    pub(crate) fn read(&self, metric: &Metric) -> Option<Reading> {
        let Scoring { sides, ref scores, starter_score, mean_points, .. } = *self.scoring();
        let score = |scorer| match scorer {
            Scorer::Seat(seat) => Some(self.score(*scores.get(seat)?)),
            Scorer::Starter => Some(self.score(starter_score)),
        };
        match *metric {
            _ if !metric.exists_with(sides) => None,
            Metric::FirstMoveAdvantage | Metric::Score(_) | Metric::Imbalance => {
                Reading::of_scores(metric, sides, score)
            }
            Metric::DrawRate => Some(Reading::settled(point(self.draws))),
            Metric::UnfinishedRate => Some(Reading::settled(point(self.unfinished))),
            // The chances do not tell how many of those wins every side has a share in.
            Metric::UndecidedRate if self.has_joint_wins() => None,
            Metric::UndecidedRate => Some(Reading::settled(point(self.draws + self.unfinished))),
            Metric::MeanTurns => Some(self.mean(LengthUnit::Turns, self.mean_turns)),
            Metric::MeanRounds => Some(self.mean(LengthUnit::Rounds, self.mean_rounds?)),
            Metric::Turns(quantile) => self.quantile(LengthUnit::Turns, quantile),
            Metric::Rounds(quantile) => {
                self.mean_rounds.and(self.quantile(LengthUnit::Rounds, quantile))
            }
            Metric::MeanPoints => Some(Reading::points(point(mean_points?), self.unfinished)),
            Metric::Scores | Metric::Tally(_) | Metric::BotScore(_) => None,
            Metric::Spread(_) | Metric::Item { .. } | Metric::EveryItem { .. } => None,
        }
    }

    fn scoring(&self) -> Cow<'_, Scoring> {
        if let Some(scoring) = &self.scoring {
            return Cow::Borrowed(scoring);
        }
        let sides = Sides::of_seats(self.seats());
        let finished = self.wins.iter().sum::<f64>() + self.draws;
        let drawn = self.draws * sides.score(sides.draw(), Seat::FIRST);
        let score = |wins| if finished > 0.0 { (wins + drawn) / finished } else { 0.0 };
        let scores: Vec<f64> = self.wins.iter().map(score).collect();
        Cow::Owned(Scoring { sides, finished, starter_score: scores[0], scores, mean_points: None })
    }

    fn has_joint_wins(&self) -> bool {
        let Scoring { sides, finished, .. } = *self.scoring();
        let wins = sides.captains().filter_map(|seat| self.wins.get(seat.index()));
        wins.sum::<f64>() + self.draws > finished + ROUNDING
    }

    fn finished(&self) -> Option<f64> {
        Some(self.scoring().finished).filter(|&chance| chance > 0.0)
    }

    /// A side that has this mean `score` in the games that finish.
    fn score(&self, score: f64) -> Reading {
        let least = score * self.finished().unwrap_or(0.0);
        Reading {
            finished: self.finished().map(|_| point(score)),
            least: point(least),
            most: point(least + self.unfinished),
            may_be_longer: false,
        }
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
