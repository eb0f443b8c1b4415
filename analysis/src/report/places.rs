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
        Ok(self.all_places(case)?.map(|mut places| {
            places.amounts.retain(|name, _| case.figures().shows_tally(name));
            places
        }))
    }

    fn all_places(&self, case: &Case) -> Result<Option<Places>> {
        let games: u64 = case.rotations.iter().map(|it| it.tally_sums.games).sum();
        if games > 0 {
            let mut amounts = ludometer_sim::Places::new();
            case.rotations.iter().for_each(|it| add_places(&mut amounts, &it.tally_sums.places));
            return Ok(Some(Places { games, is_sample: false, amounts }));
        }
        let figures = case.figures();
        let mean_turns = figures.read(&Metric::MeanTurns).map_or(1.0, |it| it.most.estimate);
        let sample =
            self.inspector.sample_places(figures.matchup, figures.totals.games, mean_turns)?;
        Ok(sample.filter(|(games, _)| *games > 0).map(|(games, amounts)| Places {
            games,
            is_sample: games < figures.totals.games,
            amounts,
        }))
    }
}
