//! The figures of one matchup.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, izip};
use ludometer_rules::{Seats, Sides, Variant, options};
use ludometer_sim::runner::Inspector;
use ludometer_sim::solver::{RandomPlay, Value};
use ludometer_sim::store::{DistinctGames, Folder, distinct_games};
use ludometer_sim::study::{LengthUnit, Metric, Quantile};
use ludometer_sim::{Result, SCORE_TALLY, Start};
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::moves::MoveTable;
use crate::stats::{
    Bounds, Confidence, Estimate, Exact, ItemTable, LengthCount, MAX_UNFINISHED, PointFigures,
    Reading, Sample, TallyFigures, TallySums, Totals, refutation,
};
use crate::tables;

/// The figures of one matchup. What is undefined, such as a score without a finished game, is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    /// Its place in the study.
    pub matchup: usize,
    /// What it is called: the name that the user gave, or else a short spelling.
    pub name: String,
    /// The title.
    pub title: String,
    /// The variant's canonical spelling.
    pub variant: String,
    /// The value of every option.
    pub options: BTreeMap<String, options::Value>,
    /// Each seat's bot.
    pub bots: Vec<String>,
    /// What labels call them.
    #[serde(skip)]
    pub(crate) bot_labels: Vec<String>,
    /// The teams, if some side has several seats.
    pub teams: Option<Sides>,
    /// Where its games start.
    #[serde(flatten)]
    pub start: Start,
    /// The seed of its games.
    pub seed: u64,
    /// The cap on their turns.
    pub max_turns: u32,
    /// Its stored games, and how they ended.
    #[serde(flatten)]
    pub totals: Totals,
    /// The score of the side that began each game, less a fair share.
    pub first_move_advantage: Option<Estimate>,
    /// How far the unfinished games could move that, if there are any.
    pub(crate) first_move_advantage_bounds: Option<Bounds>,
    /// Each seat's mean score over the finished games, which is its side's.
    pub scores: Vec<Option<Estimate>>,
    /// The largest distance of a side's score from a fair share.
    pub imbalance: Option<Estimate>,
    /// The share of games that were drawn.
    pub draw_rate: Option<Estimate>,
    /// The share of games that reached the cap.
    pub unfinished_rate: Option<Estimate>,
    /// The mean length of the finished games.
    pub mean_turns: Option<Estimate>,
    /// Their mean length in rounds.
    pub mean_rounds: Option<Estimate>,
    /// Its games, which JSON gives as the spread of their lengths.
    #[serde(flatten, serialize_with = "spreads")]
    pub(crate) sample: Sample,
    /// The figures of its points, if any game gave some.
    pub points: Option<PointFigures>,
    /// The means per game of each of its tallies, if they are kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tallies: Option<BTreeMap<String, TallyFigures>>,
    /// The figures of the items of each tally that has any, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) items: Option<BTreeMap<String, ItemTable>>,
    /// What each move is worth, in a study of `moves`.
    #[serde(flatten)]
    pub(crate) moves: Option<MoveTable>,
    /// The exact answer, if all its bots are random and that is cheap to find.
    #[serde(serialize_with = "figures_only")]
    pub exact: Option<RandomPlay>,
    /// The first seat's result under perfect play, if a bot is `perfect` and that is cheap to find.
    pub perfect_value: Option<Value>,
    /// Whether its games are all one game, since the bots leave nothing to chance.
    pub one_game: bool,
    /// How many of its first games differ, if a bot is `expert`, or searches in a ladder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_games: Option<DistinctGames>,
    /// The wrapping sum of its rows' hashes, in hexadecimal.
    pub digest: String,
    /// How many games ended each way at each length, in order of length.
    #[serde(skip)]
    pub(crate) lengths: Vec<LengthCount>,
    /// An assumed limit, as `quiet_limit=100`, if it ends many of its games.
    #[serde(skip)]
    pub(crate) assumed_limit: Option<String>,
    #[serde(skip)]
    pub(crate) tally_sums: TallySums,
    #[serde(skip)]
    pub(crate) exact_figures: Option<Exact>,
    #[serde(skip)]
    pub(crate) confidence: Confidence,
}

impl Figures {
    pub(crate) fn of_all(inspector: &Inspector, folder: &Folder) -> Result<Vec<Self>> {
        let study = folder.study();
        let limits: Vec<u64> = study.matchups.iter().map(|matchup| matchup.games).collect();
        let mut sums = tables::game_sums(folder, &limits)?;
        tables::add_tallies(folder, &limits, &mut sums)?;
        let (confidence, distinct) = (Confidence::new(study.confidence), distinct_games(folder)?);

        let parts: Vec<_> = izip!(&study.matchups, sums, folder.digests()).collect();
        let all = parts.into_par_iter().enumerate();
        let all = all.map(|(place, (matchup, sums, digest))| {
            let (sample, lengths) = (sums.sample(matchup.max_turns), sums.lengths());
            let tally_sums = sums.tallies.beside(&sums.points);
            let totals = sample.totals.clone();
            let exact = unrefuted(inspector, place, &sample)?;
            let metric = |metric| sample.estimate(&metric, confidence);
            let variant = inspector.variant(place).filter(|_| totals.has_many_draws());
            let may_be_one_game = totals.games > 1 && lengths.len() == 1;
            Ok(Self {
                matchup: place,
                name: matchup.label.clone(),
                title: matchup.title.clone(),
                variant: matchup.variant.clone(),
                options: matchup.options.clone(),
                bots: matchup.bot_names(),
                bot_labels: matchup.bots.iter().map(|bot| matchup.bot_label(bot)).collect(),
                teams: matchup.teams,
                start: matchup.start.clone(),
                seed: matchup.seed,
                max_turns: matchup.max_turns,
                first_move_advantage: metric(Metric::FirstMoveAdvantage),
                first_move_advantage_bounds: totals.advantage_bounds(),
                scores: (0..totals.seats()).map(|seat| totals.score(seat, confidence)).collect(),
                imbalance: metric(Metric::Imbalance),
                draw_rate: metric(Metric::DrawRate),
                unfinished_rate: metric(Metric::UnfinishedRate),
                mean_turns: metric(Metric::MeanTurns),
                mean_rounds: metric(Metric::MeanRounds),
                points: sums.points.figures(confidence),
                tallies: study
                    .is_tallied(matchup)
                    .then(|| tally_sums.figures(totals.seats(), confidence)),
                items: study.is_tallied(matchup).then(|| {
                    tally_sums.items.tables(totals.seats(), sums.points.scale(), confidence)
                }),
                tally_sums,
                moves: inspector.move_trials(place).map(|it| MoveTable::of(it, confidence)),
                exact_figures: exact.as_ref().map(|exact| Exact::of(exact, matchup.max_turns)),
                exact,
                perfect_value: inspector.perfect_value(place),
                one_game: may_be_one_game && inspector.is_one_game(place)?,
                distinct_games: distinct[place],
                digest: format!("{digest:016x}"),
                assumed_limit: variant.and_then(Variant::assumed_draw_limit),
                totals,
                lengths,
                sample,
                confidence,
            })
        });
        all.collect()
    }

    /// The figure that `metric` names.
    pub(crate) fn metric(&self, metric: &Metric) -> Option<Estimate> {
        let figure = self.sample.estimate(metric, self.confidence)?;
        match metric {
            Metric::MeanPoints => Some(self.points.as_ref()?.mean),
            _ => Some(figure),
        }
    }

    /// The length of every game, if all have finished with the same, and too many for that to be chance.
    pub(crate) fn fixed_length(&self, unit: LengthUnit) -> Option<u32> {
        const MIN_GAMES: u64 = 30;
        let [least, most] =
            [Quantile::Min, Quantile::Max].map(|it| self.sample.finished_length(unit, it));
        least.filter(|_| {
            least == most && self.totals.games >= MIN_GAMES && self.totals.unfinished == 0
        })
    }

    /// Who plays with whom.
    pub(crate) fn sides(&self) -> Sides {
        self.totals.sides
    }

    /// Whether a win rate is worth showing: there is a single side, which has lost or drawn.
    pub(crate) fn has_win_rate(&self) -> bool {
        self.totals.has_win_rate()
    }

    /// Whether some side has other bots than another.
    pub(crate) fn has_unlike_sides(&self) -> bool {
        let of =
            |side: Seats| side.iter().map(|it| &self.bots[it.index()]).collect::<BTreeSet<_>>();
        !self.sides().iter().map(of).all_equal()
    }

    /// Whether text shows the tally called `name`. Points have figures of their own.
    pub(crate) fn shows_tally(&self, name: &str) -> bool {
        name != SCORE_TALLY || self.points.is_none()
    }

    /// The tallies that text shows.
    pub(crate) fn shown_tallies(&self) -> impl Iterator<Item = (&String, &TallyFigures)> + Clone {
        self.tallies.iter().flatten().filter(|(name, _)| self.shows_tally(name))
    }

    /// That figure, with what the unfinished games could make of it.
    pub(crate) fn read(&self, metric: &Metric) -> Option<Reading> {
        self.sample.read(metric, self.confidence)
    }

    /// Whether so many games went unfinished that the others say little of the game.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.totals.is_cut_short()
    }

    /// Its exact value, if that is known and does not leave out many unfinished games.
    pub(crate) fn exact_metric(&self, metric: &Metric) -> Option<f64> {
        let exact = self.exact_figures.as_ref()?;
        exact.value(metric).filter(|_| metric.is_rate() || exact.unfinished() <= MAX_UNFINISHED)
    }
}

/// The exact answer for matchup `number`, unless its games refute it.
fn unrefuted(inspector: &Inspector, number: usize, sample: &Sample) -> Result<Option<RandomPlay>> {
    let exact = inspector.random_play(number);
    match exact.as_ref().and_then(|exact| refutation(exact, sample)) {
        Some(evidence) => inspector.refute_random_play(number, &evidence).map(|()| None),
        None => Ok(exact),
    }
}

/// Writes the figures of random play, without its long table of lengths.
fn figures_only<S: Serializer>(
    exact: &Option<RandomPlay>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let figures = exact.as_ref().map(|exact| {
        json!({
            "wins": exact.wins,
            "draws": exact.draws,
            "losses": exact.losses,
            "scores": exact.scores,
            "mean_points": exact.mean_points,
            "unfinished": exact.unfinished,
            "first_move_advantage": exact.first_move_advantage(),
            "mean_turns": exact.mean_turns,
        })
    });
    serde::Serialize::serialize(&figures, serializer)
}

/// Writes `turns` and `rounds`, of the finished games.
fn spreads<S: Serializer>(sample: &Sample, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([LengthUnit::Turns, LengthUnit::Rounds].map(|unit| {
        let at = |quantile| sample.finished_length(unit, quantile);
        let [median, p90, p95, p99] = Quantile::PERCENTS.map(|it| at(Quantile::Percentile(it)));
        let (sd, min, max) = (sample.length_sd(unit), at(Quantile::Min), at(Quantile::Max));
        let spread = json!({
            "sd": sd, "min": min, "median": median, "p90": p90, "p95": p95, "p99": p99, "max": max
        });
        (unit.noun(), spread)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Played;

    #[test]
    fn a_tally_that_is_always_0_has_no_negative_bound() {
        let played = Played::new(&["tic-tac-toe"], 100, 9);
        let mut figures = Figures::of_all(&played.inspector(), played.folder()).unwrap().remove(0);
        let (sides, finishes) = (figures.sides(), &[figures.sides().draw().into(); 100]);
        figures.tally_sums.count_games(crate::stats::Outcomes { sides, finishes, points: None });
        figures.tally_sums.declare("captures");
        figures.sample.tallies = figures.tally_sums.totals();

        let mean = figures.metric(&Metric::Tally("captures".to_owned())).unwrap();
        assert_eq!([mean.estimate, mean.low], [0.0; 2]);
        // The rule of three: -ln(0.05) / 100.
        assert!((mean.high - 0.029_957).abs() < 1e-6, "{mean:?}");
    }
}
