//! Rotations of the same bots taken together, which parts skill from seat.

use itertools::Itertools;
use ludometer_rules::Sides;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Matchup, Metric, Study};
use ludometer_sim::{Bot, Result};
use serde::Serialize;

use crate::stats::{Confidence, Estimate, Ratio, Reading, Scorer, Term};
use crate::tables::{self, Results};

/// The figures of every rotation of one set of bots in one variant.
///
/// The rotations share their dice, so the intervals take the game's number as the unit.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Pooled {
    /// The matchups, one a rotation.
    pub(crate) matchups: Vec<usize>,
    /// Their variant.
    pub(crate) variant: String,
    /// The games that were pooled, over all rotations.
    pub(crate) games: u64,
    /// Each distinct bot's mean score for a side that it plays on.
    pub(crate) bots: Vec<BotScore>,
    /// Each seat's mean score, whichever bot holds it.
    pub(crate) scores: Vec<Option<Estimate>>,
    /// The pooled score of the side that began each game, less a fair share.
    pub(crate) first_move_advantage: Option<Estimate>,
    /// The largest distance of a side's pooled score from a fair share.
    pub(crate) imbalance: Option<Estimate>,
}

/// A bot's mean score.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct BotScore {
    pub(crate) bot: String,
    /// What labels call it.
    #[serde(skip)]
    pub(crate) label: String,
    /// Its score; `None` without a finished game.
    pub(crate) score: Option<Estimate>,
}

impl Pooled {
    pub(crate) fn of_all(folder: &Folder) -> Result<Vec<Self>> {
        let study = folder.study();
        let rotated = study.cases().into_iter().filter(|case| case.len() > 1);
        let sets: Vec<Vec<usize>> = rotated.map(Iterator::collect).collect();
        let mut pools: Vec<Pool<'_>> = sets.iter().map(|set| Pool::new(study, set)).collect();
        tables::for_each_window(folder, &sets, |set, window| pools[set].add(window))?;
        let confidence = Confidence::new(study.confidence);
        Ok(pools.into_iter().zip(sets).map(|(pool, set)| pool.finish(set, confidence)).collect())
    }
}

struct Pool<'s> {
    first: &'s Matchup,
    sides: Sides,
    bots: Vec<&'s Bot>,
    /// For each rotation: whose score in a game counts towards which of the `ratios`.
    credits: Vec<Vec<(Scorer, usize)>>,
    games: u64,
    /// One for each seat, one for each bot, and last the starter's. Each is kept without the
    /// unfinished games, with them all lost, and with them all won.
    ratios: Vec<[Ratio; 3]>,
}

impl<'s> Pool<'s> {
    fn new(study: &'s Study, set: &[usize]) -> Self {
        let first = &study.matchups[set[0]];
        let (sides, seats) = (first.sides(), first.bots.len());
        let bots: Vec<&Bot> = first.bots.iter().unique_by(ToString::to_string).collect();
        let credits = |&matchup: &usize| {
            let seated = &study.matchups[matchup].bots;
            // A side counts once for a bot, however many of its seats that holds.
            let held =
                sides.captains().cartesian_product(0..bots.len()).filter(|&(captain, bot)| {
                    sides.of(captain).iter().any(|seat| seated[seat.index()] == *bots[bot])
                });
            let of_bots = held.map(|(captain, bot)| (Scorer::Seat(captain.index()), seats + bot));
            let of_seats = (0..seats).map(|seat| (Scorer::Seat(seat), seat));
            of_seats.chain(of_bots).chain([(Scorer::Starter, seats + bots.len())]).collect()
        };
        let ratios = vec![[Ratio::default(); 3]; seats + bots.len() + 1];
        Self { first, sides, credits: set.iter().map(credits).collect(), bots, games: 0, ratios }
    }

    fn add(&mut self, window: &[Results]) {
        self.games += (window[0].finishes.len() * window.len()) as u64;
        let mut unit = vec![[Term::default(); 3]; self.ratios.len()];
        for (game, copies) in tables::distinct_finishes([window]) {
            unit.fill(Default::default());
            for (results, credits) in window.iter().zip(&self.credits) {
                for &(scorer, place) in credits {
                    let score = results.finishes[game].score(scorer, self.sides);
                    let scores = [score, score.or(Some(0.0)), score.or(Some(1.0))];
                    for (term, score) in unit[place].iter_mut().zip(scores) {
                        score.into_iter().for_each(|score| term.add(score, 1));
                    }
                }
            }
            let ratios = self.ratios.iter_mut().flatten().zip(unit.iter().flatten());
            ratios.for_each(|(ratio, &term)| ratio.add(term, copies as f64));
        }
    }

    fn finish(self, matchups: Vec<usize>, confidence: Confidence) -> Pooled {
        let Self { sides, ratios, .. } = &self;
        let read = |ratios: &[Ratio; 3], confidence| {
            let [finished, least, most] = ratios.map(|ratio| ratio.share(confidence));
            Some(Reading { finished, least: least?, most: most?, may_be_longer: false })
        };
        let mut shares = ratios.iter().map(|ratio| read(ratio, confidence)?.reported());
        let scores: Vec<_> = shares.by_ref().take(sides.seats()).collect();
        let bots = self.bots.iter().zip(shares).map(|(bot, score)| BotScore {
            bot: bot.to_string(),
            label: self.first.bot_label(bot),
            score,
        });
        let figure = |metric, confidence| {
            let score = |scorer| match scorer {
                Scorer::Seat(seat) => read(&ratios[seat], confidence),
                Scorer::Starter => read(ratios.last()?, confidence),
            };
            Reading::of_scores(&metric, *sides, score)?.reported()
        };
        Pooled {
            imbalance: figure(Metric::Imbalance, confidence.among_sides(sides.count())),
            matchups,
            variant: self.first.variant.clone(),
            games: self.games,
            bots: bots.collect(),
            first_move_advantage: figure(Metric::FirstMoveAdvantage, confidence),
            scores,
        }
    }
}
