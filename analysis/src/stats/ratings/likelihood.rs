//! What ratings are fitted to, and how likely it is.

use nalgebra::{DMatrix, DVector};

/// The two terms of each side's log strength: its player's and its own.
fn terms(all: usize, seating: &Seating) -> impl Iterator<Item = [usize; 2]> {
    let first_side = all - seating.players.len();
    seating.players.iter().zip(first_side..).map(|(&player, side)| [player, side])
}

/// Each side's log strength.
pub(super) fn at_sides(strengths: &[f64], seating: &Seating) -> Vec<f64> {
    terms(strengths.len(), seating)
        .map(|[player, side]| strengths[player] + strengths[side])
        .collect()
}

/// Each side's expected score.
pub(super) fn shares(strengths: &[f64], seating: &Seating) -> Vec<f64> {
    let logs = at_sides(strengths, seating);
    let share = |own: &f64| logs.iter().map(|other| libm::exp(other - own)).sum::<f64>().recip();
    logs.iter().map(share).collect()
}

/// The log-likelihood's gradient, and its curvature with the sign turned.
///
/// Both are summed over pairs of sides, so that nothing is lost to rounding when one wins nearly all.
pub(super) fn slope_and_information(
    strengths: &[f64],
    seatings: &[Seating],
) -> (DVector<f64>, DMatrix<f64>) {
    let size = strengths.len();
    let (mut slope, mut information) = (DVector::zeros(size), DMatrix::zeros(size, size));
    for seating in seatings {
        let (shares, scores, games) =
            (shares(strengths, seating), &seating.scores, seating.games());
        for (a, [player, side]) in terms(size, seating).enumerate() {
            for (b, [rival, rival_side]) in terms(size, seating).enumerate().take(a) {
                let surprise = scores[a] * shares[b] - scores[b] * shares[a];
                let signed = [(side, 1.0), (rival_side, -1.0), (player, 1.0), (rival, -1.0)];
                let signed = &signed[..if player == rival { 2 } else { 4 }];
                for &(term, sign) in signed {
                    slope[term] += sign * surprise;
                    for &(other, other_sign) in signed {
                        information[(term, other)] +=
                            sign * other_sign * games * shares[a] * shares[b];
                    }
                }
            }
        }
    }
    (slope, information)
}

/// The finished games of some players in one seating.
#[derive(Clone, Debug)]
pub(crate) struct Seating {
    /// The player of each side.
    pub(crate) players: Vec<usize>,
    /// What each side scored in all.
    pub(crate) scores: Vec<f64>,
}

impl Seating {
    pub(super) fn games(&self) -> f64 {
        self.scores.iter().sum()
    }

    pub(super) fn score_of(&self, player: usize, scores: &[f64]) -> f64 {
        self.players.iter().zip(scores).filter(|(it, _)| **it == player).map(|(_, it)| it).sum()
    }
}
