//! Every metric of a matchup's games.

use ludometer_sim::study::{LengthUnit, Metric, Quantile};

use super::histogram::enclosing_ranks;
use super::moments::Moments;
use super::{Confidence, Estimate, Histogram, Reading, TallyTotals, Totals, rate};

/// Some games of one matchup.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) totals: Totals,
    /// The lengths of the finished games. A baseline keeps them only for a metric that needs them.
    pub(crate) lengths: Option<Histogram>,
    /// Their rounds, unless those follow from their turns.
    pub(crate) rounds: Option<Histogram>,
    pub(crate) max_turns: u32,
    pub(crate) tallies: Option<TallyTotals>,
    /// Of a seat's mean points in each game that gave any.
    pub(crate) points: Option<Moments>,
}

impl Sample {
    /// Whether `metric` takes more than the totals.
    pub(crate) fn needs_lengths(metric: &Metric) -> bool {
        metric.is_length() && *metric != Metric::MeanTurns
    }

    /// The sample of so many `games`, were they to turn out as these did.
    pub(crate) fn resized(&self, games: u64) -> Self {
        let totals = self.totals.resized(games);
        let [lengths, rounds] = [&self.lengths, &self.rounds]
            .map(|lengths| Some(lengths.as_ref()?.resized(totals.finished())));
        let tallies = self.tallies.as_ref().map(|tallies| tallies.resized(games));
        let points = self.points.map(|it| it.grown(games as f64 / self.totals.games as f64));
        Self { totals, lengths, rounds, max_turns: self.max_turns, tallies, points }
    }

    /// `metric` as it is [reported](Reading::reported).
    pub(crate) fn estimate(&self, metric: &Metric, confidence: Confidence) -> Option<Estimate> {
        let figure = self.read(metric, confidence)?.reported()?;
        let amounts = match metric {
            Metric::MeanPoints => self.points,
            Metric::Tally(name) => self.tallies.as_ref()?.moments(name),
            _ => None,
        };
        Some(amounts.map_or(figure, |it| it.floored(figure)))
    }

    /// `None` without a game, or if these games do not have `metric`.
    pub(crate) fn read(&self, metric: &Metric, confidence: Confidence) -> Option<Reading> {
        let (totals, sides) = (&self.totals, self.totals.sides);
        if totals.games == 0 || !metric.exists_with(sides) {
            return None;
        }
        let share = |hits| rate(hits, totals.games, confidence).map(Reading::settled);
        let scores = |level| Reading::of_scores(metric, sides, |it| totals.read_score(it, level));
        match *metric {
            Metric::FirstMoveAdvantage | Metric::Score(_) => scores(confidence),
            Metric::Imbalance => scores(confidence.among_sides(sides.count())),
            Metric::DrawRate => share(totals.draws),
            Metric::UnfinishedRate => share(totals.unfinished),
            Metric::UndecidedRate => share(totals.draws + totals.wins_by_all() + totals.unfinished),
            Metric::MeanTurns => self.mean_length(LengthUnit::Turns, confidence),
            Metric::MeanRounds => self.mean_length(LengthUnit::Rounds, confidence),
            Metric::Turns(quantile) => self.quantile(LengthUnit::Turns, quantile, confidence),
            Metric::Rounds(quantile) => self.quantile(LengthUnit::Rounds, quantile, confidence),
            Metric::MeanPoints => {
                let mean = self.points?.mean_amount(confidence)?;
                Some(Reading::points(mean, totals.unfinished_share()))
            }
            Metric::Tally(ref name) => {
                let mean = self.tallies.as_ref()?.moments(name)?.mean_amount(confidence)?;
                Some(Reading::length(Some(mean), mean, totals.is_cut_short()))
            }
            Metric::Spread(_) | Metric::Item { .. } | Metric::EveryItem { .. } => {
                self.tallies.as_ref()?.items.read(metric, confidence)
            }
            Metric::Scores | Metric::BotScore(_) => None,
        }
    }

    /// What `metric` is worked out from: the score of each side or of each item, or else itself.
    pub(crate) fn parts(&self, metric: &Metric) -> Vec<Metric> {
        match metric {
            Metric::Imbalance => {
                self.totals.sides.captains().map(|seat| Metric::Score(seat.index())).collect()
            }
            Metric::Spread(name) | Metric::EveryItem { name, .. } => {
                let items = self
                    .tallies
                    .iter()
                    .filter_map(|it| it.items.names.get(name))
                    .flat_map(|it| it.keys());
                items.map(|item| Metric::Item { name: name.clone(), item: item.clone() }).collect()
            }
            _ => vec![metric.clone()],
        }
    }

    /// Why these games are without `metric`, where only playing them could tell.
    pub(crate) fn lack(&self, metric: &Metric) -> Option<String> {
        let (lacks, why) = match metric {
            Metric::MeanPoints => {
                (self.points.is_none() && self.totals.finished() > 0, "no game gave points")
            }
            Metric::Tally(name) => (
                self.tallies.as_ref()?.moments(name).is_none(),
                "some points are not whole, so use mean_points",
            ),
            _ => (true, &*self.tallies.as_ref()?.items.lack(metric)?),
        };
        lacks.then(|| format!("there is no {metric}: {why}"))
    }

    /// The histogram that tells the finished games' lengths in `unit`.
    fn histogram(&self, unit: LengthUnit) -> Option<&Histogram> {
        self.rounds.as_ref().filter(|_| unit == LengthUnit::Rounds).or(self.lengths.as_ref())
    }

    /// The length that a `value` of that histogram stands for.
    fn length(&self, unit: LengthUnit, value: u32) -> u32 {
        if self.rounds.is_some() { value } else { unit.count(value, self.totals.seats()) }
    }

    /// The length of a game that reaches the cap. Where turns do not go round, one seat may have all.
    pub(crate) fn cap(&self, unit: LengthUnit) -> u32 {
        self.length(unit, self.max_turns)
    }

    fn moments(&self, unit: LengthUnit) -> Option<Moments> {
        let counted = self.histogram(unit).map(|lengths| {
            let add = |sum: Moments, (value, games)| sum.with(self.length(unit, value), games);
            lengths.counts().fold(Moments::default(), add)
        });
        match unit {
            // The totals have these two without rounding.
            LengthUnit::Turns => Some(Moments {
                count: self.totals.finished() as f64,
                mean: self.totals.mean_length,
                squares: self.totals.length_squares,
                cubes: counted.map_or(0.0, |it| it.cubes),
                has_negatives: false,
            }),
            LengthUnit::Rounds => counted,
        }
    }

    /// The sample standard deviation of the finished games' lengths; `None` with fewer than two.
    pub(crate) fn length_sd(&self, unit: LengthUnit) -> Option<f64> {
        self.moments(unit)?.sd()
    }

    fn mean_length(&self, unit: LengthUnit, confidence: Confidence) -> Option<Reading> {
        let shortest = self.histogram(unit).map_or(1, |it| it.at(1).unwrap_or(self.max_turns));
        let limits @ [_, cap] = [self.length(unit, shortest), self.cap(unit)];
        let finished = self.moments(unit)?;
        let capped =
            finished.with(cap, self.totals.unfinished).wary_mean_length(cap, confidence)?;
        let may_be_longer = self.totals.is_cut_short();
        Some(Reading::length(finished.mean_length(limits, confidence), capped, may_be_longer))
    }

    fn quantile(
        &self,
        unit: LengthUnit,
        quantile: Quantile,
        confidence: Confidence,
    ) -> Option<Reading> {
        let lengths = self.histogram(unit)?;
        // The unfinished games rank last, at the cap.
        let among = |games: u64| {
            let rank = nearest_rank(quantile, games);
            let [low, high] = match quantile {
                Quantile::Percentile(it) => {
                    enclosing_ranks(games, f64::from(it) / 100.0, confidence)
                }
                Quantile::Min | Quantile::Max => [rank; 2],
            };
            let at = |rank| match rank {
                0 => 0.0,
                _ => self.length(unit, lengths.at(rank).unwrap_or(self.max_turns)).into(),
            };
            let figure =
                Estimate { estimate: at(rank), low: at(low.min(rank)), high: at(high.max(rank)) };
            (figure, high > lengths.games())
        };
        let (capped, may_be_longer) = among(self.totals.games);
        let finished = (lengths.games() > 0).then(|| among(lengths.games()).0);
        Some(Reading::length(finished, capped, may_be_longer))
    }

    /// A quantile of the finished games' lengths; `None` without any.
    pub(crate) fn finished_length(&self, unit: LengthUnit, quantile: Quantile) -> Option<u32> {
        let lengths = self.histogram(unit)?;
        Some(self.length(unit, lengths.at(nearest_rank(quantile, lengths.games()))?))
    }

    /// A quantile of all the games' lengths; `None` if an unfinished game has that rank.
    pub(crate) fn known_length(&self, unit: LengthUnit, quantile: Quantile) -> Option<u32> {
        let value = self.histogram(unit)?.at(nearest_rank(quantile, self.totals.games))?;
        Some(self.length(unit, value))
    }
}

fn nearest_rank(quantile: Quantile, games: u64) -> u64 {
    match quantile {
        Quantile::Min => 1,
        Quantile::Percentile(percent) => (games * u64::from(percent)).div_ceil(100),
        Quantile::Max => games,
    }
}
