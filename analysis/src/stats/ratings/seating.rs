//! What ratings are fitted to.

/// The finished games of some players in one seating.
#[derive(Clone, Debug)]
pub(crate) struct Seating {
    /// The player in each seat.
    pub(crate) players: Vec<usize>,
    /// What each seat scored in all.
    pub(crate) points: Vec<f64>,
}

impl Seating {
    pub(super) fn games(&self) -> f64 {
        self.points.iter().sum()
    }

    pub(super) fn points_of(&self, player: usize, points: &[f64]) -> f64 {
        self.players.iter().zip(points).filter(|(it, _)| **it == player).map(|(_, it)| it).sum()
    }
}
