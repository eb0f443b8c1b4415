//! A study's figures, as plain values.

use ludometer_analysis::figures;
use ludometer_analysis::summary::Summary;
use ludometer_rules::Sides;
use ludometer_sim::study;

/// What a study found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// The figures of each matchup, in the study's order.
    pub matchups: Vec<Figures>,
    /// What to know before trusting them, and each cell of a grid that was skipped.
    pub warnings: Vec<String>,
}

/// The figures of one matchup. What is undefined, such as a score without a finished game, is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// What reports call it.
    pub name: String,
    /// The variant's canonical spelling.
    pub variant: String,
    /// Each seat's bot.
    pub bots: Vec<String>,
    /// Who plays with whom.
    pub sides: Sides,
    /// The games played.
    pub games: u64,
    /// The games that each seat won.
    pub wins: Vec<u64>,
    /// The games drawn by a rule.
    pub draws: u64,
    /// The games that a single side lost.
    pub losses: u64,
    /// The games that reached the cap on turns.
    pub unfinished: u64,
    /// Each seat's mean score over the finished games, from 0 to 1.
    pub scores: Vec<Option<Estimate>>,
    /// The score of the side that started, less an equal share.
    pub first_move_advantage: Option<Estimate>,
    /// The largest distance of a side's score from an equal share.
    pub imbalance: Option<Estimate>,
    /// The share of games that were drawn.
    pub draw_rate: Option<Estimate>,
    /// The share of games that reached the cap.
    pub unfinished_rate: Option<Estimate>,
    /// The mean length of the finished games.
    pub mean_turns: Option<Estimate>,
    /// The same in rounds.
    pub mean_rounds: Option<Estimate>,
    /// A seat's mean points, in the games that gave any.
    pub mean_points: Option<Estimate>,
    /// A hash of all its games, in hexadecimal. Equal digests mean equal rows.
    pub digest: String,
}

/// A figure with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure in the sample.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Results {
    pub(super) fn of(summary: &Summary) -> Self {
        let skipped =
            summary.skipped.iter().map(|it| format!("{} is skipped: {}", it.cell, it.reason));
        Self {
            matchups: summary.matchups.iter().map(Figures::of).collect(),
            warnings: summary.warnings.iter().map(ToString::to_string).chain(skipped).collect(),
        }
    }
}

impl Figures {
    fn of(figures: &figures::Figures) -> Self {
        let own = |study::Estimate { estimate, low, high }| Estimate { estimate, low, high };
        Self {
            name: figures.name.clone(),
            variant: figures.variant.clone(),
            bots: figures.bots.clone(),
            sides: figures.totals.sides,
            games: figures.totals.games,
            wins: figures.totals.wins.clone(),
            draws: figures.totals.draws,
            losses: figures.totals.losses,
            unfinished: figures.totals.unfinished,
            scores: figures.scores.iter().map(|score| score.map(own)).collect(),
            first_move_advantage: figures.first_move_advantage.map(own),
            imbalance: figures.imbalance.map(own),
            draw_rate: figures.draw_rate.map(own),
            unfinished_rate: figures.unfinished_rate.map(own),
            mean_turns: figures.mean_turns.map(own),
            mean_rounds: figures.mean_rounds.map(own),
            mean_points: figures.points.as_ref().map(|points| own(points.mean)),
            digest: figures.digest.clone(),
        }
    }
}
