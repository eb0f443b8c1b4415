//! Bradley–Terry ratings, in Elo.
//!
//! A player of strength a, alone among n − 1 of strength b, is expected to score a / (a + (n − 1)b).

use std::f64::consts::LN_10;

use super::{Confidence, Estimate};

/// Elo points for each unit of log strength.
const ELO: f64 = 400.0 / LN_10;
/// Far more steps than the widest chain of clean sweeps takes.
const MAX_STEPS: usize = 4000;

/// The finished games of one player against a table of another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub(crate) player: usize,
    pub(crate) table: usize,
    /// What the lone player scored in all.
    pub(crate) points: f64,
    pub(crate) games: f64,
}

type Matrix = Vec<Vec<f64>>;

/// The likeliest strengths, with the first player's fixed.
pub(crate) struct Ratings {
    /// Their logarithms; `None` for a player whom no chain of finished games links to the first.
    strengths: Vec<Option<f64>>,
    covariance: Matrix,
}

impl Ratings {
    /// Each meeting gets one more game, shared fairly, which keeps a clean sweep finite.
    pub(crate) fn fit(players: usize, seats: usize, meetings: &[Meeting]) -> Self {
        let is_rated = linked_to_first(players, meetings);
        let padded = meetings.iter().filter(|it| it.games > 0.0 && is_rated[it.player]).map(|it| {
            Meeting { points: it.points + 1.0 / seats as f64, games: it.games + 1.0, ..*it }
        });
        let meetings: Vec<Meeting> = padded.collect();
        let is_free = |player: usize| player > 0 && is_rated[player];

        let (mut strengths, mut covariance) = (vec![0.0; players], Matrix::new());
        for _ in 0..MAX_STEPS {
            let (slope, information) = slope_and_information(&strengths, seats, &meetings);
            covariance = inverse(information, is_free);
            let times_slope = |row: &Vec<f64>| row.iter().zip(&slope).map(|(a, b)| a * b).sum();
            let step: Vec<f64> = covariance.iter().map(times_slope).collect();
            let gaps = meetings.iter().map(|it| (step[it.player] - step[it.table]).abs());
            let widest = gaps.fold(0.0, f64::max);
            // A Newton step that moves no gap by more than 1 always raises the likelihood.
            strengths.iter_mut().zip(step).for_each(|(it, step)| *it += step / widest.max(1.0));
            if widest < 1e-10 {
                break;
            }
        }
        let rated = is_rated.iter().zip(strengths).map(|(is_rated, it)| is_rated.then_some(it));
        Self { strengths: rated.collect(), covariance }
    }

    /// How far `player` is rated above `other`.
    pub(crate) fn gap(
        &self,
        player: usize,
        other: usize,
        confidence: Confidence,
    ) -> Option<Estimate> {
        let gap = self.strengths[player]? - self.strengths[other]?;
        let of = |a: usize, b: usize| self.covariance[a][b];
        let variance = of(player, player) + of(other, other) - 2.0 * of(player, other);
        Some(Estimate::around(ELO * gap, ELO * confidence.z() * variance.max(0.0).sqrt()))
    }
}

fn linked_to_first(players: usize, meetings: &[Meeting]) -> Vec<bool> {
    let mut is_linked: Vec<bool> = (0..players).map(|player| player == 0).collect();
    while let Some(link) =
        meetings.iter().find(|it| it.games > 0.0 && is_linked[it.player] != is_linked[it.table])
    {
        (is_linked[link.player], is_linked[link.table]) = (true, true);
    }
    is_linked
}

/// The log-likelihood's gradient, and its curvature with the sign turned.
fn slope_and_information(
    strengths: &[f64],
    seats: usize,
    meetings: &[Meeting],
) -> (Vec<f64>, Matrix) {
    let players = strengths.len();
    let (mut slope, mut information) = (vec![0.0; players], vec![vec![0.0; players]; players]);
    for &Meeting { player, table, points, games } in meetings {
        let odds = libm::exp(strengths[player] - strengths[table]) / (seats - 1) as f64;
        let (wins, loses) = (1.0 / (1.0 + odds.recip()), 1.0 / (1.0 + odds));
        let surprise = points * loses - (games - points) * wins;
        for (own, other, sign) in [(player, table, 1.0), (table, player, -1.0)] {
            slope[own] += sign * surprise;
            information[own][own] += games * wins * loses;
            information[own][other] -= games * wins * loses;
        }
    }
    (slope, information)
}

/// The inverse of the free rows and columns, with zeros in the rest.
///
/// They are positive definite, so Gauss–Jordan elimination needs no pivoting.
fn inverse(mut matrix: Matrix, is_free: impl Fn(usize) -> bool) -> Matrix {
    for fixed in (0..matrix.len()).filter(|&place| !is_free(place)) {
        matrix[fixed].fill(0.0);
        matrix.iter_mut().for_each(|row| row[fixed] = 0.0);
    }
    for place in (0..matrix.len()).filter(|&place| is_free(place)) {
        let pivot = std::mem::replace(&mut matrix[place][place], 1.0);
        let scaled: Vec<f64> = matrix[place].iter().map(|cell| cell / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&scaled).for_each(|(cell, scaled)| *cell -= factor * scaled);
        }
        matrix[place] = scaled;
    }
    matrix
}
