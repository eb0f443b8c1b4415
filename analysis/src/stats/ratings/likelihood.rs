//! How likely the games are under given log strengths: the players', and then the seats'.

use super::matrix::Matrix;
use super::seating::Seating;

/// The two terms of each seat's log strength: its player's and its own.
fn terms(all: usize, seating: &Seating) -> impl Iterator<Item = [usize; 2]> {
    let first_seat = all - seating.players.len();
    seating.players.iter().zip(first_seat..).map(|(&player, seat)| [player, seat])
}

/// Each seat's log strength.
pub(super) fn at_seats(strengths: &[f64], seating: &Seating) -> Vec<f64> {
    terms(strengths.len(), seating)
        .map(|[player, seat]| strengths[player] + strengths[seat])
        .collect()
}

/// Each seat's expected score.
pub(super) fn shares(strengths: &[f64], seating: &Seating) -> Vec<f64> {
    let logs = at_seats(strengths, seating);
    let share = |own: &f64| logs.iter().map(|other| libm::exp(other - own)).sum::<f64>().recip();
    logs.iter().map(share).collect()
}

/// The log-likelihood's gradient, and its curvature with the sign turned.
///
/// Both are summed over pairs of seats, so that nothing is lost to rounding when one wins nearly all.
pub(super) fn slope_and_information(strengths: &[f64], seatings: &[Seating]) -> (Vec<f64>, Matrix) {
    let size = strengths.len();
    let (mut slope, mut information) = (vec![0.0; size], vec![vec![0.0; size]; size]);
    for seating in seatings {
        let (shares, points, games) =
            (shares(strengths, seating), &seating.points, seating.games());
        for (a, [player, seat]) in terms(size, seating).enumerate() {
            for (b, [rival, rival_seat]) in terms(size, seating).enumerate().take(a) {
                let surprise = points[a] * shares[b] - points[b] * shares[a];
                let signed = [(seat, 1.0), (rival_seat, -1.0), (player, 1.0), (rival, -1.0)];
                let signed = &signed[..if player == rival { 2 } else { 4 }];
                for &(term, sign) in signed {
                    slope[term] += sign * surprise;
                    for &(other, other_sign) in signed {
                        information[term][other] +=
                            sign * other_sign * games * shares[a] * shares[b];
                    }
                }
            }
        }
    }
    (slope, information)
}
