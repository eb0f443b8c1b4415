//! Rotations of the same bots taken together, which parts skill from seat.

use itertools::Itertools;
use ludometer_sim::store::Folder;
use ludometer_sim::study::{Matchup, Study};
use ludometer_sim::{Bot, Result};
use serde::Serialize;

use crate::stats::{Confidence, Estimate, Ratio, Term, largest_distance};
use crate::tables::{self, Results};

/// The figures of every rotation of one set of bots in one variant.
///
/// The rotations share their dice, so the intervals take the game's number as the unit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pooled {
    /// The matchups, one a rotation.
    pub matchups: Vec<usize>,
    /// Their variant.
    pub variant: String,
    /// The games that were pooled, over all rotations.
    pub games: u64,
    /// Each distinct bot's mean score for a seat that it holds.
    pub bots: Vec<BotScore>,
    /// Each seat's mean score, whichever bot holds it.
    pub scores: Vec<Option<Estimate>>,
    /// The first seat's pooled score less a fair share.
    pub first_move_advantage: Option<Estimate>,
    /// The largest distance of a seat's pooled score from a fair share.
    pub imbalance: Option<Estimate>,
}

/// A bot's mean score.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotScore {
    /// The bot.
    pub bot: String,
    /// Its score; `None` without a finished game.
    pub score: Option<Estimate>,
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
    bots: Vec<&'s Bot>,
    /// For each rotation and seat, its bot's place in `bots`.
    holders: Vec<Vec<usize>>,
    games: u64,
    /// One for each seat, and then one for each bot.
    ratios: Vec<Ratio>,
}

impl<'s> Pool<'s> {
    fn new(study: &'s Study, set: &[usize]) -> Self {
        let first = &study.matchups[set[0]];
        let bots: Vec<&Bot> = first.bots.iter().unique_by(ToString::to_string).collect();
        let holders = |&matchup: &usize| {
            let seated = study.matchups[matchup].bots.iter();
            seated.filter_map(|bot| bots.iter().position(|&known| known == bot)).collect()
        };
        let ratios = vec![Ratio::default(); first.bots.len() + bots.len()];
        Self { first, holders: set.iter().map(holders).collect(), bots, games: 0, ratios }
    }

    fn add(&mut self, window: &[Results]) {
        let (seats, games) = (self.first.bots.len(), window[0].finishes.len());
        self.games += (games * window.len()) as u64;
        let mut unit = vec![Term::default(); self.ratios.len()];
        for game in 0..games {
            unit.fill(Term::default());
            for (results, holders) in window.iter().zip(&self.holders) {
                for (seat, &bot) in holders.iter().enumerate().take(seats) {
                    let Some(score) = results.finishes[game].score(seat, seats) else { break };
                    for place in [seat, seats + bot] {
                        unit[place].add(score, 1);
                    }
                }
            }
            self.ratios.iter_mut().zip(&unit).for_each(|(ratio, &term)| ratio.add(term));
        }
    }

    fn finish(self, matchups: Vec<usize>, confidence: Confidence) -> Pooled {
        let seats = self.first.bots.len();
        let mut shares = self.ratios.iter().map(|ratio| ratio.share(confidence));
        let scores: Vec<_> = shares.by_ref().take(seats).collect();
        let bots = self.bots.into_iter().map(Bot::to_string).zip(shares);
        let gap = |it: &Ratio| {
            Some(it.share(confidence.among_seats(seats))?.shifted(-1.0 / seats as f64))
        };
        let gaps: Option<Vec<_>> = self.ratios[..seats].iter().map(gap).collect();
        Pooled {
            imbalance: gaps.map(largest_distance),
            matchups,
            variant: self.first.variant.clone(),
            games: self.games,
            bots: bots.map(|(bot, score)| BotScore { bot, score }).collect(),
            first_move_advantage: scores[0].map(|score| score.shifted(-1.0 / seats as f64)),
            scores,
        }
    }
}
