//! What a position holds in store for a single side.

use std::cmp::Ordering;

/// Figures that differ by less than this share are equal but for rounding.
pub(super) const ROUNDING: f64 = 1e-12;

/// Sums over the lines from a position, each weighed by its chance.
///
/// Points and evaluations have units of their own, so they are never added to chances.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub(super) wins: f64,
    /// The chance of an end that is no win.
    pub(super) losses: f64,
    /// The chance of an end that gives points.
    with_points: f64,
    points: f64,
    /// Of the positions at the horizon.
    evaluation: f64,
    /// The turns to the wins, less those to the losses.
    delay: f64,
}

impl Outlook {
    pub(super) fn of_end(is_won: bool, points: Option<f64>) -> Self {
        Self {
            wins: is_won.into(),
            losses: (!is_won).into(),
            with_points: points.is_some().into(),
            points: points.unwrap_or(0.0),
            ..Self::default()
        }
    }

    pub(super) fn of_evaluation(evaluation: i32) -> Self {
        Self { evaluation: evaluation.into(), ..Self::default() }
    }

    pub(super) fn a_turn_earlier(self) -> Self {
        Self { delay: self.delay + self.wins - self.losses, ..self }
    }

    /// Adds the lines of `other`, to which one of so many `faces` leads.
    pub(super) fn add_face(&mut self, other: Self, faces: f64) {
        self.wins += other.wins / faces;
        self.losses += other.losses / faces;
        self.with_points += other.with_points / faces;
        self.points += other.points / faces;
        self.evaluation += other.evaluation / faces;
        self.delay += other.delay / faces;
    }

    /// The better has more wins for its losses; or else more points, a higher evaluation, or
    /// nearer wins and later losses.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let points =
            |it: &Self| if it.with_points > 0.0 { it.points / it.with_points } else { f64::MIN };
        compare(self.wins + other.losses, other.wins + self.losses)
            .then_with(|| compare(points(self), points(other)))
            .then_with(|| compare(self.evaluation, other.evaluation))
            .then_with(|| compare(other.delay, self.delay))
    }
}

fn compare(a: f64, b: f64) -> Ordering {
    if (a - b).abs() <= ROUNDING * a.abs().max(b.abs()) { Ordering::Equal } else { a.total_cmp(&b) }
}
