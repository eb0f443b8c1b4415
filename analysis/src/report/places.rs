//! Where in a game things happen: from all its tallies if they are kept, or else from a sample.

use ludometer_sim::study::Metric;
use ludometer_sim::{Result, add_places};

use super::case::Case;
use super::source::Source;

/// A case's tallies by place.
pub(super) struct Places {
    /// The games over which they are summed.
    pub games: u64,
    /// Whether those are only the first few, played again for the report.
    pub is_sample: bool,
    /// For each name, the amount at each place.
    pub amounts: ludometer_sim::Places,
}

impl Source<'_> {
    /// `None` if `case` counts nothing, or that cannot be found out.
    pub(super) fn places(&self, case: &Case) -> Result<Option<Places>> {
        let figures = case.figures();
        let (mut games, mut amounts) = (0, ludometer_sim::Places::new());
        for rotation in case.rotations {
            games += rotation.tally_sums.games;
            add_places(&mut amounts, &rotation.tally_sums.places);
        }
        let is_replayed = games == 0;
        if is_replayed {
            let turns = figures.read(&Metric::MeanTurns).map_or(1.0, |it| it.most.estimate);
            let sample =
                self.inspector.sample_places(figures.matchup, figures.totals.games, turns)?;
            (games, amounts) = sample.unwrap_or_default();
        }
        amounts.retain(|name, _| figures.shows_tally(name));
        let is_sample = is_replayed && games < figures.totals.games;
        Ok((games > 0).then_some(Places { games, is_sample, amounts }))
    }
}
