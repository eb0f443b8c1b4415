//! What the solver finds.

use ludometer_rules::Seat;
use serde::{Deserialize, Serialize};

/// The exact answers for a game. At least one of the two parts is there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// What happens if both players always choose best.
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
    /// The answer lies beyond the [`Limits`](super::Limits). The text says what to do instead.
    #[error("{0}")]
    TooLarge(String),
}

/// How a game without dice ends for the first seat under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    /// The first seat can force a win.
    Win,
    /// Neither seat can: the game is drawn by its rules, or goes on for ever.
    Draw,
    /// The second seat can force a win.
    Loss,
}

/// A two-player game under perfect play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PerfectPlay {
    /// The result for the first seat; `None` if dice have a say in it.
    pub value: Option<Value>,
    /// The first seat's expected score. A draw, or a game without end, scores a half.
    pub score: f64,
    /// Who is to act at the start.
    pub to_move: Seat,
    /// The first moves that keep the score: all of them if the mover is lost, none before a roll.
    pub best_moves: Vec<String>,
    /// How many first moves are legal.
    pub legal_moves: usize,
}

/// A game in which every player picks uniformly among the legal moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RandomPlay {
    /// Each seat's chance of winning.
    pub wins: Vec<f64>,
    /// The chance of a draw by the rules.
    pub draws: f64,
    /// The chance that the game never ends or, if there is a cap on turns, does not end within it.
    pub unfinished: f64,
    /// The mean length of the games that finish, if any do.
    pub mean_turns: Option<f64>,
    /// The standard deviation of their length.
    pub sd_turns: Option<f64>,
    /// The lengths that occur, shortest first. Together those left out have a chance below 10⁻¹¹.
    pub lengths: Vec<Length>,
}

/// The chances that a game ends after one number of turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Length {
    /// The turns, counting those that were played to reach the start.
    pub turns: u32,
    /// Each seat's chance of winning just then.
    pub wins: Vec<f64>,
    /// The chance of a draw just then.
    pub draws: f64,
}

impl Length {
    /// The chance of this length, whatever the outcome.
    pub fn chance(&self) -> f64 {
        total(self.wins.iter().copied()) + self.draws
    }
}

impl RandomPlay {
    pub(super) fn new(seats: usize, lengths: Vec<Length>, unfinished: f64) -> Self {
        let finished = total(lengths.iter().map(Length::chance));
        let mean_of = |figure: &dyn Fn(f64) -> f64| {
            total(lengths.iter().map(|length| length.chance() * figure(length.turns.into())))
                / finished
        };
        let mean_turns = (finished > 0.0).then(|| mean_of(&|turns| turns));
        let sd = |mean| mean_of(&|turns| (turns - mean) * (turns - mean)).sqrt();
        let chance = |of: &dyn Fn(&Length) -> f64| total(lengths.iter().map(of)).min(1.0);
        Self {
            wins: (0..seats).map(|seat| chance(&|length| length.wins[seat])).collect(),
            draws: chance(&|length| length.draws),
            unfinished: unfinished.min(1.0),
            mean_turns,
            sd_turns: mean_turns.map(sd),
            lengths,
        }
    }

    /// This play, which was cut off at `turns`, with the games that were still going drawn.
    pub(super) fn drawn_at(self, turns: u32) -> Self {
        let Self { wins, mut lengths, unfinished, .. } = self;
        match lengths.last_mut() {
            Some(last) if last.turns == turns => last.draws += unfinished,
            _ if unfinished > 0.0 => {
                lengths.push(Length { turns, wins: vec![0.0; wins.len()], draws: unfinished });
            }
            _ => {}
        }
        Self::new(wins.len(), lengths, 0.0)
    }

    /// The chance that the game finishes.
    pub fn finished(&self) -> f64 {
        total(self.wins.iter().copied()) + self.draws
    }

    /// A seat's mean score over the games that finish, if any do. A draw is shared equally.
    pub fn score(&self, seat: Seat) -> Option<f64> {
        let share = self.wins.get(seat.index())? + self.draws / self.wins.len() as f64;
        (self.finished() > 0.0).then(|| share / self.finished())
    }

    /// The first seat's score less an even share; `None` for one player.
    pub fn first_move_advantage(&self) -> Option<f64> {
        let seats = self.wins.len();
        self.score(Seat::FIRST).filter(|_| seats > 1).map(|score| score - 1.0 / seats as f64)
    }

    /// The fewest turns within which `share` of the games that finish do so.
    pub fn turns_quantile(&self, share: f64) -> Option<u32> {
        // The margin keeps rounding from passing over a length that reaches the share exactly.
        let mut missing = (share - 1e-12) * self.finished();
        let reached = self.lengths.iter().find(|length| {
            missing -= length.chance();
            missing <= 0.0
        });
        reached.or(self.lengths.last()).map(|length| length.turns)
    }
}

/// A sum that is 0 when empty, where `Iterator::sum` gives −0.
fn total(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |sum, term| sum + term)
}
