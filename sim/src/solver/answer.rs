//! What the solver finds.

use ludometer_rules::{Seat, Sides};
use serde::{Deserialize, Serialize};

/// The exact answers for a game. At least one of the two parts is there.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// Who plays with whom.
    pub sides: Sides,
    /// What happens if every player always chooses best.
    pub perfect: Result<PerfectPlay, Omission>,
    /// What happens if every player chooses at random.
    pub random_play: Result<RandomPlay, Omission>,
}

/// Why a part of a [`Solution`] is missing, in words that can follow a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Omission {
    /// The question makes no sense for this game.
    #[error("{0}")]
    Inapplicable(&'static str),
    /// Perfect play would use this, which is hidden.
    #[error("the players would need to see {0}")]
    Secret(&'static str),
    /// The answer lies beyond the [`Limits`](super::Limits). The text says what to do instead.
    #[error("{0}")]
    TooLarge(String),
}

/// How a game without dice ends for the first seat's side under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// It can force a win.
    Win,
    /// Neither of two sides can win alone: they share the point, or play goes on for ever.
    Draw,
    /// The other side can force a win, or a single side cannot.
    Loss,
}

/// A game of one side or two under perfect play.
#[derive(Clone, Debug, PartialEq)]
pub struct PerfectPlay {
    /// The result for the first seat; `None` if dice have a say in it.
    pub value: Option<Value>,
    /// The first seat's expected score. Between two sides, a game without end scores a half.
    pub score: f64,
    /// The expected score of the side that starts, if play has yet to decide which that is.
    pub starter_score: Option<f64>,
    /// A single side's mean points in the games that give any, once its chance of a win is the best.
    pub points: Option<f64>,
    /// Who is to act at the start.
    pub to_move: Seat,
    /// The first moves that keep the score: all of them if the mover is lost, none before a roll.
    pub best_moves: Vec<String>,
    /// How many first moves are legal.
    pub legal_moves: usize,
}

/// A game in which every player picks uniformly among the legal moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RandomPlay {
    /// Who plays with whom.
    pub sides: Sides,
    /// Each seat's chance of winning, alone or with others.
    pub wins: Vec<f64>,
    /// The chance of a draw by the rules.
    pub draws: f64,
    /// The chance that a single side loses.
    pub losses: f64,
    /// The chance that the game never ends or, if there is a cap on turns, does not end within it.
    pub unfinished: f64,
    /// Each seat's mean score over the games that finish, if any do.
    pub scores: Option<Vec<f64>>,
    /// That of the side that starts.
    pub starter_score: Option<f64>,
    /// The mean points of a seat in the games that give any.
    pub mean_points: Option<f64>,
    /// The mean length of the games that finish, if any do.
    pub mean_turns: Option<f64>,
    /// The standard deviation of their length.
    pub sd_turns: Option<f64>,
    /// Whether a round is known to be as many turns as there are seats.
    pub has_even_rounds: bool,
    /// The lengths that occur, shortest first. Together those left out have a chance below 10⁻¹¹.
    pub lengths: Vec<Length>,
}

/// The chances that a game ends after one number of turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Length {
    /// The turns, counting those that were played to reach the start.
    pub turns: u32,
    /// The chance of this length, whatever the outcome.
    #[serde(default)]
    pub chance: f64,
    /// Each seat's chance of winning just then.
    pub wins: Vec<f64>,
    /// The chance of a draw just then.
    pub draws: f64,
    /// The chance of a loss just then.
    #[serde(default)]
    pub losses: f64,
}

impl RandomPlay {
    /// The chance that the game finishes.
    pub fn finished(&self) -> f64 {
        total(self.lengths.iter().map(|length| length.chance))
    }

    /// A seat's mean score over the games that finish, if any do.
    pub fn score(&self, seat: Seat) -> Option<f64> {
        self.scores.as_ref()?.get(seat.index()).copied()
    }

    /// The score of the side that starts, less a fair share; `None` for a single side.
    pub fn first_move_advantage(&self) -> Option<f64> {
        Some(self.starter_score.filter(|_| !self.sides.is_single())? - self.sides.fair_share())
    }

    /// The fewest turns within which `share` of the games that finish do so.
    pub fn turns_quantile(&self, share: f64) -> Option<u32> {
        // The margin keeps rounding from passing over a length that reaches the share exactly.
        let mut missing = (share - 1e-12) * self.finished();
        let reached = self.lengths.iter().find(|length| {
            missing -= length.chance;
            missing <= 0.0
        });
        reached.or(self.lengths.last()).map(|length| length.turns)
    }
}

/// A sum that is 0 when empty, where `Iterator::sum` gives −0.
pub(super) fn total(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |sum, term| sum + term)
}
