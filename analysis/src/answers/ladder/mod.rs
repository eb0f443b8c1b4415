//! `ladder`: how bots rank, and what becomes of the game as they get better.

mod meetings;
mod plan;
mod rating;
mod tables;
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
use crate::stats::Confidence;
use meetings::Meetings;
use words::Standings;

/// How bots rank.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ladder {
    /// The answer, in sentences.
    pub answer: Vec<String>,
    /// One for each bot, in the order given.
    pub ratings: Vec<Rating>,
    /// Where the ratings fail to tell the whole story.
    #[serde(skip)]
    pub(crate) caveats: Vec<String>,
}

impl Ladder {
    pub(super) fn of(study: &Study, bots: &[Bot], figures: &[Figures], pooled: &[Pooled]) -> Self {
        let bots = bots.iter().map(Bot::to_string).collect_vec();
        let seats = study.matchups[0].bots.len();
        let unrated = |bot: &String| Rating {
            bot: bot.clone(),
            elo: None,
            self_play: figures.iter().position(|it| it.bots.iter().all(|seated| seated == bot)),
            against: vec![None; bots.len()],
        };
        let mut ratings: Vec<Rating> = bots.iter().map(unrated).collect();

        let meetings = Meetings::of(study, &bots, figures);
        for (meeting, pooled) in meetings.all.iter().zip(pooled) {
            let [lone, others] = &pooled.bots[..] else { continue };
            ratings[meeting.player].against[meeting.table] = lone.score;
            if seats == 2 {
                ratings[meeting.table].against[meeting.player] = others.score;
            }
        }
        let (fit, confidence) = (meetings.fit(), Confidence::new(study.confidence));
        for (player, rating) in ratings.iter_mut().enumerate() {
            rating.elo = fit.gap(player, 0, confidence);
        }
        let standings = Standings { ratings: &ratings, meetings: &meetings, fit: &fit, confidence };
        Self {
            answer: standings.sentences(figures),
            caveats: Vec::from_iter(standings.misfit()),
            ratings,
        }
    }

    /// The ratings, and the cross table.
    pub(super) fn listings(&self, figures: &[Figures], level: &str) -> Vec<Listing> {
        tables::listings(&self.ratings, figures, level)
    }
}
