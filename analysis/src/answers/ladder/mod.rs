//! `ladder`: how bots rank, and what becomes of the game as they get better.

mod meetings;
mod rating;
mod settling;
mod single_side;
mod tables;
mod words;

use std::collections::BTreeMap;

use itertools::Itertools;
use ludometer_sim::Bot;
use ludometer_sim::solver::Graded;
use ludometer_sim::study::Study;
use serde::Serialize;

pub(crate) use rating::{Rating, by_skill, rungs};
pub(crate) use single_side::measures;
pub(super) use tables::add_tables;
pub(crate) use tables::cross_legend;

use crate::figures::{Figures, Pooled};
use crate::stats::{Confidence, Estimate, Term, share_of_totals};
use meetings::Meetings;
use settling::Settling;
use single_side::{POINTS, Records, WIN_RATE};
use words::Standings;

/// With fewer games per matchup, the ratings' intervals are not to be trusted.
const MIN_GAMES: u64 = 20;

/// How bots rank.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Ladder {
    /// The answer, in sentences.
    pub(crate) answer: Vec<String>,
    /// One for each bot, in the order given.
    pub(crate) ratings: Vec<Rating>,
    /// Whether the first-move advantage at the strongest bot is shown to be within 2 points of
    /// that of perfect play or, if that is unknown, of the next two bots'. `None` if neither is shown.
    pub(crate) settled: Option<bool>,
    /// The first-move advantage under perfect play, if the game can be solved.
    pub(crate) perfect_advantage: Option<f64>,
    /// Whether some bot is clearly stronger than another.
    #[serde(skip)]
    pub(crate) skill_counts: bool,
    /// Where the ratings fail to tell the whole story.
    #[serde(skip)]
    pub(crate) caveats: Vec<String>,
}

impl Ladder {
    /// `grades` are those of the self-play matchups, by their numbers.
    pub(super) fn of(
        study: &Study,
        bots: &[Bot],
        figures: &[Figures],
        pooled: &[Pooled],
        grades: &BTreeMap<usize, Graded>,
    ) -> Self {
        let (sides, confidence) = (study.matchups[0].sides(), Confidence::new(study.confidence));
        let experts = bots.iter().filter(|bot| bot.expert_nodes().is_some());
        let is_climb = experts.map(|bot| bot.clone().with("nodes", "1").ok()).all_equal();
        let unrated = |bot: &Bot| {
            let name = bot.to_string();
            let self_play =
                figures.iter().position(|it| it.bots.iter().all(|seated| *seated == name));
            Rating {
                label: self_play.map_or(&name, |it| &figures[it].bot_labels[0]).clone(),
                bot: name,
                elo: None,
                win_rate: None,
                points: None,
                self_play,
                against: vec![None; bots.len()],
                accuracy: self_play.and_then(|it| accuracy(grades.get(&it)?, confidence)),
                budget: bot.expert_nodes().filter(|_| is_climb),
                skill: [f64::MIN; 2],
            }
        };
        let (answer, caveats, ratings) =
            (Vec::new(), Vec::new(), bots.iter().map(unrated).collect());
        let (settled, perfect_advantage, skill_counts) = Default::default();
        let mut ladder =
            Self { answer, ratings, settled, perfect_advantage, skill_counts, caveats };
        if sides.is_single() {
            ladder.rank_alone(figures, confidence);
        } else {
            ladder.perfect_advantage = grades.values().next().map(|it| it.perfect_score - 0.5);
            ladder.rank_by_meetings(study, figures, pooled, confidence);
        }
        let games = figures.iter().map(|it| it.totals.games).max().unwrap_or(0);
        if games >= MIN_GAMES {
            return ladder;
        }
        let answer = vec![format!(
            "There are too few games to rank the bots: {games} per matchup, where it takes at least \
             {MIN_GAMES}. Give more --games."
        )];
        Self { answer, settled: None, skill_counts: false, caveats: Vec::new(), ..ladder }
    }

    fn rank_by_meetings(
        &mut self,
        study: &Study,
        figures: &[Figures],
        pooled: &[Pooled],
        confidence: Confidence,
    ) {
        let (ratings, perfect_advantage) = (&mut self.ratings, self.perfect_advantage);
        let meetings = Meetings::of(study, ratings, figures);
        for (meeting, pooled) in meetings.all.iter().zip(pooled) {
            let [lone, others] = &pooled.bots[..] else { continue };
            ratings[meeting.player].against[meeting.table] = lone.score;
            if meetings.sides == 2 {
                ratings[meeting.table].against[meeting.player] = others.score;
            }
        }
        let fit = meetings.fit();
        for (player, rating) in ratings.iter_mut().enumerate() {
            rating.elo = fit.gap(player, 0, confidence);
            rating.skill[0] = rating.elo.map_or(f64::MIN, |it| it.estimate);
        }
        let standings = Standings { ratings, meetings: &meetings, fit: &fit, confidence };
        let settling = Settling::of(ratings, figures, perfect_advantage, confidence);
        (self.answer, self.skill_counts) = (standings.sentences(figures), standings.skill_counts());
        if let Some((headline, advantage)) = self.answer.first_mut().zip(perfect_advantage) {
            *headline += &format!(" {}", settling::perfect_play(advantage, figures[0].sides()));
        }
        self.answer.extend(settling.as_ref().map(Settling::sentence));
        self.settled = settling.and_then(|it| it.verdict);
        self.caveats.extend(standings.misfit());
    }

    fn rank_alone(&mut self, figures: &[Figures], confidence: Confidence) {
        let records = Records::of(figures, confidence);
        for rating in &mut self.ratings {
            let Some(own) = rating.self_play.map(|it| &figures[it]) else { continue };
            (rating.win_rate, rating.points) = (own.metric(&WIN_RATE), own.metric(&POINTS));
            rating.skill = records.skill(own);
        }
        (self.answer, self.skill_counts) = (records.sentences(), records.skill_counts());
    }
}

fn accuracy(graded: &Graded, confidence: Confidence) -> Option<Estimate> {
    let terms =
        graded.games.iter().map(|it| Term { part: it.kept.into(), whole: it.critical.into() });
    share_of_totals(terms, confidence)
}
