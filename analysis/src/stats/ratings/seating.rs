//! What ratings are fitted to.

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
