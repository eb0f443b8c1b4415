//! `ladder`: how bots rank, and what becomes of the game as they get better.

mod plan;
mod rating;
mod words;

use itertools::Itertools;
use ludometer_sim::Bot;
use ludometer_sim::study::Study;
use serde::Serialize;

pub use plan::study;
pub use rating::Rating;
pub(crate) use rating::by_skill;

use super::Listing;
use crate::figures::{Figures, Pooled};
use crate::stats::{Confidence, Meeting, Ratings};

/// How bots rank.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ladder {
    /// The answer, in sentences.
    pub answer: Vec<String>,
    /// One for each bot, in the order given.
    pub ratings: Vec<Rating>,
}

impl Ladder {
    pub(super) fn of(study: &Study, bots: &[Bot], figures: &[Figures], pooled: &[Pooled]) -> Self {
        let bots = bots.iter().map(Bot::to_string).collect_vec();
        let place = |bot: &String| bots.iter().position(|known| known == bot);
        let seats = study.matchups[0].bots.len();
        let unrated = |bot: &String| Rating {
            bot: bot.clone(),
            elo: None,
            self_play: figures.iter().position(|it| it.bots.iter().all(|seated| seated == bot)),
            against: vec![None; bots.len()],
        };
        let mut ratings: Vec<Rating> = bots.iter().map(unrated).collect();

        let mut meetings = Vec::new();
        for (case, pooled) in study.cases().into_iter().filter(|case| case.len() > 1).zip(pooled) {
            let [lone, others] = &pooled.bots[..] else { continue };
            let Some((player, table)) = place(&lone.bot).zip(place(&others.bot)) else { continue };
            ratings[player].against[table] = lone.score;
            if seats == 2 {
                ratings[table].against[player] = others.score;
            }
            let (mut points, mut games) = (0.0, 0.0);
            for Figures { bots, totals, .. } in &figures[case] {
                let held = bots.iter().positions(|bot| *bot == lone.bot);
                points += held.map(|seat| totals.points(seat)).sum::<f64>();
                games += totals.finished() as f64;
            }
            meetings.push(Meeting { player, table, points, games });
        }

        let (fit, confidence) =
            (Ratings::fit(bots.len(), seats, &meetings), Confidence::new(study.confidence));
        for (player, rating) in ratings.iter_mut().enumerate() {
            rating.elo = fit.gap(player, 0, confidence);
        }
        Self { answer: words::sentences(&ratings, &fit, figures, confidence), ratings }
    }

    /// The ratings, and the cross table.
    pub(super) fn listings(&self, figures: &[Figures], level: &str) -> Vec<Listing> {
        words::listings(&self.ratings, figures, level)
    }
}
