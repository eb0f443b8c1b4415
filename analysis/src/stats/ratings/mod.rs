//! Bradley–Terry ratings, in Elo, with a term for each side.
//!
//! A player's strength at a table is its own times that of its side. It is expected to score its
//! share of all the strength there.

mod likelihood;
mod limits;

use std::f64::consts::LN_10;

use nalgebra::{Cholesky, DMatrix};
use serde::Serialize;

use super::share::wilson;
use super::{Confidence, Estimate};
pub(crate) use likelihood::Seating;
use likelihood::{at_sides, shares, slope_and_information};

/// Elo points for each unit of log strength.
const ELO: f64 = 400.0 / LN_10;
/// Far more steps than the widest chain of clean sweeps takes.
const MAX_STEPS: usize = 4000;
/// Added to the information's diagonal. A term that the games do not tell apart from others then
/// has a vast variance, in place of none.
const RIDGE: f64 = 1e-9;

/// How far one player is rated above another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Elo {
    /// The likeliest gap. Where a bound is missing, it grows with the games and says little.
    pub(crate) estimate: f64,
    /// The interval's lower end; `None` if the games give none, as after a clean sweep.
    pub(crate) low: Option<f64>,
    /// Its upper end, likewise.
    pub(crate) high: Option<f64>,
}

impl Elo {
    /// The estimate with its interval, if that has both ends.
    pub(crate) fn bounded(self) -> Option<Estimate> {
        Some(Estimate { estimate: self.estimate, low: self.low?, high: self.high? })
    }

    /// Whether the whole interval is above 0.
    pub(crate) fn is_positive(self) -> bool {
        self.low.is_some_and(|low| low > 0.0)
    }
}

/// The likeliest strengths, with those of the first player and the first side fixed.
pub(crate) struct Ratings {
    /// Their logarithms: the players', and then the sides'.
    strengths: Vec<f64>,
    covariance: DMatrix<f64>,
    /// Whether a chain of finished games links each player to the first.
    is_rated: Vec<bool>,
    /// Whether the games allow the first player to be any distance above the second.
    is_unlimited: Vec<Vec<bool>>,
}

impl Ratings {
    /// The seatings of a meeting share one more game fairly, which keeps a clean sweep finite.
    pub(crate) fn fit(players: usize, sides: usize, seatings: &[Seating]) -> Self {
        let is_rated = linked_to_first(players, seatings);
        let counted = seatings.iter().filter(|it| it.games() > 0.0 && is_rated[it.players[0]]);
        let padding = 1.0 / (sides * sides) as f64;
        let padded = counted.clone().map(|it| Seating {
            players: it.players.clone(),
            scores: it.scores.iter().map(|score| score + padding).collect(),
        });
        let padded: Vec<Seating> = padded.collect();
        let is_free =
            |term: usize| term > players || (term > 0 && is_rated.get(term) == Some(&true));

        let (mut strengths, mut covariance) = (vec![0.0; players + sides], DMatrix::zeros(0, 0));
        for _ in 0..MAX_STEPS {
            let (slope, information) = slope_and_information(&strengths, &padded);
            covariance = inverse(&information, is_free);
            let step = &covariance * slope;
            let widest =
                padded.iter().map(|it| spread(&at_sides(step.as_slice(), it))).fold(0.0, f64::max);
            // A Newton step that moves no gap by more than 1 always raises the likelihood.
            strengths.iter_mut().zip(&step).for_each(|(it, step)| *it += step / widest.max(1.0));
            if widest < 1e-9 {
                break;
            }
        }
        let is_unlimited = limits::unlimited_leads(players, sides, counted);
        Self { strengths, covariance, is_rated, is_unlimited }
    }

    /// How far `player` is rated above `other`, if both have a rating.
    pub(crate) fn gap(&self, player: usize, other: usize, confidence: Confidence) -> Option<Elo> {
        let estimate = ELO * (self.strengths[player] - self.strengths[other]);
        let of = |a: usize, b: usize| self.covariance[(a, b)];
        let variance = of(player, player) + of(other, other) - 2.0 * of(player, other);
        let margin = ELO * confidence.z() * variance.max(0.0).sqrt();
        (self.is_rated[player] && self.is_rated[other]).then(|| Elo {
            estimate,
            low: (!self.is_unlimited[other][player]).then_some(estimate - margin),
            high: (!self.is_unlimited[player][other]).then_some(estimate + margin),
        })
    }

    /// What `player` scored in the `seatings` of one meeting, against what its rating would give.
    pub(crate) fn residual(
        &self,
        player: usize,
        seatings: &[Seating],
        confidence: Confidence,
    ) -> Option<Residual> {
        let games: f64 = seatings.iter().map(Seating::games).sum();
        let scored: f64 = seatings.iter().map(|it| it.score_of(player, &it.scores)).sum();
        let expected = seatings
            .iter()
            .map(|it| it.games() * it.score_of(player, &shares(&self.strengths, it)));
        let expected = expected.sum::<f64>() / games;
        (games > 0.0 && self.is_rated[player]).then(|| {
            let scored = wilson((scored / games).min(1.0), games, confidence);
            // Half a game keeps a clean sweep finite.
            let elo =
                |score: f64| ELO * libm::log((score * games + 0.5) / ((1.0 - score) * games + 0.5));
            let elo = if scored.covers(expected) {
                0.0
            } else {
                (elo(scored.estimate) - elo(expected)).abs()
            };
            Residual { scored, expected, elo }
        })
    }
}

/// How far a meeting's score is from the one that the ratings give.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Residual {
    pub(crate) scored: Estimate,
    pub(crate) expected: f64,
    /// The distance between the two, in Elo; 0 if the interval holds the expected score.
    pub(crate) elo: f64,
}

/// The inverse of the free rows and columns, with zeros in the rest.
fn inverse(information: &DMatrix<f64>, is_free: impl Fn(usize) -> bool) -> DMatrix<f64> {
    let size = information.nrows();
    let free = DMatrix::from_fn(size, size, |a, b| f64::from(is_free(a) && is_free(b)));
    let ridged =
        information.component_mul(&free) + DMatrix::from_diagonal_element(size, size, RIDGE);
    let factors = Cholesky::new_with_substitute(ridged, RIDGE).expect("the ridge is positive");
    factors.inverse().component_mul(&free)
}

fn linked_to_first(players: usize, seatings: &[Seating]) -> Vec<bool> {
    let mut is_linked: Vec<bool> = (0..players).map(|player| player == 0).collect();
    while let Some(link) = seatings.iter().find(|it| {
        it.games() > 0.0
            && it.players.iter().any(|&player| is_linked[player] != is_linked[it.players[0]])
    }) {
        link.players.iter().for_each(|&player| is_linked[player] = true);
    }
    is_linked
}

fn spread(values: &[f64]) -> f64 {
    let most = values.iter().copied().fold(f64::MIN, f64::max);
    values.iter().map(|value| most - value).fold(0.0, f64::max)
}
